"""A round of a fight, with the ten seconds that it takes and the saves that its spells call for."""

from django.db.models import QuerySet

from campaign.access import Seat, seated
from campaign.block import Act
from campaign.lines import GMS
from campaign.refusal import Refusal
from characters import access
from characters.actions import saves
from characters.models import PendingRoll
from combat.actions import consequences, deeds, rounds
from combat.actions.round_lines import tell_rolls, tell_totals
from combat.melee import Melee, melee
from combat.models import Fight
from magic.models import Casting, Stage
from rules.clock import ROUND
from table.actions.casting import follow_cast
from table.actions.saves import follow_up
from table.actions.time import pass_time

MOST_ROUNDS = 100
# Rounds times combatants in one run, which bounds the time that it holds the campaign's lock.
MOST_WORK = 2_000


def apply_round(act: Act, fight: Fight) -> None:
    """Carry out the preview in every melee, and move the clock once. Unanswered offers lapse."""
    rounds.must_be_running(fight)
    _apply(act, rounds.rolled(act, fight))


def run_rounds(act: Act, fight: Fight, most: int) -> int:
    """Roll and apply until someone falls or leaves, or a choice is needed. One Event; returns the rounds."""
    act.seat.must_be_gm()
    if not 1 <= most <= MOST_ROUNDS:
        raise Refusal(f"Run from 1 to {MOST_ROUNDS} rounds at a time.", "rounds")
    rounds.must_be_running(fight)
    first, why, work = fight.round, "", 0
    while not why and fight.round - first < most:
        fresh = not fight.rolled
        now = rounds.roll_round(act, fight, quiet=True) if fresh else rounds.rolled(act, fight)
        if fresh and _charm_matters(now):
            tell_totals(act, now, f"Round {fight.round} is rolled")
            tell_rolls(act, now, now.rolls)
            why = "a lucky charm could change the next"
        else:
            work += len(now.combatants)
            why = _apply_and_look(act, now) or ("that is the most for a fight this big" * (work >= MOST_WORK))
    _sum_up(act, fight.round - first, why)
    return fight.round - first


def _apply(act: Act, now: Melee) -> None:
    spells = consequences.carry_out(act, now)
    # Time first: a power that lasts one round is for the round that follows, however late its save is kept.
    pass_time(act, ROUND)
    _close_offers(act, now)
    before = set(_pending(act).values_list("pk", flat=True)) if spells else set()
    for row, deed in spells:
        follow_cast(act, deeds.cast_spell(act, row, deed))
    while spells and (roll := _pending(act).filter(faces=[]).exclude(pk__in=before).first()):
        follow_up(act, saves.answer(act, roll))


def _pending(act: Act) -> QuerySet[PendingRoll]:
    return access.pending_rolls(act.seat)


def _close_offers(act: Act, now: Melee) -> None:
    """A re-roll that an earlier round offered for a save is not kept waiting past this one."""
    group, people = act.event.group, [row.character_id for row in now.combatants.values()]
    while stale := _first_offer(act.seat, people, group):
        follow_up(act, saves.keep(act, stale[0]))
    act.join_move(group)


@seated
def _first_offer(seat: Seat, people: list[int], before: int) -> QuerySet[PendingRoll]:
    return access.pending_rolls(seat).filter(character__in=people, offered_in__lt=before).order_by("pk")[:1]


def _apply_and_look(act: Act, now: Melee) -> str:
    """Why a run should stop here, if it should."""
    standing = now.standing
    dry = any(consequences.out_of_shots(now, pk) for pk in standing)
    _apply(act, now)
    after = melee(act.seat, now.fight)
    if standing - after.standing:
        return "someone is out of the fight"
    if dry:
        return "someone has nothing left to shoot"
    if _pending(act).filter(offered_in=act.event.group).exists():
        return "a re-roll is on offer"
    casters = [now.combatants[pk].character_id for played in now.rounds.values() for pk in played.spells]
    if Casting.objects.filter(caster__in=casters, stage=Stage.OFFERED).exists():
        return "a spell waits for consent"
    grips = any(played.holds_made or played.holds_broken for played in now.rounds.values())
    return "a hold has changed" if grips else ""


def _charm_matters(now: Melee) -> bool:
    hurt = {(now.combatants[pk].melee, s.fighter.side) for pk, s in now.shares.items() if s.loss.value}
    return any(row.offer and (row.melee, row.side) in hurt for row in now.combatants.values())


def _sum_up(act: Act, fought: int, why: str) -> None:
    """One line leads, and the rounds fold away beneath it. Why it stopped may be about the hidden."""
    story, act.event.lines = act.event.lines, []
    act.say("round", f"{fought or 'No'} round{'' if fought == 1 else 's'} fought in one go.")
    if why:
        act.say("round", f"It stops because {why}.", to=GMS)
    last = max((index for index, line in enumerate(story) if line["text"].startswith("Round ")), default=0)
    for line in story[:last]:
        line["folded"] = True
    act.event.lines += story
