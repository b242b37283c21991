from dataclasses import replace

import pytest

from rules import pool
from tests.adventures.delving import accepted, refusal
from tests.adventures.games.fighting import fighting, on_the_page, order, shown, told
from tests.adventures.narrator.playing import solo
from tests.cast import Person

WREN = pool.Hero(
    name="Wren",
    attributes={"Body": 3, "Intellect": 3, "Social": 1},
    skills={"Literacy": 4, "Staff": 1, "Spear": 3},
)
FOES = "2 rats, Body 2"


def test_a_hero_starts_with_their_best_fighting_skill_and_cannot_fight_by_reading(player):
    me = fighting(player.user, FOES, WREN)
    assert shown(me).party[0].approach == "Body + Spear"
    assert "fighting skill" in refusal(order(me, "fight", skill="Literacy"))
    stale = on_the_page(me)
    accepted(order(me, "fight", skill="Staff"))
    assert told(me).count("Wren: opposed test of Body + Staff") == 2
    assert "moved on" in refusal(me.post("solo_fight", order="fight", **stale))
    assert "Round 2" in accepted(me.get("solo")).content.decode()


@pytest.mark.slow
def test_one_who_runs_gives_no_blows_and_can_come_back_while_a_friend_fights(player, friend):
    me = fighting(player.user, "2 rats, Body 1", WREN, friends=[(friend.user, replace(WREN, name="Pal"))])
    pal = Person(friend.user, me.campaign)
    first, second = shown(me).foes
    accepted(order(me, "flee"))
    assert shown(me).awaited == ["Pal"]
    accepted(order(pal, "fight", rival=first.id))
    assert f"Wren beats {second.name}" in told(me)
    assert shown(me).foes[1].health == pool.Health.HEALTHY
    assert "Rejoin the fight" in me.get("solo").content.decode()
    accepted(order(me, "rejoin"))
    assert [each.approach for each in shown(me).party] == ["Body + Spear"] * 2


def test_running_away_ends_it(player):
    me = fighting(player.user, FOES, WREN)
    accepted(order(me, "flee"))
    assert solo(me).ending == "fled"


def test_fighting_on_goes_until_someone_falls(player):
    me = fighting(player.user, "rat, Body 1", WREN)
    accepted(order(me, "on"))
    assert solo(me).stage == "way"


@pytest.mark.parametrize(("word", "verdict"), [("on", "Victory."), ("flee", "The party flees.")])
def test_the_last_line_says_who_won(player, word, verdict):
    me = fighting(player.user, "rat, Body 1", WREN)
    accepted(order(me, word))
    assert f"The conflict ends. {verdict}" in told(me)
