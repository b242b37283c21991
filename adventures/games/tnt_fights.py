"""The narrator's side of a Tunnels & Trolls fight.

`Solo.ready` has, by the id of each character who fights on, the round at which that stops.
"""

from adventures import fight_orders
from adventures.fight_orders import has_a_player
from adventures.games import tnt_missiles
from adventures.models import Solo
from campaign.engine.context import ActionContext
from campaign.log.lines import store_throws
from characters.models import Shown
from combat import access
from combat.fights import endings
from combat.fights.endings import Ending
from combat.fights.side_by_side import clear_away
from combat.models import Combatant, Fight
from combat.rounds import foes, roll
from combat.rounds.apply import apply_rolled
from combat.rounds.consequences import out_of_shots
from combat.rounds.lines import tell_rolls, tell_totals
from combat.rounds.melee import Melee, melee
from combat.rounds.plain_choices import stand_by
from rules.tnt.combat import CombatAction, Fighter, Side

# Of a larger throw the page shows only the total.
_MOST_DICE_SHOWN = 12
_RUNNING = ("fled", "retreated")


def fight_on(act: ActionContext, solo: Solo) -> bool:
    fight = access.running(act.seat)
    if fight is None:
        return False
    now, starts = melee(act.seat, fight), list[int]()
    if solo.purpose == Solo.Purpose.PRACTICE:
        fight_orders.show_in_full(now.characters.values())
    while not (ending := _ending(now, len(starts))) and not _waits(act, now):
        starts.append(len(act.event.lines))
        played = roll.rolled(act, fight) if fight.rolled else _roll(act, now)
        if any(row.offer for row in played.combatants.values()):
            break
        now = _apply(act, played)
        if not now.beaten:
            _keep_going(act, solo, played, now, len(starts))
    fight_orders.fold_earlier_rounds(act, starts)
    if ending:
        solo.ready = {}
        endings.end_fight(act, fight, ending)
        clear_away(fight)
    return not ending


def hurry(act: ActionContext, solo: Solo) -> None:
    if fight := access.running(act.seat):
        now = melee(act.seat, fight)
        for row in _players(act, now):
            if row.offer:
                roll.keep_roll(act, row)
            elif not fight.rolled:
                stand_by(act, now, row)


def _players(act: ActionContext, now: Melee) -> list[Combatant]:
    return [row for row in now.standing_rows if has_a_player(act.seat, row.character)]


def _ending(now: Melee, fought: int) -> str:
    """Servants do not fight on for the dead, and foes who fall as the party runs are beaten all the same."""
    if now.fight.rolled:
        return ""
    if not any(one.able and one.side == Side.PARTY and not one.monster for one in now.fighters.values()):
        return Ending.LOST
    if Side.FOES in now.beaten:
        return Ending.WON
    return Ending.FLED if now.beaten or fought >= fight_orders.MOST_UNWATCHED else ""


def _waits(act: ActionContext, now: Melee) -> bool:
    if now.fight.rolled:
        return any(row.offer for row in _players(act, now))
    return not all(now.is_ready(row.pk) for row in _players(act, now)) or bool(
        roll.awaited_answers(act.seat, now)
    )


def _roll(act: ActionContext, now: Melee) -> Melee:
    """A charm is offered only to those whose side stands to be hurt."""
    foes.declare_for(
        act, now, [row for row in now.standing_rows if not has_a_player(act.seat, row.character)]
    )
    played = roll.roll_unstored(act, now.fight)
    hurt = {share.fighter.side for share in played.shares.values() if share.loss.value}
    for row in played.combatants.values():
        row.offer = row.offer and row.side in hurt and has_a_player(act.seat, row.character)
    if any(row.offer for row in played.combatants.values()):
        roll.store_roll(played)
        tell_totals(act, played, f"Round {now.fight.round} is rolled")
        tell_rolls(act, played, played.rolls)
    return played


def _apply(act: ActionContext, played: Melee) -> Melee:
    fight = played.fight
    for row in played.combatants.values():
        row.offer = False
    _remember(fight, played)
    start = len(act.event.lines)
    tnt_missiles.tell_who_shoots(act, played)
    apply_rolled(act, played)
    now = melee(act.seat, fight)
    changes = [
        foes.regenerate(act, now),
        foes.turn_the_enslaved(act, now),
        tnt_missiles.keep_hold(now),
    ]
    now = melee(act.seat, fight) if any(changes) else now
    return melee(act.seat, fight) if _stay_for_the_win(act, played, now, start) else now


def _stay_for_the_win(act: ActionContext, played: Melee, now: Melee, start: int) -> bool:
    """Those who run still strike. It says whether any had nothing left to run from."""
    gone = [now.combatants[pk] for each in played.rounds.values() for pk in each.leaving]
    staying = [row for row in gone if row.side == Side.PARTY and row.left in _RUNNING]
    if Side.FOES not in now.beaten or not staying:
        return False
    ids = {row.character_id for row in staying}
    act.event.lines[start:] = [
        line
        for line in act.event.lines[start:]
        if not (line["data"].get("leaves") in _RUNNING and ids & {*line["about"]})
    ]
    for row in staying:
        row.left = ""
        row.save()
    if able := [row.character for row in staying if now.fighters[row.pk].able]:
        fight_orders.tell_too_late_to_run(act, able)
    return True


def last_round(played: Melee) -> dict[str, object]:
    """Only what every player may know."""
    rolls = [(played.combatants[pk].character, each) for pk, each in played.rolls.items()]
    return {
        "round": played.fight.round,
        **{side.value: total.value for side, total in played.outcome.totals.items()},
        "dice": [
            (who.name, store_throws(each.rolled.throws), each.shown.value)
            for who, each in rolls
            if who.shown == Shown.FULL and 0 < len(each.faces) <= _MOST_DICE_SHOWN
        ],
    }


def _remember(fight: Fight, played: Melee) -> None:
    fight.summary = {**fight.summary, "last": last_round(played)}


def _keep_going(act: ActionContext, solo: Solo, played: Melee, now: Melee, fought: int) -> None:
    """Those who fight on are ready again, until something changes."""
    if not solo.ready:
        return
    why = _change(played, now)
    spent = why or fought * len(now.combatants) >= fight_orders.MOST_WORK
    solo.ready = {} if spent else {pk: until for pk, until in solo.ready.items() if until > now.fight.round}
    if why:
        act.say("round", f"Time to think again: {why}.")
    for row in now.standing_rows:
        if str(row.character_id) in solo.ready:
            row.ready = True
            row.save()


def _has_stopped_shooting(was: Fighter, one: Fighter) -> bool:
    return was.declaration.act == CombatAction.SHOOT != one.declaration.act


def _change(played: Melee, now: Melee) -> str:
    if played.standing - now.standing:
        return "someone is out of the fight"
    for row in (row for row in now.standing_rows if row.side == Side.PARTY):
        was, one = played.fighters[row.pk], now.fighters[row.pk]
        health, lost = one.view.health.value, was.view.health.value - one.view.health.value
        if lost > 0 and (2 * health <= one.view.full_health or health <= 2 * lost):
            return f"{row} is badly hurt"
        if out_of_shots(played, row.pk) or _has_stopped_shooting(was, one):
            return f"{row} has nothing left to shoot"
        if row.pk in now.lapses or was.conditions != one.conditions:
            return f"{row} cannot go on as before"
    rounds = played.rounds.values()
    if any(each.holds_made or each.holds_broken for each in rounds):
        return "a hold has changed"
    return "magic is at work" * any(each.spells for each in rounds)
