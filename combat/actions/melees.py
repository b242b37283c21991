"""Who fights where and for whom, and what each melee is like."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.block import Act
from campaign.refusal import Refusal
from characters.models import Character
from combat import access
from combat.actions.fights import announce
from combat.models import Combatant, Fight
from rules.tnt.combat import Side

# Each holds the side that suffers it, or True for both.
TROUBLES = ("surprised", "unready", "disadvantaged")
_WHO: dict[str | bool, str] = {
    True: "everyone is",
    Side.PARTY.value: "the party is",
    Side.FOES.value: "the foes are",
}


def split(act: Act, fight: Fight, characters: Sequence[Character], name: str = "") -> int:
    """Give these a melee of their own."""
    act.seat.must_be_gm()
    taken = access.melee_numbers(fight)
    number = next(each for each in range(1, len(taken) + 2) if each not in taken)
    fight.melees = {**fight.melees, str(number): {"name": name} if name else {}}
    fight.save()
    move(act, fight, characters, number)
    return number


def move(act: Act, fight: Fight, characters: Sequence[Character], number: int) -> None:
    moving = [row for row in _rows(act, fight, characters) if row.melee != number]
    if not moving:
        raise Refusal(f"They are in {fight.melee_name(number)} already.", "characters")
    for row in moving:
        row.melee, row.ruled_loss = number, None
        row.save()
    announce(act, [row.character for row in moving], "moves", "move", f"to {fight.melee_name(number)}")


def merge(act: Act, fight: Fight) -> None:
    """Everyone joins the first melee."""
    first, *others = access.melee_numbers(fight)
    if not others:
        raise Refusal("There is only one melee.")
    move(act, fight, [row.character for row in access.combatants(fight).filter(left="")], first)


def change_sides(act: Act, fight: Fight, characters: Sequence[Character]) -> None:
    for row in _rows(act, fight, characters):
        row.side = (Side.FOES if row.side == Side.PARTY else Side.PARTY).value
        row.declaration, row.ruled_loss = {}, None
        row.save()
    announce(act, characters, "changes", "change", "sides")


def set_scene(act: Act, fight: Fight, number: int, scene: Mapping[str, Any]) -> None:
    """`scene` may hold a `name`, `tight`, and each of `TROUBLES`."""
    act.seat.must_be_gm()
    kept = {key: scene[key] for key in ("name", "tight", *TROUBLES) if scene.get(key)}
    if kept == fight.melees.get(str(number), {}):
        return
    fight.melees = {**fight.melees, str(number): kept}
    fight.save()
    act.say("fight", f"{kept.get('name', 'The melee')}: {', '.join(troubles(kept)) or 'an even footing'}.")


def troubles(scene: Mapping[str, Any]) -> list[str]:
    words = [f"{_WHO[scene[trouble]]} {trouble}" for trouble in TROUBLES if scene.get(trouble)]
    return words + (["a tight place"] if scene.get("tight") else [])


def _rows(act: Act, fight: Fight, characters: Sequence[Character]) -> list[Combatant]:
    act.seat.must_be_gm()
    rows = list(access.combatants(fight).filter(character__in=characters, left=""))
    if not rows or len(rows) < len(set(characters)):
        raise Refusal("Choose people who are in the fight.", "characters")
    fight.mark_read()
    return rows
