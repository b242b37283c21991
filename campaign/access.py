"""From an id in a request to a seat, an Event, a member or an invitation: 404 if unseen, 403 if not yours."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar, Concatenate, TypeVar, cast

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import BigIntegerField, Model, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.module_loading import import_string

from accounts.models import User
from campaign.book import book_of
from campaign.engine.recording import untracked_reads
from campaign.games import Game
from campaign.models import Campaign, Event, Invitation, Membership, Role
from campaign.models.people import KEPT_AFTER_DELETION, ONLINE_WITHIN
from plumbing.prepared import Found, Given, prepared

if TYPE_CHECKING:
    from rules import tnt

Row = TypeVar("Row", bound=Model)
_WITH_SEAT = ("clock", "options", "showing", "webhook")


@dataclass(frozen=True)
class Agent:
    """One who acts with a GM's rights and no account, such as a narrator or a schedule."""

    name: str
    # No user has it, so an agent owns no character and hears no whisper.
    pk: ClassVar[int] = -1


Actor = User | Agent


@dataclass(frozen=True)
class Seat:
    """One actor's place in one campaign. Every access function and every action starts from it."""

    user: User
    membership: Membership
    # The GM who is viewing the campaign as `user`, if one is.
    viewer: User | None = None

    @property
    def account(self) -> User | None:
        """An agent's `user` and `membership` are not stored, so no row may point to them."""
        return None if self.user.pk == Agent.pk else self.user

    @property
    def borrowed(self) -> bool:
        """Whether a GM is viewing as this player, and so must get nothing that is the player's alone."""
        return self.viewer is not None

    @property
    def campaign(self) -> Campaign:
        return self.membership.campaign

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def role(self) -> str:
        return self.membership.role

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def is_gm(self) -> bool:
        return self.membership.is_gm

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR

    @property
    def now(self) -> int:
        """Game time, for display. An action that depends on the time uses `ActionContext.now`."""
        return self.campaign.clock.now

    @cached_property
    def book(self) -> "tnt.Book":
        """The Book of the campaign's own game. It has the type that most code wants; other games cast it."""
        return cast("tnt.Book", book_of(self.campaign))

    @cached_property
    def members(self) -> list[Membership]:
        found = _members(self)
        for member in found:
            member.campaign = self.campaign
        return found

    @cached_property
    def online(self) -> list[int]:
        """The ids of the members who are."""
        return _seen_since(self, timezone.now() - ONLINE_WITHIN)

    @property
    def presence(self) -> str:
        """Who is online. A page sends it back when it polls, and is redrawn only if it has changed."""
        return "-".join(map(str, self.online))

    def why_closed(self, route: str) -> str:
        """With no GM only some routes are open. Empty if this one is, and wherever there is a GM."""
        return cast(str, import_string(settings.NARRATED_GATE)(self, route)) if self.campaign.narrated else ""

    def offers(self, route: str) -> bool:
        return not self.why_closed(route)

    def must_be_owner(self) -> None:
        if not self.is_owner:
            raise PermissionDenied("Only the campaign's owner can do that.")

    def must_be_gm(self) -> None:
        if not self.is_gm:
            raise PermissionDenied("Only a GM can do that.")

    def must_play(self) -> None:
        if not self.plays:
            raise PermissionDenied("Spectators watch and chat. Ask the GM for a player's seat.")


def must_fit(ids: Iterable[object]) -> None:
    """SQLite raises on an id that does not fit its integers."""
    if any(isinstance(each, int) and abs(each) > BigIntegerField.MAX_BIGINT for each in ids):
        raise Http404


def one(rows: QuerySet[Row], **match: object) -> Row:
    must_fit(match.values())
    for row in rows.filter(**match).order_by()[:1]:
        return row
    raise Http404


def sole(found: list[Row]) -> Row:
    """`one`, for a prepared query."""
    if not found:
        raise Http404
    return found[0]


def seated(
    query: Callable[Concatenate[Seat, Given], QuerySet[Any, Found]],
) -> Callable[Concatenate[Seat, Given], list[Found]]:
    """`prepared`, for a query that asks of a seat only `is_gm`, and its `campaign` to filter by."""

    @prepared
    @wraps(query)
    def inside(
        campaign: int, is_gm: bool, /, *args: Given.args, **kwargs: Given.kwargs
    ) -> QuerySet[Any, Found]:
        return query(cast(Seat, SimpleNamespace(campaign=campaign, is_gm=is_gm)), *args, **kwargs)

    def run(seat: Seat, /, *args: Given.args, **kwargs: Given.kwargs) -> list[Found]:
        return inside(seat.campaign.pk, seat.is_gm, *args, **kwargs)

    return run


@seated
def _members(seat: Seat) -> QuerySet[Membership]:
    return Membership.objects.filter(campaign=seat.campaign).select_related("user")


@seated
def _seen_since(seat: Seat, moment: datetime) -> QuerySet[Membership, int]:
    return Membership.objects.filter(campaign=seat.campaign, seen_at__gt=moment).values_list("pk", flat=True)


@prepared
def _membership(user_id: int, campaign_id: int) -> QuerySet[Membership]:
    rows = Membership.objects.filter(user=user_id, campaign=campaign_id, campaign__deleted_at=None)
    return rows.select_related(*(f"campaign__{each}" for each in _WITH_SEAT))


def seat_at(actor: Actor, campaign_id: int) -> Seat:
    must_fit([campaign_id])
    with untracked_reads():
        if isinstance(actor, Agent):
            campaign = one(Campaign.objects.select_related(*_WITH_SEAT), pk=campaign_id, deleted_at=None)
            return agents_seat(actor, campaign)
        return Seat(actor, sole(_membership(actor.pk, campaign_id)))


def agents_seat(agent: Agent, campaign: Campaign) -> Seat:
    user = User(pk=agent.pk, username=agent.name)
    return Seat(user, Membership(campaign=campaign, user=user, role=Role.GM))


def deleted_campaigns(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(
        memberships__user=user,
        memberships__role=Role.OWNER,
        deleted_at__gt=timezone.now() - KEPT_AFTER_DELETION,
    )


def events(seat: Seat) -> QuerySet[Event]:
    """The campaign's Events, unfiltered: show them only through `campaign.log.entries`."""
    return Event.objects.filter(campaign=seat.campaign).select_related("actor").defer("images")


def roles_to_give(seat: Seat) -> list[Role]:
    seat.must_be_gm()
    return [Role.PLAYER, Role.SPECTATOR, *([Role.GM] if seat.is_owner else [])]


def member(seat: Seat, member_id: int) -> Membership:
    return one(seat.campaign.memberships.select_related("user"), pk=member_id)


def member_to_change(seat: Seat, member_id: int) -> Membership:
    found = member(seat, member_id)
    if found.role == Role.OWNER:
        raise PermissionDenied("The owner keeps their seat until they hand the campaign over.")
    if found.role not in roles_to_give(seat):
        raise PermissionDenied("Only the campaign's owner can change a GM's seat.")
    return found


def member_to_view_as(seat: Seat, member_id: int) -> Membership:
    found = member(seat, member_id)
    seat.must_be_gm()
    if found.is_gm:
        raise PermissionDenied("A GM sees what you see. Choose a player or a spectator.")
    return found


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.select_related("campaign").filter(
        revoked=False, expires_at__gt=timezone.now(), campaign__deleted_at=None, campaign__archived=False
    )


def invitations(seat: Seat) -> QuerySet[Invitation]:
    """A link is as good as the seat, so each person sees only those that they could have made."""
    roles = roles_to_give(seat) if seat.is_gm else []
    return open_invitations().filter(campaign=seat.campaign, role__in=roles)
