"""How a fight ends, what it cost, and what is picked up afterwards."""

from typing import Any

from django.db import models

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import LineData
from characters.creation.enrolment import dismiss
from characters.faces.drawing import VERSION, emblem_of
from characters.loaded import LoadedCharacter
from combat.fight_result import FightResult
from combat.fights.actions import announce
from combat.fights.on_table import whose
from combat.fights.side_by_side import clear_away
from combat.models import Combatant, Fight
from combat.rounds.melee import Melee, melee
from combat.rounds.missiles import recover_ammunition, tell_left_behind
from magic.casting.interruptions import stop_waiting
from rules.tnt.combat import Side


class Ending(models.TextChoices):
    WON = "won", "Victory"
    SURRENDER = "surrender", "The foes surrender"
    FLED = "fled", "The party flees"
    YIELDED = "yielded", "The party surrenders"
    LOST = "lost", "Defeat"
    BROKEN_OFF = "broken-off", "Broken off"


def likely_ending(now: Melee) -> Ending:
    """As things will stand once a rolled round is applied."""
    down = {pk for pk, share in now.shares.items() if share.falls}
    gone = down.union(*(played.leaving for played in now.rounds.values()))
    standing = {now.fighters[pk].side for pk in now.standing - gone}
    if Side.PARTY in standing:
        return Ending.BROKEN_OFF if Side.FOES in standing else Ending.WON
    party = [pk for pk, one in now.fighters.items() if one.side == Side.PARTY and one.able and pk not in down]
    return Ending.FLED if any(now.combatants[pk].left != "subdued" for pk in party) else Ending.LOST


@gm_only
def end_fight(act: ActionContext, fight: Fight, ending: str = "", discard: bool = False) -> None:
    """With no `ending`, it goes by who is left standing. A rolled round is dropped only on `discard`."""
    dropped = fight.rolled
    if dropped and not discard:
        raise Refusal(f"Round {fight.round} is rolled. Choose whether to apply it or discard it.", "rolled")
    fight.move = fight.seed = None
    now = melee(act.seat, fight)
    present = [(row, now.all_loaded[pk]) for pk, row in now.combatants.items()]
    how, fought = Ending(ending or likely_ending(now)), fight.round - 1
    began = fight.summary.get("began", {})
    people = [_record(row, each, began) for row, each in present]
    # A fight that waited ends after later ones, so its id does not say which was last.
    opened, named = fight.summary.get("opened", 0), whose(act.seat, fight)
    fight.summary = {"people": people, "closed": act.event.number, "open": True}
    fight.ended, fight.paused, fight.outcome = True, False, how.value
    fight.save()
    length = f" after {fought} round{'' if fought == 1 else 's'}" if fought else ""
    verdict = "" if how == Ending.BROKEN_OFF else f" {how.label}."
    down, data = [row.character for row, each in present if not each.able], LineData(ends="", opened=opened)
    if act.campaign.narrated:
        data["fallen"] = [each.name for each in down if not each.unseen]
    act.say("fight", f"The fight{named} ends{length}.{verdict}", data=data)
    if dropped:
        act.say("fight", f"Round {fight.round} was rolled, and the GM discards it.")
    # The narrator's page has just told of each fall.
    if not act.campaign.narrated:
        announce(act, down, "has", "have", "fallen")
    if how in (Ending.WON, Ending.SURRENDER):
        recover_ammunition(act, fight)
    for row in now.combatants.values():
        tell_left_behind(act, row)
    dismiss(act, *(row.character for row in now.combatants.values() if row.spawned))
    stop_waiting(act)
    party = [row.character for row, _ in present if row.side == Side.PARTY]
    fallen = [row.character for row, each in present if row.side == Side.FOES and not each.able]
    standing = [
        row.character for row, each in present if row.side == Side.FOES and each.able and not row.left
    ]
    won = how in (Ending.WON, Ending.SURRENDER)
    act.seat.game.after_fight(act, FightResult(fight, party, won, fallen, standing))


@gm_only
def put_away(act: ActionContext, fight: Fight) -> None:
    """Take the closing summary off the table."""
    if not fight.summary.get("away"):
        clear_away(fight)
        act.say("fight", "The party moves on.")


def _record(row: Combatant, now: LoadedCharacter, began: dict[str, int]) -> dict[str, Any]:
    health = now.view.health.value
    return {
        "name": row.character.name,
        "side": row.side,
        "shown": str(row.character.shown),
        "lost": max(began.get(str(row.character_id), health) - max(health, 0), 0),
        "unit": "MR" if row.character.is_creature else "CON",
        "emblem": emblem_of(row.character),
        "portrait": row.character.portrait[:VERSION],
        "fate": row.left if now.able else now.view.state.value,
    }
