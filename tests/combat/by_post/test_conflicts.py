import pytest

from characters.models import Character, OpposedTest
from characters.pool.health import set_health
from combat.conflicts import actions
from combat.models import Conflict
from rules.pool import Health
from tests.campaign.deadlines.schedule import done, told, waits
from tests.characters.pool.company import ambush, travellers

OGRE = "Ogre, Body 5, Spear 3"


@pytest.fixture
def group(pool_group):
    return pool_group


def test_a_conflict_has_rounds_only_once_it_runs_itself(schedule, group, gm, player, friend):
    mira, oswin, _, second = ambush(group, travellers(group), "2 Bandit, Body 3, Spear 2")
    assert waits(gm) == []
    done(gm.post("pace_conflict", mira.conflict_id, runs_itself="on", limit="campaign", unit=24))
    assert [what for what, _ in waits(gm)] == ["declaration"] * 2
    assert friend.post("contender_ready", mira, round=1).status_code == 403
    assert player.post("contender_ready", mira, round=1, rival=oswin.pk).status_code == 422
    done(player.post("contender_ready", mira, round=1, rival=second.pk))
    done(friend.post("contender_ready", oswin, round=1))
    schedule.work()
    assert OpposedTest.objects.get(first=mira.character).second == second.character
    assert all(test.dealt for test in OpposedTest.objects.all() if test.loser)
    assert player.post("contender_ready", mira, round=1).status_code == 422
    gm.undo()
    schedule.run(hours=100)
    assert (Conflict.objects.get().round, "was undone" in told(gm)) == (1, True)
    done(gm.post("conflict_round", mira.conflict_id, round=1))
    assert Conflict.objects.get().round == 2


def test_one_who_would_fall_is_left_to_the_gm(schedule, group, gm, player):
    mira, _ = ambush(group, travellers(group)[:1], OGRE)
    gm.do(set_health, mira.character, Health.BADLY_INJURED)
    done(gm.post("let_fights_run", on="on"))
    done(gm.post("set_deadline", limit="own", amount=1, unit=1))
    schedule.run(hours=1)
    assert Character.objects.get(pk=mira.character_id).health == Health.BADLY_INJURED
    assert f"because it would leave {mira} unconscious" in told(gm)
    done(gm.post("spare_loser", OpposedTest.objects.get()))
    assert waits(gm) == [("declaration", str(mira))]


def test_orders_keep_someone_ready_until_they_are_hurt(schedule, group, gm, player):
    mira, ogre = ambush(group, travellers(group)[:1], OGRE)
    done(gm.post("obey_orders", on="on"))
    done(player.post("leave_orders", mira.character, fight="on", until="injured", tests="on"))
    gm.do(actions.face, ogre, mira)
    schedule.work()
    done(gm.post("spare_loser", OpposedTest.objects.get(settled=True)))
    done(gm.post("let_fights_run", on="on"))
    schedule.work()
    assert Character.objects.get(pk=mira.character_id).health == Health.INJURED
    assert waits(player) == [("declaration", str(mira))]
