from dataclasses import replace
from functools import cache

import pytest

from benchmarks.peers import icepool_lead
from rules import tnt
from rules.adventures.odds import odds_of
from rules.dice.odds import save_chance
from rules.errors import RuleError
from rules.tnt import Item, Where, forecast
from tests.rules.adventures.odds.trials import RUNS, about, ending, hero, odds, trial_of

BOOK = tnt.standard_book()
SWORD, LEATHER = Item("Short Sword", Where.WIELDED), Item("Hard Leather", Where.WORN)
LEAP = "{save DEX 8 then end over else end short}"


def test_a_save_has_the_chance_that_the_sheet_gives():
    assert odds(LEAP, hero(DEX=14)).endings["over"] == about(save_chance(2, 8))


@pytest.mark.parametrize(
    ("before", "adds"),
    [
        ("{harm 6 DEX}", -3),
        ("{harm 6 DEX} {heal 2 DEX}", -1),
        ("{harm 6 DEX} {time 179 minutes}", -1),
        ("{loot 720 GP}", -3),
        ("{loot 360 GP} {harm 6 STR}", -3),
        ("{loot an idol (weighs 720)}", -3),
        ("{loot an idol (weighs 720)} {lose idol}", 0),
        ("{loot an idol (weighs 1201)}", 0),
        ("{loot 720 GP} {pay 240 GP}", -1),
    ],
)
def test_harm_and_load_change_adds(before, adds):
    assert odds(before + LEAP).endings["over"] == about(save_chance(adds, 8))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("{harm 9}", "stuck"),
        ("{harm 10}", "dead"),
        ("{harm 10 CHA}", "dead"),
        ("{harm 17 less armour}", "stuck"),
        ("{harm 18 less armour}", "dead"),
        ("{lose hard leather} {harm 10 less armour}", "dead"),
        ("{harm 9} {time 1 hour} {harm 1}", "stuck"),
        ("{time 30 minutes} {harm 9} {time 59 minutes} {harm 1}", "dead"),
        ("{harm 2} {heal 9} {harm 10}", "dead"),
        ("{loot 5000 GP} {if gold 1200 then end all} {if gold 800 then end most}", "most"),
    ],
)
def test_two_left_in_any_attribute_is_the_end_of_a_lone_hero(text, word):
    assert ending(text, hero(LEATHER)) == word


def test_rolled_harm_kills_as_often_as_its_dice_say():
    assert odds("{harm 2d6}").endings["dead"] == about(6 / 36)


def test_a_companion_outlives_the_dying_and_the_incapacitated_come_round():
    tough, frail, doomed = hero(CON=14), hero(CON=11, race="Elf"), hero(CON=10, calling="Wizard")
    text = "{harm 10} {if class wizard then end wrong} {time 9 hours} {harm 7} {if race elf then end out}"
    assert [share for _, share in odds(text, tough, frail, doomed, runs=5).got_out] == [1, 1, 0]


def test_the_party_goes_the_way_of_most_and_a_tie_goes_with_those_who_passed():
    sure, clumsy, leap = hero(DEX=200), hero(DEX=3), "{save DEX 100 then end over else end short}"
    assert odds(leap, sure, clumsy).endings["over"] == about(35 / 36)
    assert odds(leap, clumsy, sure).endings["over"] == about(35 / 36)
    assert ending(leap, sure, clumsy, clumsy) == "short"


def test_an_end_in_death_kills_only_those_who_failed():
    found = odds("{save DEX 100 else end dead} {end out}", hero(DEX=3), hero(DEX=200))
    assert [share for _, share in found.got_out] == [0, about(35 / 36)]


def test_a_kit_holds_its_contents_until_they_are_lost_or_eaten():
    packed, has = hero(Item("Adventurer's Kit")), "{if has %s then end has else end lacks}"
    assert ending(has % "rope", packed) == ending("{lose rope}" + has % "chalk", packed) == "has"
    assert ending("{lose 5 pitons}" + has % "piton", packed) == "has"
    assert ending("{lose 6 pitons}" + has % "piton", packed) == "lacks"
    assert ending("{time 1 day}" + has % "provisions", packed) == "lacks"
    assert ending(has % "rope", hero(Item("Rope", Where.STORED))) == "lacks"
    assert ending("{loot a silver key}" + has % "key") == "has"


@cache
def _beats_rat(con, mr):
    """Exactly, for a hero with a short sword and no armour."""
    if con <= 2 or mr <= 0:
        return float(con > 2)
    chances = _leads(mr)
    onward = (odds * _beats_rat(con + min(it, 0), mr - max(it, 0)) for it, odds in chances.items() if it)
    return sum(onward) / (1 - chances[0])


@cache
def _leads(mr):
    lead = icepool_lead([tnt.work_out(hero(SWORD), BOOK)], [tnt.work_out(tnt.Creature("Rat", mr), BOOK)], 2)
    return {value: ways / lead.denominator() for value, ways in lead.items()}


def test_a_fight_is_won_as_often_as_exact_arithmetic_says_and_wounds_count():
    assert odds("{fight a rat 15; end won}", hero(SWORD)).endings["won"] == about(_beats_rat(12, 15))
    assert odds("{harm 7} {fight a rat 15; end won}", hero(SWORD)).endings["won"] == about(_beats_rat(5, 15))


@pytest.mark.parametrize(
    ("mr", "house"), [(22, {}), (18, {"injuries_reduce_adds": True, "monster_criticals": True})]
)
def test_a_fight_of_many_agrees_with_the_forecast(mr, house):
    party = [hero(SWORD, calling="Wizard", STR=20), hero(SWORD, LEATHER, STR=18), hero(SWORD, CON=20)]
    line, book = f"2 orcs {mr} and Murgo 22/30 armour 2", replace(BOOK, house=replace(BOOK.house, **house))
    sides = ([*map(forecast.Entrant, side)] for side in (party, tnt.parse_foes(line, book=book)))
    expected = forecast.simulate(forecast.match(*sides, book), 20_000, 1)
    assert 0.1 < expected.win < 0.9
    assert odds(f"{{fight {line}; end won}}", *party, runs=1500, **house).endings["won"] == about(
        expected.win, 1300
    )


def test_the_number_of_foes_is_rolled_in_each_run():
    assert odds("{fight 1d3-1 dragons 900; end won}", runs=RUNS).endings["won"] == about(1 / 3)


def test_a_fight_that_nobody_can_win_is_unfinished():
    warded = replace(hero(), effects=(tnt.Effect("Ward", (tnt.Modifier("armour", 500),)),))
    assert ending("{fight a golem 10 armour 500; end won}", warded) == "unfinished"


def test_a_party_that_cannot_act_is_refused():
    with pytest.raises(RuleError, match="Nobody in the party can act"):
        odds_of(trial_of("{end out}", replace(hero(), dead=True), hero(CON=2)))
