from typing import Any

from django import template

from campaign.access import Seat
from characters import access
from characters.models import Character
from characters.pool import pending
from characters.pool.loaded import current_skills, pool_book
from rules import pool

register = template.Library()


@register.simple_tag
def pool_glance(seat: Seat, character: Character) -> dict[str, Any]:
    """What a card shows. It leaves out gear, and so costs no query."""
    book = pool_book(seat)
    skills = current_skills(character.skills, book)
    return {
        "health": pool.Health(character.health or pool.Health.HEALTHY),
        "levels": list(pool.Health),
        "attributes": [(name, character.attributes.get(name, 1)) for name in book.attributes],
        "skills": [(name, level, book.usual_attribute(name)) for name, level in skills.items()],
    }


register.simple_tag(pending.calls, name="tests_waiting")


@register.simple_tag
def lives_in_question(seat: Seat) -> list[Character]:
    if not seat.is_gm:
        return []
    return list(access.everyone(seat).filter(health=pool.Health.UNCONSCIOUS, spared=False))
