from django import template

from campaign.access import Seat
from characters import access
from characters.loaded import LoadedCharacter
from magic.casting.known_powers import known_powers
from magic.casting.pending import open_castings, open_questions
from rules.tnt.powers.casting import powers_known

register = template.Library()


@register.simple_tag
def can_cast(seat: Seat, loaded: LoadedCharacter) -> bool:
    if loaded.character.is_creature:
        return seat.is_gm
    return access.controls(seat, loaded.character) and bool(powers_known(loaded.being, seat.book))


register.simple_tag(known_powers)
register.simple_tag(open_castings)
register.simple_tag(open_questions)
