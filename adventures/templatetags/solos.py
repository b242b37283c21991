from django import template

from accounts.models import User
from adventures.narrator import shelf

register = template.Library()
MOST_WAITING = 3


@register.simple_tag
def waiting_runs(user: User) -> list[shelf.Run]:
    runs = shelf.latest_first(shelf.runs_of(user).filter(ending=""))
    return shelf.described(user, list(runs[:MOST_WAITING]))
