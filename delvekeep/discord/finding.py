"""From an interaction to its user, campaign and character."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import User
from campaign.access import Seat, seat_at
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.models import Campaign, Membership, Webhook
from campaign.notices.discord_job import webhook_of
from campaign.notices.discord_text import address_of
from characters import access
from characters.models import Character, Standing
from delvekeep.discord import links
from delvekeep.discord.interaction import Interaction
from rules.names import name_key, name_keys, quoted, unknown_name

Named = TypeVar("Named", Campaign, Character)
MOST_NAMES = 10


class NotLinked(Refusal):
    def __init__(self) -> None:
        super().__init__("Link your account first: get a code on the site, and type it here after /link.")
        self.address = address_of(reverse("account_discord"))


def user_of(asked: Interaction) -> User:
    if user := links.user_of(asked.user_id):
        return user
    raise NotLinked


def seats_of(user: User) -> QuerySet[Membership]:
    seats = Membership.objects.filter(user=user, campaign__deleted_at=None, campaign__archived=False)
    return seats.select_related("campaign").order_by("campaign__narrated", "campaign__name", "campaign")


def bound_campaign(asked: Interaction) -> int | None:
    """A thread belongs to its channel's campaign, unless it has one of its own."""
    hooks = Webhook.objects.filter(campaign__deleted_at=None).exclude(channel="")
    bound = dict(hooks.filter(channel__in=[asked.channel, asked.parent]).values_list("channel", "campaign"))
    return bound.get(asked.channel) or bound.get(asked.parent)


def seat_of(asked: Interaction, by_channel: bool = True) -> Seat:
    """In the campaign that was named, or else the channel's, or else their only one."""
    user = user_of(asked)
    campaigns = [member.campaign for member in seats_of(user)]
    if asked["campaign"]:
        return seat_at(user, _pick(asked["campaign"], campaigns, "campaign of yours").pk)
    if by_channel and (bound := bound_campaign(asked)):
        if not Membership.objects.filter(user=user, campaign=bound).exists():
            raise Refusal("You have no seat in this channel's campaign. Ask its GM for an invitation.")
        return seat_at(user, bound)
    likely = [each for each in campaigns if not each.narrated] or campaigns
    if not likely:
        raise Refusal("You are in no campaign on the site yet.")
    if likely[1:]:
        raise Refusal("You are in several campaigns. Choose one with the campaign option.")
    return seat_at(user, likely[0].pk)


def in_own_channel(asked: Interaction, seat: Seat) -> bool:
    webhook = webhook_of(seat.campaign)
    return webhook is not None and webhook.channel == asked.channel


def readable(seat: Seat) -> list[Character]:
    """Their own come first, and then those who are at the table."""
    with untracked_reads():
        found = list(access.readable(seat).order_by("npc", "pk"))
    return sorted(found, key=lambda it: (it.controller_id != seat.user.pk, it.standing != Standing.ACTIVE))


def played(seat: Seat) -> list[Character]:
    return [each for each in readable(seat) if access.controls(seat, each)]


def character_of(seat: Seat, typed: str) -> Character:
    """The one that is named, among those whose sheets they may read, or else their only one at the table."""
    if typed:
        return access.character(seat, _pick(typed, readable(seat), "character").pk)
    own = [each for each in played(seat) if each.controller_id == seat.user.pk]
    own = [each for each in own if each.standing == Standing.ACTIVE and not each.dead] or own
    likely = [each for each in own if not each.is_creature] or own
    if len(likely) != 1:
        names = [each.name for each in likely or played(seat) or readable(seat)]
        if not names:
            raise Refusal("You have no character in this campaign.")
        more = " and others" if names[MOST_NAMES:] else ""
        raise Refusal(f"Choose whom with the character option: {', '.join(names[:MOST_NAMES])}{more}.")
    return access.character(seat, likely[0].pk)


def value_of(row: Any) -> str:
    """What a suggestion sends. Names may repeat, and Discord lets people type anything instead."""
    return f"#{row.pk}"


def matching(typed: str, among: Sequence[Named]) -> list[Named]:
    """By a suggestion's value, the whole name, or else its first word."""
    key = name_key(typed)
    return (
        [each for each in among if value_of(each) == typed]
        or [each for each in among if each.name == typed]
        or [each for each in among if key and key in name_keys(each.name)]
        or [each for each in among if key and key == name_key(each.name.partition(" ")[0])]
    )


def _pick(typed: str, among: Sequence[Named], what: str) -> Named:
    found = matching(typed, among)
    if not found:
        raise unknown_name(typed, [each.name for each in among], what)
    if found[1:]:
        raise Refusal(f"More than one {what} is called {quoted(typed)}. Choose from the suggestions.")
    return found[0]
