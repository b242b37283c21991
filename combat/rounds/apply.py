"""A round of a fight, with the ten seconds that it takes and the saves that its spells call for."""

from django.db.models import QuerySet

from campaign.access import Seat, seated
from campaign.clock import pass_own_time, pass_time
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from characters import access
from characters.models import PendingRoll
from characters.saves import actions as saves
from characters.saves.answers import follow_up
from combat.access import running_fights
from combat.fights import endings
from combat.models import Fight
from combat.rounds import consequences, roll, spells
from combat.rounds.melee import Melee
from combat.unapplied import Unapplied
from magic.casting.actions import follow_cast
from rules.clock import ROUND


def apply_round(act: ActionContext, fight: Fight) -> None:
    """Carry out the preview in every melee, and let its time pass once. Unanswered offers lapse."""
    roll.must_be_running(fight)
    apply_rolled(act, roll.rolled(act, fight))


def end_fight(act: ActionContext, fight: Fight, ending: str = "", rolled: str = "") -> None:
    """`rolled` says what becomes of a round that is rolled and not yet applied."""
    if fight.rolled and rolled == Unapplied.APPLY:
        apply_round(act, fight)
    endings.end_fight(act, fight, ending, discard=rolled == Unapplied.DISCARD)


def apply_rolled(act: ActionContext, now: Melee) -> None:
    present = [row.character_id for row in now.combatants.values() if not row.left]
    left = consequences.carry_out(act, now)
    # Time first: a power that lasts one round is for the round that follows, however late its save is kept.
    times_hurt = [row.character.times_hurt for row, _ in left.spells]
    if _is_alone(act, now.fight):
        pass_time(act, ROUND)
    else:
        pass_own_time(act, ROUND, present)
    _close_offers(act, now)
    if not (left.spells or left.blasts):
        return
    unbroken = []
    for (row, declared), count in zip(left.spells, times_hurt, strict=True):
        if row.character.times_hurt > count:
            spells.lose(act, now, row, declared)
        else:
            unbroken.append((row, declared))
    pending = access.pending_rolls(act.seat)
    before = set(pending.values_list("pk", flat=True))
    follow_cast(act, spells.cast_all(act, left.blasts, unbroken))
    while save := pending.filter(faces=[]).exclude(pk__in=before).first():
        follow_up(act, saves.answer(act, save))


def _is_alone(act: ActionContext, fight: Fight) -> bool:
    """While another runs, the clock stands still, so that neither hurries the other or blocks its undo."""
    with untracked_reads():
        return act.campaign.narrated or running_fights(act.seat) == [fight]


def _close_offers(act: ActionContext, now: Melee) -> None:
    """A re-roll that an earlier round offered for a save is not kept waiting past this one."""
    group, people = act.event.group, list(now.characters)
    while stale := _first_offer(act.seat, people, group):
        follow_up(act, saves.keep(act, stale[0]))
    act.join_move(group)


@seated
def _first_offer(seat: Seat, people: list[int], before: int) -> QuerySet[PendingRoll]:
    return access.pending_rolls(seat).filter(character__in=people, offered_in__lt=before).order_by("pk")[:1]
