"""Several rounds in one go. A long run is fought in short steps, which make one move."""

from dataclasses import dataclass, replace
from functools import partial

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters.access import pending_rolls
from combat.fights.on_table import whose
from combat.models import Fight
from combat.rounds import consequences, roll
from combat.rounds.apply import apply_rolled
from combat.rounds.lines import tell_rolls, tell_totals
from combat.rounds.melee import Melee, melee

MOST_ROUNDS = 100
# Rounds times combatants in one run, which bounds what undoing it has to write.
MOST_WORK = 2_000
# The same for one step, which bounds the time under the lock. Each round counts `_OVERHEAD` more.
STEP_WORK = 200
_OVERHEAD = 10


@dataclass(frozen=True)
class _Run:
    """It began in round `first`, and ends before round `until`."""

    fight_id: int
    first: int
    until: int
    work: int = 0


@gm_only
def run_rounds(act: ActionContext, fight: Fight, most: int) -> int:
    """Roll and apply until someone falls or leaves, or a choice is needed. Returns this step's rounds."""
    if not 1 <= most <= MOST_ROUNDS:
        raise Refusal(f"Run from 1 to {MOST_ROUNDS} rounds at a time.", "rounds")
    roll.must_be_running(fight)
    run = _Run(fight.pk, fight.round, fight.round + most)
    _step(act, fight, run)
    return fight.round - run.first


def _step(act: ActionContext, fight: Fight, run: _Run) -> None:
    start, why, work, last = fight.round, "", 0, 0
    while not why and fight.round < run.until and work < STEP_WORK:
        last = len(act.event.lines)
        now, why = _fight_round(act, fight, opening=fight.round == run.first)
        work += len(now.combatants) + _OVERHEAD
        run = replace(run, work=run.work + len(now.combatants))
        why = why or "that is the most for a fight this big" * (run.work >= MOST_WORK)
    if not why and fight.round < run.until:
        act.then = partial(_go_on, run=run, number=fight.round, move=act.event.group)
        last = len(act.event.lines)
    _sum_up(act, fight, fight.round - start, fight.round - run.first, why, last)


def _go_on(act: ActionContext, run: _Run, number: int, move: int) -> None:
    """Others have had the lock meanwhile. If they took the fight over, the run is at its end."""
    fight = Fight.objects.filter(pk=run.fight_id, ended=False, paused=False).first()
    if fight and (fight.round, fight.rolled) == (number, False):
        act.join_move(move)
        _step(act, fight, run)


def _fight_round(act: ActionContext, fight: Fight, opening: bool) -> tuple[Melee, str]:
    """The round, and why the run should stop after it, if it should."""
    if fight.rolled:
        now = roll.rolled(act, fight)
        return now, _apply_and_look(act, now)
    now = roll.roll_unstored(act, fight)
    waits = _charm_matters(now)
    # An undo goes back to the opening round, whose dice can then be kept.
    if opening or waits:
        roll.store_roll(now)
    if not waits:
        return now, _apply_and_look(act, now)
    tell_totals(act, now, f"Round {fight.round} is rolled")
    tell_rolls(act, now, now.rolls)
    return now, "a lucky charm could change the next"


def _apply_and_look(act: ActionContext, now: Melee) -> str:
    standing = now.standing
    dry = any(consequences.out_of_shots(now, pk) for pk in standing)
    apply_rolled(act, now)
    after = melee(act.seat, now.fight)
    if standing - after.standing:
        return "someone is out of the fight"
    if dry:
        return "someone has nothing left to shoot"
    if pending_rolls(act.seat).filter(offered_in=act.event.group).exists():
        return "a re-roll is on offer"
    if any(played.spells for played in now.rounds.values()) and roll.awaited_answers(act.seat, now):
        return "a spell waits for consent"
    grips = any(played.holds_made or played.holds_broken for played in now.rounds.values())
    return "a hold has changed" if grips else "a declaration needs a new choice" if after.lapses else ""


def _charm_matters(now: Melee) -> bool:
    hurt = {(now.combatants[pk].melee, s.fighter.side) for pk, s in now.shares.items() if s.loss.value}
    return any(row.offer and (row.melee, row.side) in hurt for row in now.combatants.values())


def _sum_up(act: ActionContext, fight: Fight, fought: int, in_all: int, why: str, last: int) -> None:
    """One line leads, and the lines before `last` fold beneath it. Why it stopped may be about the hidden."""
    story, act.event.lines = act.event.lines, []
    count, noun = fought or "No", "round" if fought == 1 else "rounds"
    if fought == in_all:
        act.say("round", f"{count} {noun} fought in one go{whose(act.seat, fight)}.")
    else:
        act.say("round", f"{count} more {noun} fought{whose(act.seat, fight)}, which makes {in_all}.")
    if why:
        act.say("round", f"It stops because {why}.", to=GMS)
    for line in story[:last]:
        line["folded"] = True
    act.event.lines += story
