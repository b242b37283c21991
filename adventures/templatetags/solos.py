from django import template

from accounts.models import User
from adventures.models import Solo
from adventures.narrator import endless, shelf, story
from adventures.narrator.solos import heroes
from campaign.access import Seat

register = template.Library()
MOST_WAITING = 3


@register.simple_tag
def waiting_runs(user: User) -> list[shelf.Run]:
    runs = shelf.latest_first(shelf.waiting_for(user))
    return shelf.described(user, list(runs[:MOST_WAITING]))


@register.simple_tag
def way_deeper(seat: Seat, solo: Solo) -> str:
    """The words of its button, if anyone lives."""
    if not heroes(seat):
        return ""
    if endless.depth_of(solo):
        return "Follow them deeper" if endless.deeper_run(seat, solo) else "Go deeper"
    return "Follow them into Endless" if endless.deeper_run(seat, solo) else "Take them into Endless"


@register.filter
def is_endless(solo: Solo) -> bool:
    return bool(endless.depth_of(solo))


@register.simple_tag
def how_they_died(seat: Seat, solo: Solo) -> str:
    return story.how_they_died(seat, solo)
