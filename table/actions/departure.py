"""Deleting an account. Its row stays, emptied, because game rows and their undo images point at it."""

import re

from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.db.models import QuerySet

from accounts.actions import make_owner
from accounts.models import User
from campaign import log_search
from campaign.actions.members import leave
from campaign.block import lock, perform
from campaign.lines import Line
from campaign.models import Campaign, Event, Membership, Role
from campaign.refusal import Refusal
from characters.models import Character
from world.models.pages import Page, Readers

# The kinds of line in which the site itself names people.
ABOUT_PEOPLE = {"members", "night", "creation"}


def owned(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(deleted_at=None, memberships__user=user, memberships__role=Role.OWNER)


def heirs(user: User) -> QuerySet[User]:
    """Those of whom one must take the site over; none unless this is its last owner."""
    others = User.objects.filter(is_active=True).exclude(pk=user.pk).order_by("folded_username")
    return others if user.is_site_owner and not others.filter(is_site_owner=True).exists() else others.none()


@transaction.atomic
def delete_account(user: User, heir: User | None = None) -> None:
    # Two owners who leave at once must not each count on the other.
    list(User.objects.select_for_update(no_key=True).filter(is_site_owner=True).order_by("pk"))
    campaigns = _campaigns_of(user)
    for campaign in campaigns:
        lock(campaign.pk)
    if owned(user).exists():
        raise Refusal("Hand over or delete the campaigns that you own first.")
    if heirs(user).exists():
        if not (heir and heirs(user).filter(pk=heir.pk).exists()):
            raise Refusal("Choose who will own this site after you.", "heir")
        make_owner(heir)
    name = user.username
    _empty(user)
    for campaign in campaigns:
        _anonymise(campaign, name, user.username)
    for seat in Membership.objects.filter(user=user, campaign__deleted_at=None):
        perform(user, seat.campaign_id, leave, when_archived=True)
    _remove_belongings(user)


def _campaigns_of(user: User) -> list[Campaign]:
    seated = Membership.objects.filter(user=user).values_list("campaign", flat=True)
    acted = Event.objects.filter(actor=user).values_list("campaign", flat=True).distinct()
    return list(Campaign.objects.filter(pk__in={*seated, *acted}).order_by("pk"))


def _empty(user: User) -> None:
    # No one can sign up under a name with spaces, so this one is free.
    user.username = f"Former member {user.pk}"
    user.email = user.first_name = user.last_name = user.time_zone = ""
    user.is_active = user.is_site_owner = False
    user.last_login = None
    user.set_unusable_password()
    user.save()


def _anonymise(campaign: Campaign, name: str, stand_in: str) -> None:
    edge = "0-9A-Za-zÀ-ӿ_"
    spelt = re.compile(rf"(?<![{edge}])(?<![{edge}][.+-]){re.escape(name)}(?![{edge}]|[.@+-][{edge}])")
    # A character who shares the name keeps it.
    shared = any(
        map(spelt.search, Character.objects.filter(campaign=campaign).values_list("name", flat=True))
    )

    def reworded(line: Line) -> Line:
        if shared and line["kind"] not in ABOUT_PEOPLE:
            return {**line, "text": line["text"].replace(f"played by {name}.", f"played by {stand_in}.")}
        return {**line, "text": spelt.sub(stand_in, line["text"])}

    events = Event.objects.filter(campaign=campaign)
    pairs = ((pk, old, list(map(reworded, old))) for pk, old in events.values_list("pk", "lines").iterator())
    for pk, lines in [(pk, new) for pk, old, new in pairs if new != old]:
        events.filter(pk=pk).update(lines=lines)
    log_search.reindex(campaign)


def _remove_belongings(user: User) -> None:
    """Whatever would go with the row: seats, private notes, tokens, feeds, jobs and addresses."""
    Page.objects.filter(author=user, audience=Readers.PRIVATE).delete()
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            relation.field.model._base_manager.filter(**{relation.field.name: user}).delete()
    sessions = Session.objects.iterator()
    mine = [each.pk for each in sessions if each.get_decoded().get("_auth_user_id") == str(user.pk)]
    Session.objects.filter(pk__in=mine).delete()
