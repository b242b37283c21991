"""One casting of a power, and the sizes that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from campaign.book import book_of
from campaign.engine.context import ActionContext
from characters.loaded import LoadedCharacter, load_character, load_under
from characters.models import Character, Effect
from rules.tnt import MAX_MR
from rules.tnt.powers import Part, Power
from rules.tnt.powers.sizes import duration_in_words, duration_of, range_in_words, summoned_mr
from rules.tnt.powers.wording import part_in_words


@dataclass(frozen=True)
class Cast:
    """`might` is the caster's INT or CHA before strength. `choices` come from the casting panel."""

    caster: Character
    power: Power
    strength: int
    might: int
    choices: dict[str, Any] = field(default_factory=dict)

    @property
    def duration(self) -> int | None:
        return duration_of(self.power, self.strength)


def reached(cast: Cast, targets: Sequence[Character]) -> list[Character]:
    """A power that needs no target, and has none, is for its caster."""
    return list(targets) or ([cast.caster] if cast.power.targets in ("none", "optional") else [])


def size_of(cast: Cast, part: Part) -> int:
    return max(part.flat or _basis(cast, part), 0) * part.factor * cast.strength


def damage_of(cast: Cast) -> int:
    """All of it, before it is split and before armour."""
    return sum(size_of(cast, part) for part in cast.power.parts if part.kind == "damage")


def describe(cast: Cast) -> list[str]:
    """Size, range and duration, worked out. They give away the caster's scores."""
    power = cast.power
    return [
        *sizes_in_words(cast),
        f"Range: {range_in_words(power, cast.strength, cast.might)}",
        f"Duration: {duration_in_words(power, cast.strength)}",
    ]


def sizes_in_words(cast: Cast) -> list[str]:
    said = (part_in_words(part, _shown_size(cast, part)) for part in cast.power.parts)
    return [text for text in said if text]


def servant_mr(cast: Cast, size: int) -> int:
    return min(summoned_mr(size, len(cast.choices.get("abilities", ()))), MAX_MR)


def caster_score(cast: Cast, attribute: str) -> int:
    if attribute == cast.power.might_attribute:
        return cast.might
    return _caster(cast).view.current(attribute).value


def without(now: LoadedCharacter, part: str) -> LoadedCharacter:
    """As it would stand with no effect of this kind on it."""
    kept = [value for row, value in zip(now.effects, now.being.effects, strict=True) if row.part != part]
    return replace(now, being=replace(now.being, effects=tuple(kept)))


def _shown_size(cast: Cast, part: Part) -> int:
    if part.kind == "summon":
        return servant_mr(cast, size_of(cast, part))
    return 2 * cast.strength if part.kind == "resize" else size_of(cast, part)


def _basis(cast: Cast, part: Part) -> int:
    if part.basis != "might":
        return sum(caster_score(cast, name) for name in part.basis.split("+"))
    if part.kind == "raise":
        # Or each Blessing would feed the next.
        return without(_caster(cast), "raise").view.current(cast.power.might_attribute).value
    return cast.might


def _caster(cast: Cast) -> LoadedCharacter:
    return load_under(book_of(cast.caster.campaign), [cast.caster])[0]


@dataclass(frozen=True)
class Landing:
    """One part of a power reaching one target, who is the caster if the power takes none."""

    act: ActionContext
    cast: Cast
    part: Part
    target: Character
    # This target's share, where the part is split.
    size: int
    # Unsaved. The parts of a power fill in one effect between them.
    effect: Effect

    @property
    def loaded(self) -> LoadedCharacter:
        return load_character(self.act.seat, self.target)

    def add(self, amounts: dict[str, int]) -> None:
        modifiers = self.effect.modifiers
        modifiers.update({name: modifiers.get(name, 0) + by for name, by in amounts.items() if by})
