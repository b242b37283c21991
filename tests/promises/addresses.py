"""Every route of the site, with its parameters filled from the rows that exist."""

import itertools
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver, reverse

from campaign.models import Campaign, Event, Invitation, Membership
from characters.models import PendingRoll
from tests.cast import GAME_MODELS

SECRETS = ("Lurker in the Well", "Gravemoss")

# A parameter takes its values from a model, a model's column, or a list.
# One that is named after a game table, as `character_id` is, needs no line.
PARAMETERS = {
    **{f"{model._meta.model_name}_id": model for model in GAME_MODELS},
    "campaign_id": Campaign,
    "member_id": Membership,
    "invitation_id": Invitation,
    "token": (Invitation, "token"),
    "number": (Event, "number"),
    "roll_id": PendingRoll,
    "god": ["Gurrsh", "The Well Mother"],
    "monster": ["Ghoul", "Gravemoss Creeper"],
    "order": ["The Ember Circle"],
    "uidb36": ["1"],
    "key": ["class", "name"],
    "round_number": [1],
    "melee_number": [1],
    "party_number": [1],
}


@dataclass(frozen=True)
class Route:
    name: str
    urls: list[str]
    in_campaign: bool


def routes():
    known = {}
    for name, parameters in _walk(get_resolver()):
        for parameter in set(parameters) - set(known):
            known[parameter] = _values(PARAMETERS.get(parameter, []))
            assert known[parameter], f"Nothing fills <{parameter}> of {name}: add to PARAMETERS or the demo."
        choices = itertools.product(*(known[parameter] for parameter in parameters))
        urls = [reverse(name, kwargs=dict(zip(parameters, values, strict=True))) for values in choices]
        yield Route(name, urls, "campaign_id" in parameters)


def tells(value):
    return [secret for secret in SECRETS if secret.lower() in str(value).lower()]


def _walk(resolver, prefix="", inherited=()):
    for entry in resolver.url_patterns:
        parameters = (*inherited, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from _walk(entry, prefix + (f"{entry.namespace}:" if entry.namespace else ""), parameters)
        else:
            assert entry.name, f"The route {entry.pattern} needs a name."
            yield prefix + entry.name, parameters


def _values(source):
    """The first row, the last, and the first to hold each secret."""
    if isinstance(source, list):
        return source
    model, column = source if isinstance(source, tuple) else (source, "pk")
    rows = list(model.objects.order_by("pk"))
    secret = [next((row for row in rows if each in _secrets_of(row)), None) for each in SECRETS]
    return list(dict.fromkeys(getattr(row, column) for row in rows[:1] + rows[-1:] + secret if row))


def _secrets_of(row):
    """Those in its own columns, and in the game rows that it points to."""
    fields = row._meta.concrete_fields
    parents = [getattr(row, field.name) for field in fields if field.related_model in GAME_MODELS]
    return tells(
        [field.value_from_object(row) for field in fields] + [vars(each) for each in parents if each]
    )
