from django import template

from campaign.access import Seat
from characters import access
from characters.models import Character
from characters.pool import pending as pool
from rules.pool import Health

register = template.Library()
register.simple_tag(pool.calls, name="tests_waiting")


@register.simple_tag
def lives_in_question(seat: Seat) -> list[Character]:
    if not seat.is_gm:
        return []
    return list(access.everyone(seat).filter(health=Health.UNCONSCIOUS, spared=False))
