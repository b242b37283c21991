"""How much, how far and how long."""

from rules.clock import format_span
from rules.tnt.powers.composition import leaves_something
from rules.tnt.powers.schema import Power

LOWEST_CURSED = 3


def duration_of(power: Power, strength: int) -> int | None:
    """None for a power that is instant or lasts until it is ended."""
    return power.duration * strength or None


def duration_in_words(power: Power, strength: int = 1) -> str:
    if not leaves_something(power):
        return "instant"
    if seconds := duration_of(power, strength):
        return format_span(seconds)
    return "until ended" if power.until_ended else "instant"


def range_in_words(power: Power, strength: int = 1, might: int | None = None) -> str:
    if power.range == "might":
        return f"{power.might_attribute} yards" if might is None else f"{might * strength:,} yards"
    return f"{power.feet * strength:,} ft" if power.range == "feet" else power.range


def even_shares(points: int, among: int) -> list[int]:
    """What does not divide goes to the first, a point each."""
    share, spare = divmod(points, max(among, 1))
    return [share + (index < spare) for index in range(among)]


def disease_ticks(points: int) -> list[int]:
    return [points >> hour for hour in range(max(points, 0).bit_length())]


def summoned_mr(size: int, abilities: int) -> int:
    return max(size >> abilities, 1)
