from dataclasses import replace

import pytest

from rules.adventures.renaming import relinked
from rules.adventures.values import Adventure, Place, TableText


def renamed(text, heading="2. Pool"):
    places = (Place(1, "1. Gate", text), Place(2, "2. Well"), Place(3, "3. Den"))
    before = Adventure("", text, places, (TableText("Falls", text),))
    after = relinked(before, replace(before, places=(places[0], Place(2, heading), places[2])))
    assert after.intro == after.tables[0].text == after.places[0].text
    return after.intro


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("- [[Well|Down]] {secret}", "- [[Pool|Down]] {secret}"),
        ("See [[the well]] and [[2. Well]].", "See [[Pool]] and [[Pool]]."),
        (r"| [[Well\|it]] |", r"| [[Pool\|it]] |"),
        ("{go Well}", "{go [[Pool]]}"),
        ("{again GO: [[Well|down]]}", "{again GO: [[Pool|down]]}"),
        (
            "{save DEX then go Well else xp 1; go\nWell }",
            "{save DEX then go [[Pool]] else xp 1; go\n[[Pool]] }",
        ),
    ],
)
def test_links_follow_the_new_name(text, wanted):
    assert renamed(text) == wanted


@pytest.mark.parametrize("lead", ["- ", "1. ", "> {xp 1} You see the "])
def test_players_go_on_reading_the_old_words(lead):
    assert renamed(f"{lead}[[Well]]", "Mimic") == f"{lead}[[Mimic|Well]]"


@pytest.mark.parametrize(
    "text",
    [
        "[[2]] [[Den]] [[Nowhere]] {go Den}",
        "If things go well; they rest.",
        "{reveal [[Well]]} {table [[Well]]} {fight [[Well]]} {set go well}",
    ],
)
def test_what_does_not_need_the_old_name_is_left_alone(text):
    assert renamed(text) == text


def test_a_name_that_two_now_share_gives_way_to_their_keys():
    assert renamed("[[Well]] [[Den]]", "2. Den") == "[[2]] [[3]]"
