"""A GM viewing the campaign as a player. The choice lives in the GM's session, one for each campaign."""

from django.http import HttpRequest

from campaign.access import Seat
from campaign.models import Membership


def start(request: HttpRequest, member: Membership) -> None:
    request.session[_key(member.campaign_id)] = member.pk


def stop(request: HttpRequest, campaign_id: int) -> None:
    request.session.pop(_key(campaign_id), None)


def is_on(request: HttpRequest, campaign_id: int) -> bool:
    return _key(campaign_id) in request.session


def swapped(request: HttpRequest, own: Seat) -> Seat:
    """The seat that this request reads from. The view ends by itself when either seat no longer fits."""
    if not is_on(request, own.campaign.pk):
        return own
    wanted = request.session[_key(own.campaign.pk)]
    member = next((each for each in own.members if each.pk == wanted), None)
    if member is None or member.is_gm or not own.is_gm:
        stop(request, own.campaign.pk)
        return own
    return Seat(member.user, member, viewer=own.user)


def _key(campaign_id: int) -> str:
    return f"view-as-{campaign_id}"
