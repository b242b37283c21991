"""The page Play by post, and a character's standing orders."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.deadlines import actions
from campaign.deadlines.away import away_in_words
from campaign.deadlines.due import deadline_of
from campaign.deadlines.pace import TOPIC, hours_in_words, pace_of
from campaign.deadlines.planning import MOST_UNWATCHED
from campaign.deadlines.rules import by_post
from campaign.engine.context import ActionContext
from campaign.http import Panel, form_data, page, panel
from campaign.live.pages import live_page
from campaign.models import Membership, Role
from characters import access
from characters.models import Character, Standing


@dataclass(frozen=True)
class Player:
    member: Membership
    own: bool
    away: str
    # Each character that they play, and its orders in words.
    orders: list[tuple[Character, str]]


@page
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, pace = seat.campaign, pace_of(seat.campaign)
    waits = [each for each in actions.with_defaults(seat) if seat.is_gm or each.user_id == seat.user.pk]
    context = {
        "pace": pace,
        "fight": by_post(seat.game).fight,
        "allowed": hours_in_words(pace.hours),
        "most_unwatched": MOST_UNWATCHED,
        "present": [(wait, deadline_of(campaign, wait)) for wait in waits],
        "players": SimpleLazyObject(lambda: _players(seat)),
    }
    topics = {TOPIC, "members", "characters", "combat", "magic", "questions"}
    return live_page(request, seat, "characters/orders/by_post.html", context, {"#by-post": topics})


def _players(seat: Seat) -> list[Player]:
    """One's own seat first. A GM gets everyone's."""
    played = list(access.readable(seat).filter(standing=Standing.ACTIVE, dead=False).order_by("pk"))
    members = (each for each in seat.members if each.role != Role.SPECTATOR)
    found = [
        Player(
            member,
            member.user_id == seat.user.pk,
            away_in_words(member),
            [(it, _in_words(seat, member, it)) for it in played if it.controller_id == member.user_id],
        )
        for member in members
        if seat.is_gm or member.user_id == seat.user.pk
    ]
    return sorted(found, key=lambda each: not each.own)


def _in_words(seat: Seat, member: Membership, character: Character) -> str:
    return "; ".join(by_post(seat.game).orders_form.in_words(member.orders.get(str(character.pk), {})))


@panel
def leave_orders(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    if character.controller_id != seat.user.pk:
        raise PermissionDenied(f"Only whoever plays {character} can leave orders.")
    initial = seat.membership.orders.get(str(character.pk), {})
    form = by_post(seat.game).orders_form(form_data(request), initial=initial)

    def do(act: ActionContext) -> None:
        words = "; ".join(form.in_words(form.orders())) or "none"
        actions.leave_orders(act, character.pk, form.orders(), f"{character}'s standing orders: {words}.")

    intro = "They are kept, but do nothing until a GM turns standing orders on."
    if pace_of(seat.campaign).orders:
        intro = "They are obeyed at once, so that nobody waits for you."
    return Panel(f"{character}'s standing orders", "Save", do, form, intro)


urlpatterns = [
    path("by-post/", show, name="by_post"),
    path("characters/<int:character_id>/orders/", leave_orders, name="leave_orders"),
]
