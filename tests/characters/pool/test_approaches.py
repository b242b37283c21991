"""Which attribute and which gear a test uses."""

import re

import pytest

from characters.models import Item, PendingSkillTest
from characters.pool import gear
from combat.models import Contender
from rules.pool import Gear, Grade
from tests.characters.pool.company import ambush, travellers

SWIM = {"attribute": "Body", "skill": "Swim", "difficulty": "Average"}


@pytest.fixture
def group(pool_group):
    return pool_group


@pytest.fixture
def heroes(group):
    return travellers(group)


@pytest.fixture
def spear(gm, heroes):
    gm.do(gear.add_gear, heroes[0], Gear("Boar spear", Grade.SUPERIOR, ("Spear",)))
    return Item.objects.get(name="Boar spear")


def as_opened(response, name="attribute"):
    """What a browser sends for a list that nobody has touched."""
    options = re.search(rf'<select name="{name}".*?</select>', response.text, re.DOTALL)[0]
    return (re.search(r'value="([^"]*)" selected', options) or re.search(r'value="([^"]*)"', options))[1]


@pytest.mark.parametrize(
    ("opened_from", "tested"),
    [
        ({}, "Intellect + Tracking"),
        ({"attribute": "Body", "skill": "Stealth"}, "Intellect + Tracking"),
        ({"attribute": "Social"}, "Social + Tracking"),
    ],
)
def test_a_skill_brings_its_own_attribute_unless_another_was_chosen(player, heroes, opened_from, tested):
    attribute = as_opened(player.get("pool_test", heroes[0], **opened_from))
    player.post("pool_test", heroes[0], attribute=attribute, skill="Tracking", difficulty="Average")
    assert f"Mira Fenn: Average test of {tested}, needing 1" in player.reads()


def test_so_it_does_when_asked_for_opposed_or_in_a_conflict(group, gm, heroes):
    attribute = as_opened(gm.get("ask_for_test"))
    gm.post("ask_for_test", who=[heroes[0].pk], attribute=attribute, skill="Tracking", difficulty="Hard")
    assert PendingSkillTest.objects.get().attribute == "Intellect"

    attribute = as_opened(gm.get("opposed_test"), "first_attribute")
    sides = {"first": heroes[0].pk, "second": heroes[1].pk, "second_attribute": "Social"}
    gm.post("opposed_test", first_attribute=attribute, first_skill="Tracking", now=True, **sides)
    assert "Mira Fenn: opposed test of Intellect + Tracking" in gm.reads()

    bandit = ambush(group, heroes)[2]
    attribute = as_opened(gm.get("contender_approach", bandit))
    gm.post("contender_approach", bandit, attribute=attribute, skill="Tracking")
    assert Contender.objects.get(pk=bandit.pk).attribute == "Intellect"


def test_a_spear_does_not_help_a_swimmer(player, heroes, spear):
    shown = player.get("pool_test", heroes[0], preview=1, gear=spear.pk, **SWIM).text
    assert "Boar spear is not for Swim" in shown and "to pass" not in shown
    refused = player.post("pool_test", heroes[0], gear=spear.pk, overrule="Please", **SWIM)
    assert "Boar spear is not for Swim" in refused.json()["errors"]["gear"][0]
    assert player.post("pool_test", heroes[0], gear=spear.pk, **SWIM | {"skill": ""}).status_code == 422
    assert player.post("pool_test", heroes[0], gear=spear.pk, **SWIM | {"skill": "Spear"}).status_code == 200


def test_unless_the_gm_allows_it(gm, heroes, spear):
    assert gm.post("pool_test", heroes[0], gear=spear.pk, **SWIM).json()["overridable"]
    gm.post("pool_test", heroes[0], gear=spear.pk, overrule="It floats", **SWIM)
    assert "Boar spear: +3" in gm.last_event().lines[0]["working"][0]
