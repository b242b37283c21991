"""A party never splits, whatever its members roll."""

from dataclasses import replace

import pytest

from adventures.narrator.solos import heroes
from rules.adventures.markdown_file import read_markdown
from tests.adventures.narrator.playing import ALDRIC, choose, fight_it_out, hero, place, roll, solo, started
from tests.adventures.narrator.test_odds_agree import expected

MIGHTY = replace(ALDRIC, name="Ann", attributes=ALDRIC.attributes | {"STR": 400})


def two_places(cue):
    return f"# Two\n## A\n{cue}\n- [[C|Step aside]]\n## B\n## C\n- [[A|Go back]]"


def test_survivors_go_their_own_way_when_most_have_died(player):
    me = started(player.user, two_places("{save STR 200 then go [[B]] else end dead}"), ALDRIC, MIGHTY)
    roll(me)
    assert ([each.name for each in heroes(me.seat)], place(me)) == (["Ann"], "B")


@pytest.mark.parametrize("then", ["harm 5", "end dead"])
def test_what_was_meant_for_the_dead_does_not_fall_on_the_rest(player, then):
    me = started(player.user, two_places(f"{{save STR 200 else harm 99; {then}}}"), MIGHTY, ALDRIC)
    roll(me)
    assert (hero(me).name, hero(me).lost, solo(me).ending) == ("Ann", {}, "")


def test_someone_who_has_just_died_meets_no_condition(player):
    tough = replace(ALDRIC, name="Ann", race="Dwarf", attributes=ALDRIC.attributes | {"CON": 200})
    me = started(player.user, two_places("{harm 99} {if race human then go [[B]]}"), tough, ALDRIC)
    assert place(me) == "A"


def test_a_fight_does_not_let_an_outvoted_branch_move_the_party(player):
    me = started(player.user, two_places("{save STR 200 else fight a rat 2; xp 3; go [[B]]}"), MIGHTY, ALDRIC)
    roll(me)
    fight_it_out(me)
    assert (place(me), hero(me).xp, solo(me).agenda) == ("A", MIGHTY.xp + 3, [])


def test_a_refused_toll_with_no_then_still_bars_the_way(player):
    me = started(player.user, two_places("{pay 5 GP; go [[B]]}"))
    for words in ("Refuse", "Step aside", "Go back"):
        choose(me, words)
    assert (place(me), solo(me).stage) == ("A", "toll")


@pytest.mark.parametrize(("gift", "xp"), [("; xp 7", [7, 0]), ("", [0, 3])])
def test_those_who_are_outvoted_take_only_what_is_personal(player, gift, xp):
    theirs = 'say "It wakes."; set woke; loot 9 GP; xp 3; if not woke then harm 2; fight a rat 2; harm 5'
    cue = f"{{save STR 200 then loot 40 GP{gift} else {theirs}}}"
    me = started(player.user, two_places(cue), MIGHTY, ALDRIC)
    roll(me)
    both = heroes(me.seat)
    assert (solo(me).stage, [each.lost for each in both]) == ("way", [{}, {"CON": 2}])
    assert [each.xp - ALDRIC.xp for each in both] == xp
    assert [each.purse.gold - ALDRIC.gold for each in both] == [2000, 2000]
    assert "It wakes." not in me.reads()


def test_the_odds_keep_an_outvoted_branch_from_its_fight_too(player):
    text = two_places("{save STR 200 then end out else fight a dragon 9000}")
    assert expected(player.user, read_markdown(text), [MIGHTY, ALDRIC])["ends", "out"] > 0.9
