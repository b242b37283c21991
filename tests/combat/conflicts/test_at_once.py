"""Two conflicts, side by side."""

import pytest

from campaign.awaited.waits import every_wait
from campaign.engine.refusal import Refusal
from combat.conflicts import actions
from combat.conflicts.board import board
from combat.models import Conflict, Contender
from tests.adventures.delving import accepted, refusal, table
from tests.characters.pool.company import ambush, travellers
from tests.combat.conflicts.test_results import MIRA_WINS
from tests.delvekeep.api.calling import Caller


@pytest.fixture
def group(pool_group):
    return pool_group


@pytest.fixture
def places(group):
    """Oswin and a wolf, and then Mira and a bandit."""
    mira, oswin = travellers(group)
    ambush(group, [oswin], "Wolf, Body 3")
    return ambush(group, [mira])


def test_each_has_its_own_board_results_and_wait(gm, player, friend, places):
    _, wolf, mira, bandit = places
    assert "Wolf is in another conflict" in refusal(player.post("face", mira, rival=wolf.pk))
    gm.do(actions.face, mira, bandit, now=True, faces=MIRA_WINS)
    assert [board(each.seat).sides["The opposition"][0].name for each in (player, friend)] == [
        "Bandit",
        "Wolf",
    ]
    assert [len(board(each.seat).results) for each in (player, friend)] == [1, 0]
    (wait,) = every_wait(gm.seat.campaign)
    assert (wait.what, wait.name) == ("blow", mira.character.name)
    assert "Needs you" in table(gm) and "Make Bandit" not in table(gm)
    assert "Make Bandit" in gm.client.get(wait.url).text
    fighters = Caller(gm).get(f"/fights/{wolf.conflict_id}").json()["melees"][0]["fighters"]
    assert [each["name"] for each in fighters][1:] == ["Wolf"]
    accepted(gm.post("end_conflict", wolf.conflict))
    assert list(Contender.objects.all()) == [mira, bandit]


def test_nobody_is_in_two_by_joining_or_by_undoing(gm, places):
    oswin, other = places[0], Conflict.objects.last()
    assert 'name="who"' not in gm.get("begin_conflict").text
    assert "in another conflict" in refusal(
        gm.post("begin_conflict", who=[oswin.character_id], shown="named")
    )
    gm.do(actions.take_out, oswin)
    leaving = gm.last_event()
    gm.do(actions.bring_in, other, [oswin.character])
    with pytest.raises(Refusal, match="in the way"):
        gm.undo(leaving)
