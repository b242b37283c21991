from django import template

from campaign.access import Seat
from characters import access
from characters.figures import Figure
from characters.models import Character
from magic import castings
from magic.grimoire import grimoire
from magic.questions import open_questions
from rules.tnt.casting import powers_known

register = template.Library()


@register.simple_tag
def open_castings(seat: Seat, only: object) -> list[castings.Open]:
    return castings.open_castings(seat, only if isinstance(only, Character) else None)


@register.simple_tag
def can_cast(seat: Seat, figure: Figure) -> bool:
    if figure.character.is_creature:
        return seat.is_gm
    return access.controls(seat, figure.character) and bool(powers_known(figure.being, seat.book))


register.simple_tag(grimoire)
register.simple_tag(open_questions)
