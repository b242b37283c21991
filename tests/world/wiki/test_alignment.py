"""Cues and withheld links follow their words through a player's edit, and the player cannot tell."""

import random

import pytest

from rules.markdown import passages
from tests.adventures.delving import prepared
from tests.world.writing import edit, open_to_edits, text
from world.wiki import redaction
from world.wiki.directory import Directory

MILL = (
    "The old mil is haunted. {save INT 10 else harm 1d6} Stay away.\n\nAsk Bob about it.\n\n"
    "{fight [[The flooded crypt]]}"
)
DEEP = "\n\nSee [[Deep|the deep list]] too."


@pytest.mark.parametrize("body", [MILL, MILL + DEEP, MILL + " {xp 5}", "Bob is in the mil {xp 5}"])
def test_small_edits_leave_cues_and_links_where_they_were(gm, player, body):
    def mended(words):
        return words.replace("mil ", "mill ").replace("Bob", "Rob")

    prepared(gm, "# Barrow\n## Door\n## Table: Deep\n1. Crows\n2. Smoke")
    page = gm.do(open_to_edits, title="Mill", body=body)
    typed = mended(text(player, page) + " ").strip()
    edit(player, page, body=typed, title="The mill")
    assert (text(gm, page), text(player, page)) == (mended(body), typed)
    assert "aside" not in str(gm.reads())


def test_a_cue_is_set_aside_when_its_line_goes_and_a_secret_when_a_line_above_it_changes(gm, player):
    page = gm.do(open_to_edits, title="Mill", body=MILL + "\n\nHe lies. :::secret Twice :::")
    edit(player, page, body="Ask Bob about it.\n\nHe lies.")
    kept, *aside = text(gm, page).split("\n\n:::secret\nSet aside")
    assert kept == "Ask Bob about it.\n\n{fight [[The flooded crypt]]}\n\nHe lies."
    assert ["{save" in aside[0], "Twice" in aside[1]] == [True, True]


def test_whatever_a_player_types_they_read_just_that_and_no_cue_is_lost(player):
    chance, carried = random.Random(1), 0
    bits = ["ale ", "rope", ". ", "\n", "\n\n", "- ", "*", "`", "```\n", "\\", "[[", "]]", *" ()", "# "]
    for _ in range(1500):
        body = "Top\n" + "".join(chance.choices([*bits[:7], "{xp 7}", "{xp 7} ", "word "], k=14)).rstrip()
        before = redaction.read(Directory(player.seat), body)
        at = chance.randint(4, max(len(before.text), 4))
        rest = before.text[3:at] + chance.choice(bits) + before.text[at + chance.randint(0, 3) :]
        typed = f"Tip{rest}".strip()
        after, aside = redaction.merged(before, typed)
        if aside < len(before.withheld):
            carried += 1
            assert passages.without(after).strip() == typed, body
        assert after.count("{xp 7}") == body.count("{xp 7}")
    assert carried > 700
