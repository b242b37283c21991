"""The narrator's side of a dice-pool conflict."""

from collections.abc import Sequence

from adventures.models import Solo
from campaign.engine.context import ActionContext
from combat.conflicts import access, actions as conflicts
from combat.models import Contender
from combat.unapplied import Unapplied
from rules.pool import Health

FIGHT, FLEE = "fight", "flee"


def fight_on(act: ActionContext, solo: Solo) -> bool:
    conflict = access.conflicts(act.seat).first()
    if conflict is None:
        return False
    every = list(conflict.contenders.select_related("character").order_by("pk"))
    heroes, fleeing = _standing(every, foe=False), False
    if heroes and _standing(every, foe=True):
        if any(str(each.character_id) not in solo.ready for each in heroes):
            return True
        fleeing = all(solo.ready[str(each.character_id)] == FLEE for each in heroes)
        solo.ready = {}
        _exchange(act, every, fleeing)
    won = not _standing(every, foe=True)
    if won or fleeing or not _standing(every, foe=False):
        conflicts.end(act, conflict, rolled=Unapplied.DISCARD, won=won)
        return False
    return True


def hurry(act: ActionContext, solo: Solo) -> None:
    waiting = Contender.objects.filter(campaign=act.campaign, foe=False)
    solo.ready = {str(each.character_id): FIGHT for each in waiting} | solo.ready


def _exchange(act: ActionContext, every: Sequence[Contender], fleeing: bool) -> None:
    """Those who run away take their blows, and give none."""
    for turn in range(max(len(_standing(every, foe)) for foe in (False, True))):
        heroes, foes = _standing(every, foe=False), _standing(every, foe=True)
        if heroes and foes:
            test = conflicts.face(act, heroes[turn % len(heroes)], foes[turn % len(foes)], now=True)
            if test.loser:
                (conflicts.spare_loser if fleeing and test.loser.npc else conflicts.hurt_loser)(act, test)


def _standing(every: Sequence[Contender], foe: bool) -> list[Contender]:
    return [each for each in every if each.foe == foe and Health(each.character.health).can_act]
