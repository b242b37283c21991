from django.db.models import Q, QuerySet

from campaign.access import Seat, one
from characters.models import Character, OpposedTest, Shown
from characters.pool import pending as pool
from combat.bands import build_of, kind_for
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


def rolled_tests(seat: Seat, conflict: Conflict) -> QuerySet[OpposedTest]:
    """Those since it began in which one of its people took part."""
    people = conflict.contenders.values("character")
    rolled = pool.opposed_rows(seat).filter(settled=True, began__gte=conflict.began)
    return rolled.filter(Q(first__in=people) | Q(second__in=people))


def open_wins(seat: Seat, conflict: Conflict) -> list[OpposedTest]:
    """For GMs: its tests whose loser could be hurt for losing, and has not been."""
    seat.must_be_gm()
    rolled = rolled_tests(seat, conflict).filter(dealt=False)
    return [each for each in rolled.order_by("pk") if each.loser and Health(each.loser.health).can_act]


def band_of(seat: Seat, member: Contender) -> list[Contender]:
    """For GMs: all of its name and build on its side."""
    seat.must_be_gm()
    kind = kind_for(member.character)
    side = contenders(seat).filter(conflict=member.conflict_id, foe=member.foe)
    like = kind, build_of(member.character)
    band = [each for each in side if (kind_for(each.character), build_of(each.character)) == like]
    return band if kind else [member]
