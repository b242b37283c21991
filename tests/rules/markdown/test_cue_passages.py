import random

import pytest

from rules.adventures.place_text import read_place
from rules.markdown import passages
from rules.markdown.plain_braces import as_typed, escaped, unescaped

BITS = ["{roll 1d6}", "{go ", "{", "}", "{a ", "`", "```", "\n", "\n\n", "\\", " ", "- ", "x", ".", "SET "]
BITS += ["*", "(", ")", "# "]
MARKS = [":::secret ", " :::", "%%", "||", "<!--", "-->", "> [!secret]"]


def texts(bits, seed):
    rng = random.Random(seed)
    return ("".join(rng.choices(bits, k=rng.randint(1, 14))) for _ in range(4000))


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("A pit {save DEX 10} yawns.", "A pit yawns."),
        ("A pit {SAVE DEX 10}.", "A pit."),
        ("- Rope\n- {loot 5 GP}\n- Nails", "- Rope\n- Nails"),
        ("A {save DEX 10\nelse harm 2d6} pit", "A pit"),
        ("A pit {harm 2d6\nA door", "A pit \nA door"),
        ("A {loot 5 GP %% or 6 %%, rope} box", "A box"),
        ("A {loot 50%% gold} box", "A "),
        (":::secret\n```\n:::\nA pit {harm 2d6}", "A pit "),
        ("The {rolling} {hills}", "The {rolling} {hills}"),
        ("Type `{roll 1d6}`", "Type `{roll 1d6}`"),
        ("```\n{roll 1d6}\n```", "```\n{roll 1d6}\n```"),
        ("{a \\{roll 1d6}", "{a \\{roll 1d6}"),
    ],
)
def test_a_cue_is_hidden_and_other_braces_are_text(text, read):
    assert passages.without(text) == read


def test_a_cue_cannot_be_revealed_and_stays_hidden_when_its_passage_is():
    text = "A :::secret pit {harm 2d6} below ::: here"
    opened = passages.opened(text, passages.find(text)[0])
    assert passages.without(opened) == "A pit below here"
    assert [each.revealable for each in passages.find(opened)] == [False]


def test_passages_never_overlap_and_no_brace_uncovers_what_a_marker_hides():
    for text in texts(BITS + MARKS, 1):
        found = passages.find(text)
        ends = [at for each in found for at in (each.start, each.end)]
        assert ends == sorted(ends), text
        for secret in passages.find_marked(text):
            assert any(each.start <= secret.start and secret.end <= each.end for each in found), text


def test_escaped_text_holds_no_cue_reads_the_same_and_comes_back_through_an_editor():
    for text in texts(BITS + MARKS, 2):
        stored = escaped(text)
        assert not any(each.cue for each in passages.find(stored)), text
        assert unescaped(stored) == unescaped(text), text
        assert escaped(as_typed(stored)) == stored, text


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Won **{xp 50}** at last", "Won at last"),
        ("Won _**{xp 50} {loot 5 GP}**_.", "Won."),
        ("A pit ({save DEX 10}) yawns", "A pit yawns"),
        ("**Trap {harm 1d6}** and *{harm 1d6} more*", "**Trap** and *more*"),
        ("*Up* {xp 5} *down*", "*Up* *down*"),
        ("- Rope\n- {xp 5}, {xp 6}\n- Nails", "- Rope\n- Nails"),
        ("Ale\n## {xp 5}\nBeer", "Ale\nBeer"),
        ("Ale\n1. *{xp 5}*\nBeer", "Ale\nBeer"),
    ],
)
def test_a_cue_leaves_no_empty_marks_in_a_page_or_in_what_is_read_aloud(text, read):
    assert passages.without(text) == read
    assert read_place("> " + text.replace("\n", "\n> ")).read_aloud == read
