"""No win is lost from the board, and no roll outlives its conflict."""

import pytest

from characters.models import Character, OpposedTest
from characters.pool import opposed_tests
from characters.pool.hands import Approach
from combat.conflicts import actions
from combat.conflicts.board import board
from combat.models import Conflict
from tests.characters.pool.company import ambush, travellers

MIRA_WINS = "6 6 6 6 6 6  1 1 1 1 1"


@pytest.fixture
def group(pool_group):
    return pool_group


@pytest.fixture
def heroes(group):
    return travellers(group)


def test_five_wins_stay_until_the_gm_has_dealt_with_each(group, gm, player, heroes):
    mira, _, *bandits = ambush(group, heroes, "5 Bandit, Body 3, Spear 2")
    for bandit in bandits:
        gm.do(actions.face, mira, bandit, now=True, faces=MIRA_WINS)
    blows = [f"Make Bandit {number} sick, injured or tired" for number in (5, 4, 3, 2, 1)]
    assert [result.blow for result in board(gm.seat).results] == blows
    assert len(board(player.seat).results) == 5

    oldest = OpposedTest.objects.earliest("pk")
    assert player.post("spare_loser", oldest).status_code == 403
    assert [gm.post("spare_loser", oldest).status_code for _ in range(2)] == [200, 422]
    assert [result.blow for result in board(gm.seat).results] == blows[:4]
    assert Character.objects.get(name="Bandit 1").health == "healthy"


@pytest.mark.parametrize("keep", [True, False])
def test_the_end_of_a_conflict_calls_off_its_rolls(group, gm, player, heroes, keep):
    mira, oswin, bandit = ambush(group, heroes)
    gm.do(actions.face, bandit, mira)
    player.do(actions.face, mira, oswin)
    gm.do(actions.end, Conflict.objects.get(), keep)
    assert not OpposedTest.objects.exists()


def test_a_test_from_before_the_conflict_goes_on_waiting(group, gm, heroes):
    earlier = gm.do(
        lambda act, pair: opposed_tests.oppose(act, *((each, Approach("Social")) for each in pair)), [*heroes]
    )
    ambush(group, heroes)
    gm.do(actions.end, Conflict.objects.get())
    assert OpposedTest.objects.get() == earlier


def test_nobody_waits_to_face_someone_who_was_taken_out(group, gm, heroes):
    mira, oswin, bandit = ambush(group, heroes)
    gm.do(actions.face, bandit, mira)
    other = gm.do(actions.face, bandit, oswin)
    gm.do(actions.take_out, mira)
    assert OpposedTest.objects.get() == other
