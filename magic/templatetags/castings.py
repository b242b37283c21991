from django import template

from campaign.access import Seat
from characters import access
from characters.figures import Figure
from characters.models import Character
from magic import castings
from rules.explain import Number
from rules.tnt import Power
from rules.tnt.casting import cost_of, powers_known
from rules.tnt.powers.sizes import duration_in_words, range_in_words

register = template.Library()


@register.simple_tag
def open_castings(seat: Seat, only: object) -> list[castings.Open]:
    return castings.open_castings(seat, only if isinstance(only, Character) else None)


@register.simple_tag
def can_cast(seat: Seat, figure: Figure) -> bool:
    if figure.character.is_creature:
        return seat.is_gm
    return access.controls(seat, figure.character) and bool(powers_known(figure.being, seat.book))


@register.simple_tag
def grimoire(figure: Figure) -> list[tuple[Power, Number, str]]:
    """Each power known, with its cost, and its range and duration at strength 1."""
    return [
        (power, cost_of(figure.being, figure.book, power), _reach(figure, power))
        for power in powers_known(figure.being, figure.book)
    ]


def _reach(figure: Figure, power: Power) -> str:
    might = figure.view.current(power.might_attribute).value
    return f"Range: {range_in_words(power, 1, might)} · Duration: {duration_in_words(power)}"
