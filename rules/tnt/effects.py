"""How effects stack, and the lines that they add."""

from collections.abc import Sequence

from rules.explain import Line
from rules.tnt.powers.conditions import tags_in_words
from rules.tnt.values import Effect


class SecretEffect(Effect):
    """Stacks under its own name, which no explanation gives away."""


def weapon_target(item_id: int | str | None) -> str:
    """What a modifier aims at to count only for attacks with one weapon."""
    return f"weapon {item_id}"


def effect_lines(effects: Sequence[Effect]) -> dict[str, list[Line]]:
    """The lines for each target. The weaker of two effects with one name stays listed."""
    strongest: dict[str, int] = {}
    for index, effect in enumerate(effects):
        if not effect.stacks and _size(effect) > _size(effects[strongest.setdefault(effect.name, index)]):
            strongest[effect.name] = index
    lines: dict[str, list[Line]] = {}
    for index, effect in enumerate(effects):
        counts = effect.stacks or strongest[effect.name] == index
        secret = isinstance(effect, SecretEffect)
        source = "Something unknown" if secret else effect.name
        why = "" if counts else f"only the strongest {'of its kind' if secret else effect.name} counts"
        if effect.idle or effect.against:
            counts, why = False, effect.idle or f"only against {tags_in_words(effect.against)}"
        for modifier in effect.modifiers:
            lines.setdefault(modifier.target, []).append(Line(source, modifier.amount, counts, why))
    return lines


def _size(effect: Effect) -> int:
    return sum(abs(modifier.amount) for modifier in effect.modifiers)
