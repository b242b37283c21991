"""The biggest fights keep each turn under the lock short, and their log entries small."""

import json
import re
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Event
from combat.fights.actions import add_foes, start_fight
from combat.models import Fight
from combat.rounds import runs
from rules.tnt.combat import Side
from rules.tnt.combat.bulk import BulkDice
from tests.cast import game_tables
from tests.combat.field import now, presses, row, total, who
from tests.combat.scene import drawn

BOSS = "10000/10000"


def bosses(gm, aldric, count):
    """Evenly matched, so that nobody falls for a long time."""
    fight = gm.do(start_fight, [aldric], f"{count} titans {BOSS}" if count > 1 else f"Titan {BOSS}")
    gm.do(add_foes, fight, f"{count} giants {BOSS}" if count > 1 else f"Giant {BOSS}", side=Side.PARTY)
    gm.post("take_out", fight, aldric)
    return fight


@pytest.fixture
def duel(gm, aldric):
    return bosses(gm, aldric, 1)


def size(event):
    return len(json.dumps([event.lines, event.images]))


def since(event):
    return list(Event.objects.filter(number__gt=event.number).order_by("number"))


def test_bulk_dice_are_fair_and_the_same_singly_as_at_once():
    faces, singly = BulkDice(7).pour(600_000), BulkDice(7)
    counts = Counter(faces)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 100_000) ** 2 / 100_000 for count in counts.values()) < 20.5  # Chi-square, p = 0.001
    assert [singly.roll(6) for _ in range(300)] == list(faces[:300])
    assert BulkDice(8).pour(300) != faces[:300]


def test_a_thousand_dice_are_explained_by_a_tally_that_adds_up(gm, duel):
    presses(gm, "roll_round")
    event = gm.last_event()
    line = next(each for each in event.lines if each["text"] == "Titan: 1000d+5000")
    tally = [(int(count), int(face)) for count, face in re.findall(r"(\d+)×(\d)", line["working"][0])]
    assert sum(count for count, _ in tally) == 1000
    assert sum(count * face for count, face in tally) + 5000 == line["total"] == total(gm, "Titan")
    assert line["working"][0].removeprefix("The dice: ") in drawn(gm)
    assert size(event) < 2_000


def test_big_throws_are_kept_through_redo_and_with_the_undone_dice_but_not_a_reroll(gm, duel):
    def tallies():
        return [now(gm).rolls[row(name).pk].tally for name in ("Titan", "Giant")]

    presses(gm, "roll_round")
    first = tallies()
    gm.undo()
    gm.undo()
    assert tallies() == first
    gm.undo()
    presses(gm, "roll_round", keep_dice="1")
    assert tallies() == first
    presses(gm, "reroll", characters=[who("Titan").pk])
    assert [new == old for new, old in zip(tallies(), first, strict=True)] == [False, True]
    presses(gm, "apply_round")
    presses(gm, "roll_round")
    assert tallies()[1] != first[1]


def test_real_dice_count_for_a_big_throw_too(gm, duel):
    gm.post("fight_dice", duel, who("Titan"), faces="2 " + "1 " * 999)
    assert gm.last_event().lines[0]["working"][0] == "The dice: 999×1, 1×2"
    presses(gm, "roll_round", faces="3 " + "1 " * 999)
    assert (total(gm, "Titan"), total(gm, "Giant")) == (6001, 6002)


def test_a_big_monster_that_comes_after_the_roll_is_applied_as_previewed(gm, duel):
    presses(gm, "roll_round")
    gm.do(add_foes, duel, "Dragon 5000")
    previewed = total(gm, "Dragon")
    presses(gm, "apply_round")
    assert [each["total"] for each in gm.last_event().lines if each["text"][:7] == "Dragon:"] == [previewed]


def test_a_long_run_is_fought_in_steps_and_undone_as_one_move(gm, duel):
    before, start = game_tables(), gm.last_event()
    presses(gm, "run_rounds", rounds=20, key="once")
    after = game_tables()
    assert [event.lines[0]["text"] for event in since(start)] == [
        "17 rounds fought in one go.",
        "3 more rounds fought, which makes 20.",
    ]
    assert gm.post("run_rounds", duel, 1, rounds=20, key="once").status_code == 200
    assert Fight.objects.get().round == 21
    gm.undo()
    assert game_tables() == before
    assert "Roll with the undone dice" in drawn(gm)
    gm.undo()
    assert game_tables() == after


def test_a_run_ends_if_someone_takes_the_fight_over_between_its_steps(gm, duel):
    def first_step(act, fight):
        runs.run_rounds(act, fight, 20)
        rest, act.then = act.then, None
        return rest

    rest = gm.do(first_step, duel)
    presses(gm, "roll_round")
    before = game_tables()
    gm.do(rest)
    assert game_tables() == before


def test_declaring_for_many_reads_the_fight_once(gm, aldric):
    fight = gm.do(start_fight, [aldric], "30 orcs 20")
    everyone = list(fight.combatants.values_list("character", flat=True))
    with CaptureQueriesContext(connection) as made:
        gm.post("declare_for_many", fight, act="fight", ways=["defend"], characters=everyone)
    assert row("Orc 30").declaration == {"defend": True}
    assert sum(query["sql"].startswith("SELECT") for query in made) < 20


@pytest.mark.slow
def test_the_biggest_fight_runs_a_round_to_a_step(gm, aldric):
    bosses(gm, aldric, 98)
    before, start = game_tables(), gm.last_event()
    presses(gm, "run_rounds", rounds=100)
    steps = since(start)
    assert len(steps) == Fight.objects.get().round - 1 == 11
    assert max(map(size, steps)) < 200_000
    assert sum(len(step.images) for step in steps) < 2_000
    gm.undo()
    assert game_tables() == before
