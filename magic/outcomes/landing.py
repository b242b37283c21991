from dataclasses import dataclass

from campaign.engine.context import ActionContext
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Effect
from magic.outcomes.cast import Cast
from rules.tnt.powers import Part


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
