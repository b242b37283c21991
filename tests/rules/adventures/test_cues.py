import random

import pytest

from rules import pool, tnt
from rules.adventures.conditions import is_called, read_condition
from rules.adventures.cue_check import Scope, problem_of
from rules.adventures.cue_values import read_goods
from rules.adventures.cues import WORDS, Step, find_cues, in_words, read_steps, without_cues
from rules.adventures.markdown_file import read_markdown
from rules.money import parse_money
from rules.pool import cues as pool_cues
from rules.tnt import cues as tnt_cues

ADVENTURE = read_markdown("## Pit\n## Ledge\n## Table: Wanderers\nA rat")


def has(kind, name):
    return (kind, name) in (("encounter", "Saved encounter"), ("page", "Page"))


TNT = Scope(tnt_cues.DIALECT, tnt.standard_book(), has, ADVENTURE)
POOL = Scope(pool_cues.DIALECT, pool.standard_book(), has, ADVENTURE)


def problem(text, scope=TNT):
    [cue] = find_cues(text)
    return problem_of(cue, scope)


@pytest.mark.parametrize(
    "text",
    [
        *("{roll 2d6+3}", "{save DEX 10}", "{save LUCK difficult}", "{SAVE luck Very Difficult}"),
        *("{harm 2d6}", "{harm 1d6 STR}", "{harm 3d6 less armour}", "{heal 5}", "{harm 2d6 damage}"),
        *("{fight 2d6 goblins 12 and an ogre 60}", "{fight [[Saved encounter]]}", "{fight [[Ghoul]]}"),
        *("{loot 3d6x10 GP, 2 torches}", "{pay 5 GP}", "{lose rope}", "{xp 50}", "{time 10 minutes}"),
        *("{table Wanderers}", "{reveal [[Page]]}", "{set lever}", "{unset lever}", "{go [[Pit]]}"),
        "{end escaped}",
        "{save DEX 10 then go [[Ledge]] else harm 2d6; go [[Pit]]}",
        "{again harm 1d6}",
        "{if not lever then set lever}",
        "{if has rope and gold 5 or race dwarf then go [[Pit]] else end lost}",
        "{if class wizard then xp 5}",
        "{save DEX 10\n> else harm 2d6}",
        "{harm\u00a0２d６}",
    ],
)
def test_every_kind_of_cue_can_be_read(text):
    assert problem(text) == ""


@pytest.mark.parametrize(
    "text",
    ["{test Climb hard}", "{test Body + Swim very hard}", "{test Intellect}", "{harm}", "{heal 2}", "{xp 1}"],
)
def test_the_dice_pool_game_has_its_own(text):
    assert problem(text, POOL) == ""


@pytest.mark.parametrize(
    ("text", "scope", "cause"),
    [
        ("{sav DEX 10}", TNT, 'Did you mean "save"'),
        ("{save DEZ 10}", TNT, "no attribute called"),
        ("{save DEX tricky}", TNT, "is not a target"),
        ("{harm}", TNT, "Say how much"),
        ("{harm lots}", TNT, "not a number or dice"),
        ("{harm 2d6", TNT, "closing brace"),
        ("{harm 2d6 else xp 5}", TNT, "nothing to belong to"),
        ("{save DEX 10 else}", TNT, "A step is missing"),
        ("{go [[Attic]]}", TNT, "no place called"),
        ("{table Weather}", TNT, "no table called"),
        ("{fight [[Nobody]]}", TNT, "no saved encounter"),
        ("{fight 9000 rats 4}", TNT, "at most"),
        ("{loot 2 torchs and a rop}", TNT, 'Did you mean "Rope"'),
        ("{if lever}", TNT, "Say what follows"),
        ("{if race gnome then xp 1}", TNT, "no race called"),
        ("{secret}", TNT, "after an exit"),
        ("{time soon}", TNT, "with their units"),
        ("{test Climb hard}", TNT, "saves, not tests"),
        ("{save DEX 10}", POOL, "tests, not saves"),
        ("{harm 2d6}", POOL, "steps of health"),
        ("{xp 50}", POOL, "skill points"),
        ("{if class wizard then xp 1}", POOL, "has a class"),
        ("{" + "set a; " * 40 + "}", TNT, "up to 30 steps"),
        ("{set " + "a" * 2000 + "}", TNT, "up to 1,000 characters"),
    ],
)
def test_one_that_cannot_be_read_names_the_cause(text, scope, cause):
    assert cause in problem(text, scope)


def test_a_branch_runs_to_the_end_or_to_an_else():
    [save] = read_steps("save DEX 10 then go [[Then; else]] else harm 2d6; go [[Pit]]")
    assert save.then == (Step("go", "[[Then; else]]"),)
    assert save.otherwise == (Step("harm", "2d6"), Step("go", "[[Pit]]"))


def test_in_a_page_only_braces_that_open_with_a_cues_word_are_cues():
    text = r"{x: 1} {settings} \{xp 5} `{xp 6}` {XP 7}" + "\n```\n{xp 8}\n```"
    assert [cue.text for cue in find_cues(text, every_brace=False)] == ["XP 7"]
    assert "XP 7" not in without_cues(text, every_brace=False)


def test_a_key_outlasts_edits_round_it_and_tells_twins_apart():
    first, second = find_cues("{xp 5} {xp 5}")
    assert first.key != second.key
    assert find_cues("New words. {harm 1} {XP  5}")[1].key == first.key


def test_loot_is_money_and_things():
    goods = read_goods("1,200 GP and 1d3 torches, a ruby, worth 50 GP, Flint and Tinder, 2d6 gp", parse_money)
    assert (goods.money.fixed, goods.money.most) == (1200_00, 1212_00)
    items = [tnt_cues.item_of(thing, 2 if thing.name == "torches" else 1, TNT.book) for thing in goods.things]
    assert [(each.item, each.quantity, each.worth) for each in items] == [
        ("Torch", 2, 0),
        ("Ruby", 1, 50_00),
        ("Flint and Tinder", 1, 0),
    ]


def test_a_condition_joins_with_and_before_or():
    condition = read_condition("has flint and tinder and not lever or gold 5")
    assert condition.holds(lambda about, what: what == "flint and tinder")
    assert not condition.holds(lambda about, what: about != "gold")
    assert condition.holds(lambda about, what: about == "gold")


def test_a_thing_answers_to_whole_words_of_its_name():
    assert is_called("Silver Key", "a key")
    assert not is_called("Monkey", "key")
    assert not is_called("Silver Key", "iron key")


def test_any_jumble_is_read_or_marked_and_what_is_read_can_be_written_back():
    chance, read = random.Random(16), 0
    bits = [*WORDS, "then", "else", ";", "2d6", "DEX", "10", "[[Pit]]", "[[", '"', "5 GP", "not", "has", ","]
    bits += ["and", "or", "gold", "orcs 20", "(", "0", "-1", "9" * 30, "\n", "é", "{", "}", "worth", "hard"]
    for _ in range(4000):
        text = "{" + " ".join([chance.choice(WORDS), *chance.choices(bits, k=chance.randrange(7))]) + "}"
        for cue in find_cues(text):
            read += not problem_of(cue, chance.choice([TNT, POOL]))
            assert cue.problem or read_steps(in_words(cue.steps)) == cue.steps
    assert read > 100
