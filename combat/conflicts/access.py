from django.db.models import QuerySet

from campaign.access import Seat, one
from characters.models import Character, OpposedTest, Shown
from characters.pool import pending as pool
from combat.models import Conflict, Contender
from rules.pool import Health


def conflicts(seat: Seat) -> QuerySet[Conflict]:
    return Conflict.objects.filter(campaign=seat.campaign)


def conflict(seat: Seat, conflict_id: int) -> Conflict:
    return one(conflicts(seat), pk=conflict_id)


def conflict_of(seat: Seat, character: Character) -> Conflict | None:
    """Nobody is in two."""
    return conflicts(seat).filter(contenders__character=character).first()


def contenders(seat: Seat) -> QuerySet[Contender]:
    """Those whose names this person may know."""
    rows = Contender.objects.filter(campaign=seat.campaign, character__dismissed=False)
    rows = rows.select_related("character__purse")
    return rows if seat.is_gm else rows.exclude(character__shown=Shown.HIDDEN)


def contender(seat: Seat, contender_id: int) -> Contender:
    return one(contenders(seat), pk=contender_id)


def open_wins(seat: Seat, conflict: Conflict) -> list[OpposedTest]:
    """For GMs: its tests whose loser could be hurt for losing, and has not been."""
    seat.must_be_gm()
    rolled = pool.opposed_rows(seat).filter(settled=True, dealt=False, began__gte=conflict.began)
    return [each for each in rolled.order_by("pk") if each.loser and Health(each.loser.health).can_act]
