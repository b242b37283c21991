"""Who fights where and for whom, and what each melee is like."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, GMS, NOT_GMS
from characters.models import Character
from combat import access
from combat.fights.actions import announce
from combat.models import Combatant, Fight
from combat.rounds.lines import tell_hold
from combat.rounds.melee import befalls
from combat.rounds.roll import drop_ruled_losses
from rules.tnt.combat import Carried, Declaration, Side

# Each holds the side that suffers it, or True for both.
TROUBLES = ("surprised", "unready", "disadvantaged")
_WHO = {Side.PARTY: "the party is", Side.FOES: "the foes are"}


@gm_only
def split(act: ActionContext, fight: Fight, characters: Sequence[Character], name: str = "") -> int:
    """Give these a melee of their own."""
    # Never a number that has fallen free: which are free, and so the melees' order, depends on the hidden.
    number = max(access.combatants(fight).values_list("melee", flat=True), default=0) + 1
    fight.melees = {**fight.melees, str(number): {"name": name} if name else {}}
    fight.save()
    move(act, fight, characters, number)
    return number


def move(act: ActionContext, fight: Fight, characters: Sequence[Character], number: int) -> None:
    moving = [row for row in _rows(act, fight, characters) if row.melee != number]
    if not moving:
        raise Refusal(f"They are in {access.melee_names(fight)[number]} already.", "characters")
    for row in moving:
        row.melee = number
        row.save()
    where = f"to {access.melee_names(fight)[number]}"
    announce(act, [row.character for row in moving], "moves", "move", where)
    _part(act, fight, moving)


def merge(act: ActionContext, fight: Fight) -> None:
    """Everyone joins the first melee that players know of."""
    first, *others = access.melee_numbers(fight)
    if not others:
        raise Refusal("There is only one melee.")
    move(act, fight, [row.character for row in access.fighting(fight)], first)


def change_sides(act: ActionContext, fight: Fight, characters: Sequence[Character]) -> None:
    rows = _rows(act, fight, characters)
    for row in rows:
        row.side = (Side.FOES if row.side == Side.PARTY else Side.PARTY).value
        row.declaration = Declaration(**Declaration.from_json(row.declaration).circumstances).to_json()
        row.ready = False
        row.save()
    announce(act, characters, "changes", "change", "sides")
    _part(act, fight, rows)


def _part(act: ActionContext, fight: Fight, moved: Sequence[Combatant]) -> None:
    """End what depended on where these stood."""
    drop_ruled_losses(act, moved)
    with untracked_reads():
        rows = {row.pk: row for row in access.combatants(fight)}
    for holder in rows.values():
        held = rows.get(holder.carried.get("holding"))
        if held and (held.melee != holder.melee or held.side == holder.side):
            for row in (holder, held):
                row.carried = replace(Carried.from_json(row.carried), holding=None, held_by=None).to_json()
                row.save()
            tell_hold(act, holder.character, held.character, made=False)


@gm_only
def set_scene(act: ActionContext, fight: Fight, number: int, scene: Mapping[str, Any]) -> None:
    """`scene` may hold a `name`, `tight`, and each of `TROUBLES`."""
    kept = {key: scene[key] for key in ("name", "tight", *TROUBLES) if scene.get(key)}
    before = fight.melees.get(str(number), {})
    if kept == before:
        return
    fight.melees = {**fight.melees, str(number): kept}
    fight.save()
    with untracked_reads():
        seen = sides_in_sight(access.combatants(fight), number)
    whole, public = _in_words(kept, set(Side)), _in_words(kept, seen)
    news = bool(seen) and public != _in_words(before, seen)
    act.say("fight", whole, to=EVERYONE if news and public == whole else GMS)
    if news and public != whole:
        act.say("fight", public, to=NOT_GMS)


def sides_in_sight(rows: Iterable[Combatant], number: int) -> set[Side]:
    """The sides of which players see someone in this melee."""
    return {Side(row.side) for row in rows if row.melee == number and not (row.left or row.hidden)}


def troubles(scene: Mapping[str, Any], sides: set[Side]) -> list[str]:
    """Only as they befall these sides."""
    words = []
    for trouble in TROUBLES:
        if who := [side for side in sides if befalls(scene.get(trouble), side)]:
            words.append(f"{'everyone is' if who[1:] else _WHO[who[0]]} {trouble}")
    return words + (["a tight place"] if scene.get("tight") else [])


def _in_words(scene: Mapping[str, Any], sides: set[Side]) -> str:
    return f"{scene.get('name', 'The melee')}: {', '.join(troubles(scene, sides)) or 'an even footing'}."


@gm_only
def _rows(act: ActionContext, fight: Fight, characters: Sequence[Character]) -> list[Combatant]:
    rows = list(access.fighting(fight).filter(character__in=characters))
    if not rows or len(rows) < len(set(characters)):
        raise Refusal("Choose people who are in the fight.", "characters")
    fight.mark_read()
    return rows
