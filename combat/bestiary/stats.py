"""Saved encounters and the bestiary, loaded for a GM. Anyone else is refused before anything is looked up."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.utils.safestring import SafeString

from campaign.access import Seat, one
from characters.faces.drawing import face
from characters.faces.kinds import NONE, kind_of, pictures_of_kinds
from combat.models import Encounter, MonsterGroup
from rules import tnt
from rules.emblems import guess
from rules.explain import Number
from rules.homebrew.amendments import answers_to
from rules.tnt.monsters import Monster, monster_rating


@dataclass(frozen=True)
class MonsterStats:
    """A monster with its numbers worked out."""

    monster: Monster
    view: tnt.CreatureSheet
    rating: Number


def monster_stats(seat: Seat, monster: Monster) -> MonsterStats:
    creature = monster.creature
    return MonsterStats(monster, tnt.work_out(creature, seat.book), monster_rating([(1, creature)]))


def monster(seat: Seat, name: str) -> Monster:
    seat.must_be_gm()
    found = seat.book.monsters.find(name)
    if found is None:
        raise Http404
    return found


def printed(entry: Monster) -> Monster | None:
    return next((each for each in tnt.standard_book().monsters if answers_to(entry, each.name)), None)


def encounters(seat: Seat) -> QuerySet[Encounter]:
    seat.must_be_gm()
    return Encounter.objects.filter(campaign=seat.campaign)


def encounter(seat: Seat, encounter_id: int) -> Encounter:
    return one(encounters(seat), pk=encounter_id)


def group(seat: Seat, group_id: int) -> MonsterGroup:
    seat.must_be_gm()
    return one(MonsterGroup.objects.all(), campaign=seat.campaign, pk=group_id)


def on_side(groups: Iterable[MonsterGroup], side: tnt.Side) -> list[tuple[int, tnt.Creature]]:
    return [(each.count, each.monster.creature) for each in groups if each.side == side]


def rating(groups: Iterable[MonsterGroup]) -> Number:
    return monster_rating(on_side(groups, tnt.Side.FOES))


def faces(seat: Seat) -> Callable[[str, str], SafeString]:
    """Draws a kind of monster by its name, at a size."""
    seat.must_be_gm()
    chosen = pictures_of_kinds(seat)

    def draw(name: str, size: str) -> SafeString:
        portrait, emblem = chosen.get(kind_of(name), NONE)
        return face(seat.campaign.pk, portrait, emblem or guess(name), size)

    return draw
