import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.clock import advance
from campaign.models import EventDependency
from characters.gear import actions as gear
from characters.harm import actions as harm, effects, hazards, poison
from characters.models import Effect
from rules import RuleError
from rules.clock import DAY, HOUR, YEAR, parse_span
from rules.dice.rolls import SeededDice
from tests.cast import game_tables


def put(gm, character, lasts=None, **details):
    gm.do(lambda act, who: effects.add_effect(act, Effect(character=who, **details), lasts), character)


def corrupt(gm, character):
    put(gm, character, name="Corruption", attribute="STR", ticks=[12, 6, 3, 1], tick_every=HOUR)


def lost(group, character):
    return group.loaded(character).character.lost


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("2d 3h", 51 * HOUR), ("90 MIN", 5400), ("1.5 hours", 5400), ("3 rounds, 9min20s", 590)],
)
def test_spans_are_read_as_typed(text, seconds):
    assert parse_span(text) == seconds


def test_a_turn_is_ten_minutes():
    assert (parse_span("1 turn"), parse_span("2 Turns and 5 min")) == (600, 1500)


@pytest.mark.parametrize("text", ["", "5", "-1h", "0 min", "1,5 h", "3 moons", "101 years"])
def test_a_bad_span_is_refused(text):
    with pytest.raises(RuleError):
        parse_span(text)


def test_only_a_gm_passes_time_and_sunrise_is_at_six(gm, player):
    assert player.post("pass_time", span="1h").status_code == 403
    assert player.post("pass_night").status_code == 403
    assert "span" in gm.post("pass_time", span="soon").json()["errors"]
    gm.post("pass_night")
    assert gm.seat.now == DAY + 6 * HOUR


def test_an_effect_runs_out_on_the_second_and_undo_brings_it_back(gm, player, borin):
    gm.post("add_effect", who=[borin.pk], name="Wrath", modifiers="combat +16", lasts="10 min")
    gm.post("pass_time", span="3 rounds")
    gm.post("pass_time", span="9 min 20 s")
    assert "10 s left" in player.get("table").text
    gm.post("pass_time", span="10 s")
    assert not Effect.objects.exists()
    gm.undo()
    assert "10 s left" in player.get("sheet", borin).text


def test_part_hours_carry_over_from_the_moment_of_the_wound(group, gm, borin):
    gm.do(advance, 50 * 60)
    gm.do(harm.hurt, borin, 5)
    seen = []
    for _ in range(6):
        gm.do(advance, HOUR // 2)
        seen.append(lost(group, borin)["CON"])
    assert seen == [5, 4, 4, 3, 3, 2]


def test_creatures_recover_but_not_the_slain_or_the_dying(group, gm, borin):
    orc, slain = group.creature(), group.creature("Rat", 5)
    for who, points in ((orc, 5), (slain, 5), (borin, 50)):
        gm.do(harm.hurt, who, points)
    gm.do(advance, 2 * HOUR)
    assert [lost(group, who)["CON"] for who in (orc, slain, borin)] == [3, 5, 50]


def test_ticks_drain_in_order_and_hold_off_recovery(group, gm, borin):
    put(gm, borin, name="Giant strength", modifiers={"STR": 30})
    corrupt(gm, borin)
    seen = []
    for _ in range(5):
        gm.do(advance, HOUR)
        seen.append(lost(group, borin)["STR"])
    assert seen == [12, 18, 21, 22, 21]


@pytest.mark.parametrize("seed", range(8))
def test_one_long_advance_equals_many_short_ones(group, gm, borin, sefa, seed):
    rng, cast = random.Random(seed), [borin, sefa, group.creature(mr=90)]
    for who in cast:
        put(gm, who, rng.randint(1, 6 * HOUR), name="Vigour", modifiers={"CON": rng.randint(5, 40)})
        gm.do(harm.hurt, who, rng.randint(1, 9))
        gm.do(advance, rng.randint(1, 900))
    corrupt(gm, rng.choice(cast))
    gm.do(hazards.ignite, rng.choice(cast))
    gm.do(poison.poison, rng.choice(cast), 1, "DEX")
    steps = [rng.choice([7, 10, 290, 1800, 3600, 5000]) for _ in range(12)]

    def wait(act, seconds, dice):
        act.dice = dice
        advance(act, seconds)

    gm.do(wait, sum(steps), SeededDice(seed))
    at_once = game_tables()
    gm.undo()
    dice = SeededDice(seed)
    for seconds in steps:
        gm.do(wait, seconds, dice)
    assert game_tables() == at_once


def test_a_year_is_no_more_work_than_a_day(group, gm, borin):
    gm.do(harm.hurt, group.creature(mr=50_000), 40_000)
    put(gm, borin, HOUR, name="Light")
    work = []
    for seconds in (DAY, YEAR):
        with CaptureQueriesContext(connection) as queries:
            gm.do(advance, seconds)
        work.append(len(queries))
        gm.undo()
    assert work[0] == work[1]


def test_a_round_leaves_a_wounded_bystander_alone(gm, player, borin):
    gm.do(harm.hurt, borin, 3)
    put(gm, borin, HOUR, name="Light")
    gm.do(advance, 10)
    passing = gm.last_event()
    assert not EventDependency.objects.filter(event=passing, subject__startswith="characters").exists()
    player.do(gear.drop_pack, borin, True)
    gm.undo(passing)
    assert gm.seat.now == 8 * HOUR


def test_a_wound_that_outlives_an_undone_round_does_not_mend_early(group, gm, borin):
    gm.do(advance, 10)
    passing = gm.last_event()
    gm.do(harm.hurt, borin, 3)
    gm.undo(passing)
    gm.do(advance, 60)
    assert lost(group, borin) == {"CON": 3}
    gm.do(advance, HOUR)
    assert lost(group, borin) == {"CON": 2}
