import pytest

from characters.models import Character, OpposedTest
from characters.pool.enrolment import enrol
from characters.pool.health import set_health
from combat.conflicts import actions
from combat.conflicts.board import board
from combat.models import Conflict
from rules.pool import Health
from tests.campaign.deadlines.schedule import done, told, waits
from tests.characters.pool.company import MIRA, OSWIN, ambush, travellers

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
    page = player.get("table").text
    assert "has stopped for the GM" in page and f"contenders/{mira.pk}/ready/" not in page
    done(gm.post("spare_loser", OpposedTest.objects.get()))
    assert f"contenders/{mira.pk}/ready/" in player.get("table").text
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
    assert f"end, because {mira} is sick, injured or tired." in player.reads()[-1]
    assert waits(player) == [("declaration", str(mira))]


def test_story_tells_whose_round_it_was_how_it_went_and_who_fell(schedule, group, gm, player):
    mira, oswin = travellers(group)
    ambush(group, [oswin], "Wolf, Body 3")
    place = ambush(group, [mira], OGRE, shown="hidden")[-2]
    gm.do(set_health, mira, Health.BADLY_INJURED)
    done(gm.post("conflict_round", place.conflict_id, round=1))
    gm.do(actions.hurt_loser, OpposedTest.objects.get())
    story = player.get("story").text
    assert f"A conflict begins: Ambush ({mira})." in story and "Ogre" not in story
    assert f"Round 1 ({mira}): something unseen beats {mira}." in story
    assert f"{mira} is now unconscious" in story
    assert f"Round 1 ({mira}): Ogre beats {mira}." in gm.get("story").text


def test_the_table_opens_on_the_conflict_that_needs_its_player(schedule, group, gm, player):
    mira, oswin = (player.do(enrol, hero) for hero in (MIRA, OSWIN))
    _, wolf = ambush(group, [mira], "Wolf, Body 3")
    ambush(group, [oswin], OGRE)
    done(gm.post("let_fights_run", on="on"))
    gm.do(set_health, wolf.character, Health.UNCONSCIOUS)
    assert [each.name for each in board(player.seat).sides["The opposition"]] == ["Ogre"]


def test_the_gm_readies_one_whose_player_was_removed(schedule, group, gm, player, friend):
    mira, oswin, _ = ambush(group, travellers(group))
    done(gm.post("let_fights_run", on="on"))
    done(gm.post("remove_member", friend.seat.membership))
    done(player.post("contender_ready", mira, round=1))
    page = gm.get("table").text
    assert f"{oswin}: Get ready for round 1.</b>" in page and f'id="ready-{oswin.pk}"' in page
    done(gm.post("contender_ready", oswin, round=1))
    schedule.work()
    assert Conflict.objects.get().round == 2
