"""From an ending to the next run."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.urls import path

from adventures.models import Solo
from adventures.narrator import endless, shelf
from adventures.narrator.copying import create_solo_of
from adventures.narrator.own_files import FILE
from adventures.narrator.shelf_views import roll_and_begin, to_run
from adventures.narrator.solos import solo_of
from adventures.narrator.starting import create_solo
from campaign.access import Seat, seat_at
from campaign.engine.refusal import Refusal
from campaign.http import user_of
from campaign.models import Campaign
from rules.adventures.shipped import shipped


def _sequel(
    view: Callable[[HttpRequest, Seat, Solo], Campaign],
) -> Callable[[HttpRequest, int], HttpResponse]:
    """No action, since it changes nothing in this run."""

    @wraps(view)
    def wrapper(request: HttpRequest, campaign_id: int) -> HttpResponse:
        seat = seat_at(user_of(request), campaign_id)
        solo = solo_of(seat)
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        return to_run(request, lambda: view(request, seat, solo))

    return wrapper


@_sequel
def go_deeper(request: HttpRequest, seat: Seat, solo: Solo) -> Campaign:
    return endless.go_deeper(seat)


@_sequel
def play_again(request: HttpRequest, seat: Seat, solo: Solo) -> Campaign:
    """Someone who played alone begins at once, unless they ask for the lobby."""
    campaign = _made_again(seat, solo)
    if not (seat.members[1:] or request.POST.get("gather")):
        roll_and_begin(seat.user, campaign)
    return campaign


def _made_again(seat: Seat, solo: Solo) -> Campaign:
    """Endless is drawn anew."""
    if not (solo.ending and solo.purpose == Solo.Purpose.ALONE):
        raise Refusal("Only a finished run from Play alone can be played again.")
    shelf.must_have_room(seat.user)
    user, game, back = seat.user, seat.game.key, solo.may_turn_back
    if endless.depth_of(solo):
        return endless.create_endless(user, game, may_turn_back=back)
    if solo.source in (book.name for book in shelf.books()):
        return create_solo(user, game, shipped(solo.source), source=solo.source, may_turn_back=back)
    return create_solo_of(user, solo.adventure, source=FILE, may_turn_back=back)


urlpatterns = [
    path("solo/go-deeper/", go_deeper, name="solo_go_deeper"),
    path("solo/play-again/", play_again, name="solo_play_again"),
]
