"""The saves that are still to be rolled or re-rolled, with their odds, as one person may see them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from campaign.access import Seat, seated
from campaign.awaited.waits import Wait, source
from campaign.chat.actions import Secrecy
from campaign.live.memo import shared
from characters import access
from characters.loaded import load_on_show
from characters.models import Character, PendingRoll, SaveKind
from characters.saves.actions import adds_of, helpless
from characters.saves.charms import rerolls_left
from characters.saves.lines import call_of, describe, terms
from rules import opposed_chance, save_chance, together_chance

BOTCH = [1, 1]
_pending = seated(access.pending_rolls)


@dataclass(frozen=True)
class PendingSave:
    id: int
    name: str
    text: str
    chance: float | None
    mine: bool
    blind: bool
    # While a re-roll is on offer: what was rolled, and how many re-rolls are left.
    rolled: str = ""
    rerolls: int = 0
    # The state that keeps them from rolling, if any.
    helpless: str = ""


def waiting(seat: Seat, only: Character | None = None) -> list[PendingSave]:
    rolls = shared(seat, PendingRoll, lambda: _pending(seat))
    wanted = (roll for roll in _undecided(rolls) if only in (None, roll.character))
    shown = [roll for roll in wanted if access.sees_roll(seat, roll.character, roll.secrecy, roll.scene)]
    if not shown:
        return []
    loaded = {each.character.pk: each for each in load_on_show(seat, {roll.character for roll in rolls})}
    adds = {
        roll.pk: adds_of(loaded[roll.character_id].view, roll.attribute, roll.doubled).value for roll in rolls
    }
    found = []
    for roll in shown:
        blind = roll.secrecy == Secrecy.BLIND and not seat.is_gm
        text = f"{roll.attribute} save, rolled blind" if blind else describe(call_of(roll), seat.is_gm)
        who, mine = loaded[roll.character_id], access.controls(seat, roll.character)
        state, chance = helpless(who.view), None
        if not (state or blind or (roll.veiled and not seat.is_gm)):
            chance = _chance(seat, roll, [each for each in rolls if each.ask == roll.ask], adds)
        rolled = "" if not roll.faces else "a botch" if roll.faces == BOTCH else str(roll.total)
        left = rerolls_left(who) if rolled else 0
        found.append(
            PendingSave(roll.pk, roll.character.name, text, chance, mine, blind, rolled, left, state)
        )
    return sorted(found, key=lambda each: not each.mine)


def _chance(
    seat: Seat, roll: PendingRoll, asked: Sequence[PendingRoll], adds: Mapping[int, int]
) -> float | None:
    """Dice that this person has seen count; those that they have not are still open."""
    if roll.kind == SaveKind.SINGLE:
        return save_chance(adds[roll.pk], roll.target)
    if not all(access.reads(seat, each.character) for each in asked):
        return None
    rolled = (each for each in asked if each != roll and each.faces)
    seen = [each for each in rolled if access.sees_roll(seat, each.character, each.secrecy, each.scene)]
    if roll.kind == SaveKind.TOGETHER:
        scored = [each.total for each in seen if each.faces != BOTCH]
        open_adds = [adds[each.pk] for each in asked if each not in seen]
        return together_chance(open_adds, roll.target - sum(scored))
    rivals = [each for each in asked if each.opposes != roll.opposes]
    if len(rivals) != 1:
        return None
    if rivals[0] not in seen:
        return opposed_chance(adds[roll.pk], adds[rivals[0].pk])[0]
    return save_chance(0, 0) if rivals[0].faces == BOTCH else save_chance(adds[roll.pk], rivals[0].total + 1)


@source("characters.pendingroll")
def awaited_saves(seat: Seat) -> Iterator[Wait]:
    for roll in _undecided(_pending(seat)):
        secret = roll.secrecy != Secrecy.PUBLIC or bool(roll.scene)
        if roll.faces:
            yield Wait.on(roll.character, "reroll", roll.pk, "Keep a save or roll it again", secret=secret)
        else:
            text = f"Roll a save on {roll.attribute}"
            detail = "" if roll.secrecy == Secrecy.BLIND else terms(call_of(roll))
            yield Wait.on(roll.character, "save", roll.pk, text, secret=secret, detail=detail)


def _undecided(rolls: Sequence[PendingRoll]) -> list[PendingRoll]:
    return [roll for roll in rolls if roll.offered_in or not roll.faces]
