"""How effects stack, and the lines that they add."""

from collections.abc import Iterator, Sequence

from rules.explain import Line
from rules.tnt.attributes import ATTRIBUTES
from rules.tnt.powers.conditions import tags_in_words
from rules.tnt.powers.sizes import LOWEST_CURSED
from rules.tnt.values import UNKNOWN, Effect, Modifier

# These have their floor however they came to be: typed by a GM, or read from a file.
_CURSES = ("curse", "cursed potion")


class SecretEffect(Effect):
    """Stacks under its own name, which no explanation gives away."""


def weapon_target(item_id: int | str | None) -> str:
    """What a modifier aims at to count only for attacks with one weapon."""
    return f"weapon {item_id}"


def floor_of(effect: Effect, modifier: Modifier) -> int:
    """What this modifier takes nothing below, or 0 if nothing stops it."""
    if modifier.amount >= 0 or modifier.target not in ATTRIBUTES:
        return 0
    return LOWEST_CURSED if effect.name.lower() in _CURSES else effect.floor


def effect_lines(effects: Sequence[Effect]) -> dict[str, list[Line]]:
    """The lines for each target, except those with a floor, which `rules.tnt.stages` adds in their turn."""
    lines: dict[str, list[Line]] = {}
    for effect, source, why in ranked(effects):
        for modifier in effect.modifiers:
            if not floor_of(effect, modifier):
                lines.setdefault(modifier.target, []).append(Line(source, modifier.amount, not why, why))
    return lines


def ranked(effects: Sequence[Effect]) -> Iterator[tuple[Effect, str, str]]:
    """Each effect, the name that its lines bear, and why it does not count, if it does not."""
    strongest: dict[str, int] = {}
    for index, effect in enumerate(effects):
        if not effect.stacks:
            best = strongest.setdefault(effect.name, index)
            if best != index and _rank(effect) > _rank(effects[best]):
                strongest[effect.name] = index
    for index, effect in enumerate(effects):
        secret = isinstance(effect, SecretEffect)
        counts = effect.stacks or strongest[effect.name] == index
        why = "" if counts else f"only the strongest {'of its kind' if secret else effect.name} counts"
        if effect.idle or effect.against:
            why = effect.idle or f"only against {tags_in_words(effect.against)}"
        yield effect, UNKNOWN if secret else effect.name, why


def _rank(effect: Effect) -> tuple[int, int, int, list[tuple[str, int]], int]:
    """Equals are told apart by what they do, so that the order in which they began never matters."""
    size = sum(abs(modifier.amount) for modifier in effect.modifiers)
    changes = sorted((modifier.target, modifier.amount) for modifier in effect.modifiers)
    return abs(effect.scale), size, effect.scale, changes, effect.floor
