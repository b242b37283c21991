import random
from dataclasses import replace

import pytest

from rules.adventures.place_text import read_place
from rules.adventures.routes import is_open


def test_players_read_the_quoted_lines_alone():
    parts = read_place(
        "> A hall.\n> It drips. {harm 1d6}\nA lazy line.\n\nNotes.\n\n> By the [[Crypt|far door]]."
    )
    assert parts.read_aloud == "A hall.\nIt drips.\n\nBy the far door."
    assert [block.aloud for block in parts.blocks] == [True, False, True]
    assert read_place("> [!quote]- A sign\n> Keep out.").read_aloud == "A sign\nKeep out."


@pytest.mark.parametrize(
    "text",
    [
        "> Hall. %% MIMIC %%",
        "> Hall.\n\n> [!secret]\n> MIMIC",
        "> Hall.\n\n<!--\n> MIMIC\n-->",
        "> Hall. {fight MIMIC",
        "> Hall. {fight 2\n> MIMIC 20}",
        "> Hall. {MIMIC}",
        "> Hall.\n\n```\n> MIMIC\n```",
        "> Hall. :::secret MIMIC :::",
    ],
)
def test_what_is_hidden_inside_a_quote_stays_hidden(text):
    assert read_place(text).read_aloud == "Hall."


def test_an_exit_is_a_list_item_that_starts_with_a_link():
    parts = read_place(
        "- [[Well|Climb down]] {IF has rope} It is slippery. {save DEX 5}\n* [[Den]]\n  {Secret}\n"
        "1. [[end:fled|Leave]]\n- See [[Well]]\n<!--\n- [[Vault]]\n-->"
    )
    assert [(way.wording, way.secret, bool(way.condition), way.ending) for way in parts.exits] == [
        ("Climb down", False, True, ""),
        ("Den", True, False, ""),
        ("Leave", False, False, "fled"),
        ("Vault", True, False, ""),
    ]
    assert [cue.text for cue in parts.cues] == ["save DEX 5"]
    assert "It is slippery." in parts.blocks[0].text


@pytest.mark.parametrize("mark", ["{secert}", "{secret", "{if}", "{if a} {if b}"])
def test_an_exit_whose_mark_cannot_be_read_is_not_open(mark):
    [way] = read_place(f"- [[Den|Behind the falls]] {mark}").exits
    assert not is_open(replace(way, to=1), [], lambda about, what: True)


def test_no_jumble_breaks_the_reader_or_reads_a_cue_aloud():
    chance = random.Random(16)
    bits = [
        "> ",
        "- ",
        "[[",
        "]]",
        "|",
        "{",
        "}",
        "{xp 77}",
        "{secret}",
        "\n",
        "\n\n",
        "a",
        " ",
        "%%",
        "\ue002",
        "1",
    ]
    for _ in range(3000):
        parts = read_place("".join(chance.choices(bits, k=chance.randrange(25))))
        assert "xp 77" not in parts.read_aloud + "".join(way.wording for way in parts.exits)


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"[[Vault|panel]] {it}"
            for it in ("(secret)", "[secret]", "*(Secret door)*", r"\[hidden\]", "– secret")
        ),
        "[[Vault|panel (secret)]]",
    ],
)
def test_an_exit_is_secret_however_that_is_written(line):
    assert read_place(f"- {line}") == read_place("- [[Vault|panel]] {secret}")


@pytest.mark.parametrize("rest", ["It is no secret.", "(not secret)", "See [[Secret]]", "[secret](/rules/)"])
def test_the_word_secret_in_a_note_leaves_an_exit_open(rest):
    assert not read_place(f"- [[Vault|The secret garden]] {rest}").exits[0].secret
