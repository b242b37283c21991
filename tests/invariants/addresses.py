"""Every route of the site, with its parameters filled from the rows that exist."""

import itertools
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver, reverse

from adventures.models import Outing, RandomTable
from campaign.models import Event, Invitation, Membership
from characters.models import PendingRoll
from tests.cast import GAME_MODELS
from world.models import CalendarFeed, Map, Night, Page, Picture, Pin, Recap

# The wiki is outside undo, so only the first two can be undone and redone.
GAME_SECRETS = ("Lurker in the Well", "Gravemoss")
SECRETS = (*GAME_SECRETS, "Vessa the Informer", "Nightshade")

# A parameter takes its values from a model, a model's column, or a list.
# One that is named after a game table, as `character_id` is, needs no line.
PARAMETERS = {
    **{f"{model._meta.model_name}_id": model for model in GAME_MODELS},
    "member_id": Membership,
    "invitation_id": Invitation,
    "token": (Invitation, "token"),
    "number": (Event, "number"),
    "page_id": Page,
    "version": [1],
    "job_id": [1],
    "map_id": Map,
    "random_table_id": RandomTable,
    "outing_id": Outing,
    "pin_id": Pin,
    "picture_id": Picture,
    "night_id": Night,
    "recap_id": Recap,
    "feed_token": (CalendarFeed, "token"),
    "roll_id": PendingRoll,
    "god": ["Gurrsh", "The Well Mother"],
    "monster": ["Ghoul", "Gravemoss Creeper"],
    "order": ["The Ember Circle"],
    "topic": ["attributes", "creation"],
    "power": ["Ward", "Grave Chill"],
    "kind": ["weapons", "skills"],
    "uidb36": ["1"],
    "key": ["class", "name"],
    "round_number": [1],
    "melee_number": [1],
    "party_number": [1],
    "scene_number": [1],
}


@dataclass(frozen=True)
class Route:
    name: str
    urls: list[str]
    in_campaign: bool
    # Whether it belongs to another game than the campaign's.
    foreign: bool


def routes(campaign, is_demo=True):
    """A game's demo must fill its own routes, and the first game's the shared ones. Others may get a 1."""
    known = {"campaign_id": [campaign.pk]}
    for name, parameters, game in _walk(get_resolver()):
        foreign = game not in (None, campaign.ruleset)
        for parameter in parameters:
            if parameter not in known:
                known[parameter] = _values(PARAMETERS.get(parameter, []), campaign)
            optional = (game or "tnt") != campaign.ruleset or not is_demo
            assert known[parameter] or optional, (
                f"Nothing fills <{parameter}> of {name}: add to PARAMETERS or the demo."
            )
        choices = itertools.product(*(known[parameter] or [1] for parameter in parameters))
        urls = [reverse(name, kwargs=dict(zip(parameters, values, strict=True))) for values in choices]
        yield Route(name, urls[:1] if foreign else urls, "campaign_id" in parameters, foreign)


def tells(value):
    return [secret for secret in SECRETS if secret.lower() in str(value).lower()]


def _walk(resolver, prefix="", inherited=(), game=None):
    for entry in resolver.url_patterns:
        parameters = (*inherited, *entry.pattern.regex.groupindex)
        if getattr(entry, "namespace", None) == "api":
            # These take tokens, not sessions. The tests of the API tour them from the schema.
            continue
        if isinstance(entry, URLResolver):
            within = prefix + (f"{entry.namespace}:" if entry.namespace else "")
            yield from _walk(entry, within, parameters, entry.default_kwargs.get("only_in", game))
        else:
            assert entry.name, f"The route {entry.pattern} needs a name."
            yield prefix + entry.name, parameters, game


def _values(source, campaign):
    """The first row, the last, and the first to hold each secret."""
    if isinstance(source, list):
        return source
    model, column = source if isinstance(source, tuple) else (source, "pk")
    rows = list(model.objects.filter(campaign=campaign).order_by("pk"))
    secret = [next((row for row in rows if each in _secrets_of(row)), None) for each in SECRETS]
    return list(dict.fromkeys(getattr(row, column) for row in rows[:1] + rows[-1:] + secret if row))


def _secrets_of(row):
    """Those in its own columns, and in the game rows that it points to."""
    fields = row._meta.concrete_fields
    parents = [getattr(row, field.name) for field in fields if field.related_model in GAME_MODELS]
    return tells(
        [field.value_from_object(row) for field in fields] + [vars(each) for each in parents if each]
    )
