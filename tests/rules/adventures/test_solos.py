"""The shipped solos keep their size and their odds."""

import math
import re
from dataclasses import replace
from functools import cache

import pytest

from rules import pool, tnt
from rules.adventures.check import findings
from rules.adventures.cue_check import Scope
from rules.adventures.cues import every_step
from rules.adventures.odds import Trial, odds_of
from rules.adventures.shipped import shipped
from rules.dice.rolls import SeededDice
from rules.pool import creation, cues as pool_cues, delving as pool_delving
from rules.tnt import cues, delving
from rules.tnt.travelling_light import light_hero

TUESDAY, FIRE = shipped("you-died-on-tuesday"), shipped("the-borrowed-fire")
BOOK, POOL_BOOK = tnt.standard_book(), pool.standard_book()
HARDEST = [(TUESDAY, "owed a favour"), (FIRE, "brought her home")]
# Words from the exits that look dangerous, or that the text warns against.
RASH = {
    TUESDAY.title: "turnstile|picture|coffin|chimney|Palm|appointment|Find a seat|past the blade|Rummage|"
    "scruff|look inside|Edge round|tack room|Resist|banister|ladder|candle|mist|lees|Disturb|hoist|desk|Leap",
    FIRE.title: "sledge|weir|Rush|the guide|waterfall|voice|creep towards|Pour out|Draw the iron",
}


@cache
def rolled(calling):
    dice = SeededDice(BOOK.classes.names.index(calling))
    return [light_hero(dice, BOOK, character_class=calling) for _ in range(20)]


def trial_of(adventure, callings=BOOK.classes.names):
    if adventure.title == TUESDAY.title:
        party = delving.Delvers([[hero] for each in callings for hero in rolled(each)], BOOK)
        return Trial(adventure, party, Scope(cues.DIALECT, BOOK, lambda kind, name: False, adventure))
    dice = SeededDice(1)
    party = pool_delving.Delvers([[creation.random_hero(dice, POOL_BOOK, 3)] for _ in range(60)], POOL_BOOK)
    return Trial(adventure, party, Scope(pool_cues.DIALECT, POOL_BOOK, lambda kind, name: False, adventure))


def without_rash_exits(adventure):
    rash = re.compile(rf"(?m)^- \[\[[^|]*\|[^\]]*(?:{RASH[adventure.title]}).*$")
    return replace(
        adventure, places=tuple(replace(it, text=rash.sub("", it.text)) for it in adventure.places)
    )


def highest(dice):
    return sum(math.prod(map(int, term.split("d"))) for term in dice.split("+"))


def endings_of(adventure):
    cues = (cue for place in adventure.places for cue in place.parts.cues)
    return {step.what for cue in cues for step in every_step(cue.steps) if step.word == "end"}


@pytest.mark.parametrize("adventure", [TUESDAY, FIRE])
def test_nothing_is_broken_and_every_passage_suits_a_phone(adventure):
    assert findings(adventure, trial_of(adventure).scope) == []
    lengths = {place.name: len(place.parts.read_aloud.split()) for place in adventure.places}
    assert {name: words for name, words in lengths.items() if not 40 <= words <= 110} == {}


def test_the_long_solo_has_sixty_places_and_a_way_of_its_own_for_every_class():
    conditions = [way.condition for place in TUESDAY.places for way in place.parts.exits if way.condition]
    named = {it.what for each in conditions for it in each.clauses if it.about == "class"}
    assert named == {name.lower() for name in BOOK.classes.names}
    assert len(TUESDAY.places) >= 60


@pytest.mark.parametrize(("adventure", "hardest"), HARDEST)
def test_over_half_of_those_who_choose_at_random_get_out_and_no_place_kills_too_many(adventure, hardest):
    odds = odds_of(trial_of(adventure), 2_000, seed=1)
    assert 0.35 < odds.endings["dead"] < 0.5
    assert odds.endings["stuck"] == odds.endings["unfinished"] == 0
    assert max(odds.deaths.values()) < odds.endings["dead"] / 4
    assert endings_of(adventure) - {hardest} <= {word for word, share in odds.endings.items() if share}
    assert odds.endings.get(hardest, 0) < 0.02


@pytest.mark.parametrize("calling", BOOK.classes.names)
def test_no_class_is_far_behind(calling):
    assert odds_of(trial_of(TUESDAY, [calling]), 240, seed=1).endings["dead"] < 0.65


@pytest.mark.parametrize(("adventure", "hardest"), HARDEST)
def test_those_who_heed_the_warnings_mostly_live_and_can_earn_the_hardest_ending(adventure, hardest):
    endings = odds_of(trial_of(without_rash_exits(adventure)), 1_000, seed=1).endings
    assert endings["dead"] < 0.25 and endings["stuck"] == 0
    assert endings[hardest] > 0


def test_no_early_hazard_takes_the_frailest_new_character_out():
    """CON 7 is out at 2, and a villager after three steps."""
    for adventure, places, most in ((TUESDAY, 19, 4), (FIRE, 20, 2)):
        cues = (cue for place in adventure.places[:places] for cue in place.parts.cues)
        harms = {step.what for cue in cues for step in every_step(cue.steps) if step.word == "harm"}
        assert max(map(highest, harms)) == most
