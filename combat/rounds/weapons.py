"""Which of someone's very items a declaration uses."""

from characters.loaded import LoadedCharacter
from characters.models import Effect, EffectKind, Item
from rules import tnt
from rules.tnt.combat import CombatAction, Fighter
from rules.tnt.combat.scores import compelled

_THROWN_FIRST = (tnt.Where.PACK, tnt.Where.WORN, tnt.Where.WIELDED)


def throwing_order(owner: LoadedCharacter, weapon: str) -> list[Item]:
    """A coated one goes first, and then the spares, so that the one in hand stays there."""
    stacks = [item for item, value in owner.carried if value.label == weapon]
    coated = {effect.source for effect in coatings(owner)} - {None}
    return sorted(
        stacks, key=lambda item: (item.mark not in coated, _THROWN_FIRST.index(tnt.Where(item.where)))
    )


def coatings(owner: LoadedCharacter) -> list[Effect]:
    """Not those whose weapon has been thrown away or left somewhere."""
    marks = {item.mark for item in owner.items} | {None}
    return [each for each in owner.effects if each.kind == EffectKind.COATING and each.source in marks]


def coatings_in_use(owner: LoadedCharacter, fighter: Fighter) -> list[Effect]:
    """One that is on no particular weapon counts for any, and a false poison with no dice for none."""
    if not (found := coatings(owner)):
        return []
    marks = {item.mark for item in _in_use(owner, fighter)} | {None}
    return [effect for effect in found if effect.source in marks and effect.strength]


def _in_use(owner: LoadedCharacter, fighter: Fighter) -> list[Item]:
    said = compelled(fighter)
    if said.act == CombatAction.SHOOT and (shot := fighter.shot(said.weapon)):
        if shot.missile.thrown:
            return throwing_order(owner, shot.key)[:1]
        return [item for item in owner.items if item.pk == shot.missile.item]
    if said.act != CombatAction.FIGHT:
        return []
    held = [item for item in owner.items if item.where == tnt.Where.WIELDED]
    return [item for item in held if getattr(owner.book.items.find(item.name), "melee_dice", True)]
