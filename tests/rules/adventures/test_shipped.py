from collections import Counter
from statistics import fmean

import pytest

from rules import pool, tnt
from rules.adventures.check import findings, secret_exits
from rules.adventures.cue_check import Scope
from rules.adventures.cues import every_step
from rules.adventures.floor_words import WALLS
from rules.adventures.shapes import DoorKind
from rules.adventures.shipped import shipped
from rules.dice.rolls import SeededDice
from rules.pool import cues as pool_cues
from rules.tnt import cues, forecast

BELL, BOOK = shipped("drowned-bell"), tnt.standard_book()


@pytest.mark.parametrize(
    ("name", "dialect", "book"),
    [("drowned-bell", cues.DIALECT, BOOK), ("gannet-light", pool_cues.DIALECT, pool.standard_book())],
)
def test_nothing_is_broken_or_out_of_reach(name, dialect, book):
    adventure = shipped(name)
    assert findings(adventure, Scope(dialect, book, lambda kind, name: False, adventure)) == []
    assert secret_exits(adventure) == 1
    assert adventure.wandering_table
    assert all(place.parts.read_aloud for place in adventure.places)


def test_each_exit_is_a_door_of_the_plan_and_says_which_way_it_lies():
    for place in BELL.places:
        doors = [(it.to, WALLS[it.dx, it.dy], it.kind == DoorKind.SECRET) for it in place.floor.doors]
        exits = [(it.to, it.wording.split(",")[0].lower(), it.secret) for it in BELL.exits(place)]
        assert sorted(doors) == sorted(exits), place


def test_no_two_rooms_overlap():
    floors = [place.floor for place in BELL.places]
    squares = Counter((it.x + x, it.y + y) for it in floors for x in range(it.w) for y in range(it.h))
    assert set(squares.values()) == {1}


def test_four_new_delvers_win_its_lesser_fights_and_need_the_sluice_for_the_boss():
    dice = SeededDice(0)
    parties = [[forecast.Entrant(tnt.random_hero(dice, BOOK)) for _ in range(4)] for _ in range(8)]

    def chances(name):
        steps = (step for cue in BELL.place(name).parts.cues for step in every_step(cue.steps))
        for kinds in (cues.read_foes(step.what, BOOK) for step in steps if step.word == "fight"):
            foes = [forecast.Entrant(kind.creature) for kind in kinds for _ in range(kind.count)]
            yield fmean(forecast.simulate(forecast.match(it, foes, BOOK), 50, 0).win for it in parties)

    lesser = ("Nave", "Eel Market", "Ossuary", "Choir", "Scriptorium")
    assert min(chance for name in lesser for chance in chances(name)) > 0.95
    flooded, drained = chances("Belfry")
    assert 0.2 < flooded < 0.8 and drained > 0.95
