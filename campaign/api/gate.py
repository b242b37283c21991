"""Who is calling the API, and whether they may call now."""

import time
from contextlib import suppress

from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from ninja.errors import Throttled
from ninja.security import HttpBearer

from accounts import tokens
from accounts.models import ApiToken
from campaign.access import Seat, seat_at
from campaign.engine.refusal import Refusal
from campaign.http import user_of
from campaign.models import Membership

REQUESTS = 120
WINDOW_SECONDS = 60


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> ApiToken | None:
        found = tokens.use(token)
        if found is None:
            return None
        _limit(found.user_id)
        if found.read_only and request.method != "GET":
            raise PermissionDenied("This token is read-only.")
        request.user = found.user
        return found


def seat_of(request: HttpRequest, campaign_id: int, game: str = "") -> Seat:
    """`game` is a key, and makes it 404 in a campaign of any other."""
    seat = with_a_gm(seat_at(user_of(request), campaign_id))
    if game and seat.game.key != game:
        raise Http404
    return seat


def member_called(seat: Seat, username: str, field: str) -> Membership:
    for member in seat.members:
        if member.user.username.casefold() == username.casefold():
            return member
    raise Refusal(f"Nobody in this campaign is called “{username}”.", field)


def with_a_gm(seat: Seat) -> Seat:
    """A run with no GM is played on its own page, and the API knows nothing of it."""
    if seat.campaign.narrated:
        raise Http404
    return seat


def _limit(user_id: int) -> None:
    """By account, so that more tokens buy no more requests."""
    window, gone = divmod(int(time.time()), WINDOW_SECONDS)
    key = f"api:{user_id}:{window}"
    cache.add(key, 0, 2 * WINDOW_SECONDS)
    # The cache may drop the key between the two calls.
    with suppress(ValueError):
        if cache.incr(key) > REQUESTS:
            raise Throttled(WINDOW_SECONDS - gone)
