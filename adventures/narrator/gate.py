"""Which routes are open in a campaign that has no GM."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from campaign.access import Seat

_CLOSED = {"adventures"}


def check(request: HttpRequest, seat: Seat) -> None:
    """`settings.NARRATED_GATE` names this."""
    if request.resolver_match and request.resolver_match.url_name in _CLOSED:
        raise PermissionDenied("That is not part of playing with no GM.")
