from dataclasses import replace

import pytest

from rules.adventures.generator import draw_dungeon
from rules.adventures.odds import Trial, odds_of, tally
from rules.errors import RuleError
from tests.rules.adventures.odds.trials import about, ending, hero, odds, trial_of

FORK = """
- [[Pit]]
- [[Cell]]
- [[end:left]]
- [[end:found]] {secret}
- [[end:opened]] {if lever}
- [[Nowhere]]
## Pit
{end Dead}
## Cell
"""
CIRCLE = "- [[Hall]]\n## Hall\n- [[Start]]"


def test_each_open_exit_is_as_likely_as_another():
    found = odds(FORK)
    assert found.endings == {
        "left": about(1 / 3),
        "dead": about(1 / 3),
        "stuck": about(1 / 3),
        "unfinished": 0,
    }
    assert (found.deaths, found.stuck) == ({2: found.endings["dead"]}, {3: found.endings["stuck"]})
    assert found.visits == {1: 1, **found.deaths, **found.stuck}
    assert (found.got_out, found.moves) == ((("Ada", found.endings["left"]),), 1)


def test_a_seed_gives_the_same_odds_again_and_progress_rises_to_the_whole():
    trial, told = trial_of(FORK), []
    assert odds_of(trial, 500, 7, progress=told.append) == odds_of(trial, 500, 7) != odds_of(trial, 500, -7)
    assert told == sorted(told) and told[-1] == 1 and 25 <= len(told) <= 51


def test_runs_can_start_from_any_place():
    assert odds_of(trial_of(FORK), 10, 1, start=2).endings["dead"] == 1
    with pytest.raises(RuleError, match="no such place"):
        odds_of(trial_of(FORK), start=9)


def test_a_thousand_moves_are_unfinished():
    found = odds(CIRCLE, runs=3)
    assert (found.endings["unfinished"], found.moves, found.unfinished) == (1, 1000, {1: 1})


def test_long_runs_stop_when_the_work_is_spent(monkeypatch):
    monkeypatch.setattr(tally, "LEAST_WORK", 0)
    monkeypatch.setattr(tally, "WORK_A_RUN", 20)
    found = odds(CIRCLE, runs=1000)
    assert found.cut_short and 1 < found.runs < 100 and found.endings["unfinished"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "{go [[Hall]]}\n## Hall\n{go [[Start]]}",
        "{table Echo}\n## Table: Echo\n1. {table Echo; xp 1}\n2. {xp 1; table Echo}",
    ],
)
def test_a_loop_is_unfinished(text):
    assert ending(text) == "unfinished"


def test_a_loop_with_a_way_out_is_left_and_one_with_none_is_named_by_its_first_place():
    maze = "{again table Maze}\n## Table: Maze\nd20\n1 {end out}\n2-20 {go [[Start]]}"
    assert odds(maze, runs=200).endings["out"] == 1
    assert odds("{go [[C]]}\n## B\n{go [[C]]}\n## C\n{go [[B]]}", runs=2).unfinished == {2: 1}


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("{go [[Hall]]; set seen} {end later}\n## Hall\n{if seen then end seen else end unseen}", "seen"),
        ("{optional end early} {harn 100; end bad} {search then end found} {end plain}", "plain"),
        ("- [[Hall]] {set paid}\n## Hall\n{if paid then end paid}", "paid"),
        ("- [[Hall]] {go [[Pit]]}\n## Hall\n{end hall}\n## Pit\n{end pit}", "pit"),
        ("{set a} {unset A} {set b} {if a or not b then end no} {if not a and b then end yes}", "yes"),
        (
            "{table Fate} {end later}\n## Table: Fate\n1-6 [[Doom]]\n## Table: Doom\n1-6 {end doomed}",
            "doomed",
        ),
        ("{harm 9}\n" + CIRCLE, "unfinished"),
        ("{again harm 4}\n" + CIRCLE, "dead"),
        ("{if back then harm 20}\n- [[Hall]]\n## Hall\n{set back}\n- [[Start]]", "dead"),
        ("{if not x then harm 6; go [[Hall]]}\n## Hall\n{if b then end twice} {set b}\n- [[Start]]", "twice"),
    ],
)
def test_cues_run_as_the_narrator_runs_them(text, word):
    assert ending(text) == word


def test_a_cue_that_cannot_be_done_is_reported():
    (skipped,) = odds("{harm lots} {end out}", runs=5).skipped
    assert (skipped.where, skipped.what) == ("Start", "{harm lots}") and "not a number" in skipped.cause


def test_a_toll_is_paid_between_them_and_only_once():
    toll = "{pay 5 GP then go [[Road]] else end refused}\n"
    toll += "## Road\n{if back then end over} {set back}\n- [[Start]]"
    assert ending(toll, hero(gold=4)) == "refused"
    assert ending(toll, hero(gold=4), hero(gold=1)) == "over"


def test_a_refused_toll_is_asked_again():
    text = """{pay 5 GP then go [[Road]]}
- [[Mine]]
## Mine
{loot 6 GP}
- [[Start]]
## Road
{if gold 2 then end free else end paid}"""
    assert ending(text) == "paid"


def test_a_table_gives_each_row_its_chance():
    table = "{table Luck}\n## Table: Luck\n2d6\n2-6 {end low}\n7 {end seven}\n8-12 Nothing"
    assert odds(table).endings == {
        "low": about(15 / 36),
        "seven": about(6 / 36),
        "stuck": about(15 / 36),
        "dead": 0,
        "unfinished": 0,
    }


def test_wanderers_come_as_checks_fall_due():
    rooms = "".join(f"## {number}\n- [[{number + 1}]]\n" for number in range(1, 8))
    text = rooms + "## 8\n- [[end:out]]\n## Table: Wanderers\n1-6 {end met}"
    assert odds(text).endings["out"] == about((5 / 6) ** 2)
    pace = "Pace: 10 minutes a move, 10 a search; wandering every 10, 2 in 6.\n\n"
    assert odds(pace + text).endings["out"] == about((4 / 6) ** 7)


def test_bare_corridors_are_walked_through_in_one_move():
    drawn, plain = draw_dungeon(8, 1), trial_of("")
    found = odds_of(Trial(drawn, plain.party, plain.scope), 200, 1)
    corridors = {place.number for place in drawn.places if place.is_bare_corridor}
    assert corridors & set(found.visits) and not found.endings["stuck"]
    stepwise = replace(drawn, places=tuple(replace(place, floor=None) for place in drawn.places))
    assert odds_of(Trial(stepwise, plain.party, plain.scope), 200, 1).moves > 1.5 * found.moves
