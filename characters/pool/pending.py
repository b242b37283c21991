"""The tests that wait for a roll, as each person may see and reach them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from campaign.access import Seat, one
from campaign.awaited.waits import Wait, source
from campaign.chat.actions import Secrecy
from characters.access import controls, reads, sees_roll
from characters.lines import because, public_name
from characters.models import OpposedTest, PendingSkillTest
from characters.pool.hands import hand_of
from characters.pool.loaded import LoadedPoolCharacter, load_pool_characters, pool_book
from characters.pool.opposed_tests import approach_in
from characters.pool.skill_tests import skill_test_of
from rules.explain import Number
from rules.pool import odds
from rules.pool.skill_tests import DicePool

AllLoaded = Mapping[int, LoadedPoolCharacter]


@dataclass(frozen=True)
class PendingTest:
    key: str
    id: int
    opposed: bool
    character_id: int
    name: str
    text: str
    chance: float | None
    aim: str
    mine: bool
    blind: bool
    answer: str
    call_off: str


def asked_tests(seat: Seat) -> QuerySet[PendingSkillTest]:
    rows = PendingSkillTest.objects.filter(campaign=seat.campaign, character__dismissed=False)
    return rows.select_related("character__purse")


def opposed_rows(seat: Seat) -> QuerySet[OpposedTest]:
    rows = OpposedTest.objects.filter(campaign=seat.campaign, first__dismissed=False, second__dismissed=False)
    return rows.select_related("first__purse", "second__purse")


def asked_test(seat: Seat, test_id: int) -> PendingSkillTest:
    found = one(asked_tests(seat), pk=test_id)
    if not sees_roll(seat, found.character, found.secrecy, found.scene):
        raise Http404
    return found


def opposed(seat: Seat, opposed_id: int) -> OpposedTest:
    found = one(opposed_rows(seat), pk=opposed_id)
    if not any(sees_roll(seat, each, found.secrecy) for each in found.pair):
        raise Http404
    return found


def calls(seat: Seat) -> list[PendingTest]:
    """The viewer's own come first."""
    asked = [row for row in asked_tests(seat) if sees_roll(seat, row.character, row.secrecy, row.scene)]
    opposed = list(opposed_rows(seat).filter(settled=False))
    people = {row.character for row in asked} | {each for row in opposed for each in row.pair}
    all_loaded = {loaded.character.pk: loaded for loaded in load_pool_characters(seat, people)}
    found = [_asked(seat, row, all_loaded) for row in asked] + [
        _opposed(seat, row, place, all_loaded)
        for row in opposed
        for place in row.unrolled
        if sees_roll(seat, row.pair[place], row.secrecy) and _is_awaited(row, place)
    ]
    return sorted(found, key=lambda call: not call.mine)


def _is_awaited(row: OpposedTest, place: int) -> bool:
    """One of the GM's own rolls by itself when the player opposite does."""
    return bool(row.pair[place].controller_id) or not any(row.pair[at].controller_id for at in row.unrolled)


def _asked(seat: Seat, row: PendingSkillTest, all_loaded: AllLoaded) -> PendingTest:
    test = skill_test_of(row)
    hand = hand_of(all_loaded[row.character_id], test.approach)
    return PendingTest(
        key=f"trial-{row.pk}",
        id=row.pk,
        opposed=False,
        character_id=row.character_id,
        name=row.character.name,
        text=str(test),
        chance=float(odds.chance(hand, test.difficulty, pool_book(seat).house.very_hard)),
        aim="pass",
        mine=controls(seat, row.character),
        blind=row.secrecy == Secrecy.BLIND,
        answer=reverse("answer_test", args=[row.campaign_id, row.pk]),
        call_off=reverse("call_off_test", args=[row.campaign_id, row.pk]),
    )


def _opposed(seat: Seat, row: OpposedTest, place: int, all_loaded: AllLoaded) -> PendingTest:
    character, rival, chance = row.pair[place], row.pair[1 - place], None
    if seat.is_gm or (reads(seat, rival) and row.secrecy == Secrecy.PUBLIC):
        theirs = hand_of(all_loaded[rival.pk], approach_in(row, 1 - place))
        if 1 - place not in row.unrolled:
            theirs = DicePool(Number(), extra=Number.of("Rolled", row.sides[1 - place]["successes"]))
        chance = float(odds.contest(hand_of(all_loaded[character.pk], approach_in(row, place)), theirs).win)
    against = rival.name if seat.is_gm else public_name(rival)
    return PendingTest(
        key=f"bout-{row.pk}-{place}",
        id=row.pk,
        opposed=True,
        character_id=character.pk,
        name=character.name,
        text=f"{approach_in(row, place)} against {against}{because(row.reason)}",
        chance=chance,
        aim="win",
        mine=controls(seat, character),
        blind=row.secrecy == Secrecy.BLIND,
        answer=reverse("answer_opposed_test", args=[row.campaign_id, row.pk, character.pk]),
        call_off=reverse("call_off_opposed_test", args=[row.campaign_id, row.pk]),
    )


@source("characters.pendingskilltest", "characters.opposedtest")
def awaited_tests(seat: Seat) -> Iterator[Wait]:
    for asked in asked_tests(seat):
        secret = asked.secrecy != Secrecy.PUBLIC or bool(asked.scene)
        test = skill_test_of(asked)
        terms = f" of {test.approach} at {test.difficulty}{because(test.reason)}"
        detail = "" if asked.secrecy == Secrecy.BLIND else terms
        yield Wait.on(asked.character, "test", asked.pk, "Roll a test", secret=secret, detail=detail)
    for row in opposed_rows(seat).filter(settled=False):
        secret = row.secrecy != Secrecy.PUBLIC
        for place in (place for place in row.unrolled if _is_awaited(row, place)):
            terms = f" of {approach_in(row, place)}{because(row.reason)}"
            detail = "" if row.secrecy == Secrecy.BLIND else terms
            yield Wait.on(
                row.pair[place], "opposed", row.pk, "Roll an opposed test", secret=secret, detail=detail
            )
