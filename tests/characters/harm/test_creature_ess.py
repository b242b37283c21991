"""Creatures spend and recover ESS as characters do."""

from dataclasses import replace

import pytest

from campaign.clock import pass_time
from characters.harm.actions import heal, hurt
from rules import tnt
from rules.clock import HOUR

BOOK = tnt.standard_book()
SHAMAN = tnt.Creature("Shaman", 40)


def standing(creature, book=BOOK):
    view = tnt.work_out(creature, book)
    return view.current("ESS").value, view.state


@pytest.mark.parametrize(
    ("spent", "expected"),
    [(13, (3, "well")), (14, (2, "incapacitated")), (15, (1, "incapacitated")), (16, (0, "dead"))],
)
def test_spent_ess_fells_a_creature_unless_it_is_harmless(spent, expected):
    tired = tnt.hurt(SHAMAN, spent, "ESS")
    assert standing(tired) == expected
    harmless = replace(BOOK, house=replace(BOOK.house, spent_ess_is_harmless=True))
    assert standing(tired, harmless) == (expected[0], "well")


def test_a_wound_lowers_ess_but_never_fells_through_it():
    assert standing(tnt.hurt(tnt.hurt(SHAMAN, 8, "ESS"), 20)) == (6, "well")
    assert standing(tnt.hurt(tnt.hurt(SHAMAN, 13, "ESS"), 39)) == (3, "well")
    assert standing(tnt.hurt(tnt.hurt(SHAMAN, 15, "ESS"), 39)) == (1, "incapacitated")
    assert standing(replace(SHAMAN, damage=39, spent_ess=13)) == (1, "incapacitated")


def test_a_wounded_creature_spends_what_it_has_left():
    assert standing(tnt.hurt(tnt.hurt(SHAMAN, 20), 13, "ESS")) == (1, "incapacitated")


def test_ess_runs_down_and_comes_back_unseen_by_players(group, gm, player):
    shaman = group.creature("Shaman", 40)
    told = player.reads()
    gm.do(hurt, shaman, 8, "ESS", "Magic Missile")
    assert (group.loaded(shaman).spendable_ess, group.loaded(shaman).view.health.value) == (8, 40)
    assert "Shaman loses 8 ESS (Magic Missile), and has 8 left." in gm.reads()
    assert player.reads() == told
    assert "Spent" in gm.get("sheet", shaman).text

    gm.do(hurt, shaman, 3)
    gm.do(heal, shaman, 1)
    gm.do(pass_time, 3 * HOUR)
    assert group.loaded(shaman).character.lost == {"ESS": 5}
    assert "Shaman recovers 2 MR and 3 ESS." in gm.reads()
    assert not any("ESS" in line for line in player.reads())
