import json
import random

import pytest
from markdown_it import MarkdownIt

from rules.adventures.chart import doors_with_exits
from rules.adventures.check import findings, secret_exits
from rules.adventures.markdown_file import read_markdown, write_markdown
from rules.adventures.one_page import from_one_page, read_one_page
from rules.adventures.plan_drawing import draw_plan
from rules.adventures.values import Pace
from rules.errors import RuleError
from rules.markdown import passages
from rules.text import decode
from tests.rules.adventures.plans import door, note, rect, salt_cellar, scope, words_on

CELLAR = from_one_page(salt_cellar())
TEXT = json.dumps(salt_cellar())


def changed(**parts):
    return from_one_page(salt_cellar() | parts)


def wordings(place):
    return [way.wording for way in place.parts.exits]


def test_every_rect_but_the_doorways_is_a_place_and_the_one_inside_the_entrance_is_first():
    assert (CELLAR.title, CELLAR.intro) == ("The Salt Cellar", "The miners left in a hurry.")
    assert [place.heading for place in CELLAR.places] == [
        *("3. Pillared gallery", "1. Round hall", "2. Small room"),
        *("4. Small room", "5. Small room", "Corridor 1"),
    ]
    assert (findings(CELLAR, scope(CELLAR)), secret_exits(CELLAR)) == ([], 1)


def test_a_room_is_read_aloud_from_its_shape_and_its_note_is_the_gms():
    rotunda = CELLAR.place("1")
    assert (rotunda.floor.round, rotunda.floor.last) == (True, True)
    assert rotunda.parts.read_aloud == "A round hall, 50 feet across."
    assert [block.text for block in rotunda.parts.blocks if not block.aloud] == ["A sleeping toad."]
    assert CELLAR.place("3").parts.read_aloud == "A gallery, 30 feet by 70. Columns hold up the roof."
    assert CELLAR.place("4").floor.water == ((-4, -7), (-4, -6))


def test_a_corridor_is_bare_unless_it_has_a_note():
    assert CELLAR.place("Corridor 1").is_bare_corridor
    assert not changed(notes=[note("A tripwire.", "7", 6.5, -1.5)]).place("7. Corridor").is_bare_corridor


def test_exits_are_worded_by_wall_and_door_and_those_with_nothing_behind_are_ways_out():
    assert wordings(CELLAR.places[0]) == [
        *("North door, on the left", "North secret door, in the middle", "North portcullis, on the right"),
        *("East passage", "South way out"),
    ]
    assert [way.ending for it in CELLAR.places for way in it.parts.exits if way.ending] == [
        "escaped",
        "descended",
    ]


def test_the_words_of_a_wall_are_the_same_without_its_secret_door():
    data = salt_cellar()
    del data["doors"][3]
    with_it = wordings(from_one_page(data).places[0])
    del data["doors"][2]
    assert [words for words in with_it if "secret" not in words] == wordings(from_one_page(data).places[0])
    assert with_it[0] == "North door"


def test_two_doors_between_the_same_rooms_each_keep_their_own_exit():
    doors = [door(0, 3, 0, 1), door(2, 3, 0, 1, 6)]
    adventure = from_one_page({"rects": [rect(0, 0, 3, 3), rect(0, 4, 3, 3)], "doors": doors})
    for place in adventure.places:
        assert {it.x: way.secret for it, way in doors_with_exits(adventure, place)} == {0: False, 2: True}


def test_doorways_in_a_row_are_one_way_through():
    doors = [door(3, 1, 1, 0), door(4, 1, 1, 0, 6)]
    adventure = from_one_page({"rects": [rect(0, 0, 3, 3), rect(5, 0, 3, 3)], "doors": doors})
    ways = [(way.to, way.secret) for place in adventure.places for way in adventure.exits(place)]
    assert ways == [(2, True), (1, True)]


@pytest.mark.parametrize(
    "words",
    [
        *("{harm 9d6} and {", "- [[1|Leap]]", "> Read me", "## Another place", "```", "~~~", "1. One", "\\"),
        *(
            ":::secret",
            "a ::: b",
            ":secret",
            "%% x",
            "|| x",
            "<!-- x",
            "<b>&amp;</b> *a*",
            "![a](b)",
            "123. x",
        ),
    ],
)
def test_a_note_and_the_story_stay_text(words):
    adventure = changed(story=words, notes=[note(words, "1", 11.5, -1.5)])
    rotunda = adventure.place("1")
    assert (rotunda.parts.cues, passages.find(rotunda.text)) == ((), ())
    assert (wordings(rotunda), rotunda.parts.read_aloud) == (
        ["East stairs down", "West double door"],
        "A round hall, 50 feet across.",
    )
    _, inline, _ = MarkdownIt().parse(rotunda.parts.blocks[1].text)
    assert [(each.type, each.content) for each in inline.children] == [("text", words)]
    again = read_markdown(write_markdown(adventure))
    assert (again.intro, again.pace) == (adventure.intro, Pace())
    assert [it.text for it in again.places] == [it.text for it in adventure.places]


def test_no_note_is_lost_for_a_repeated_ref_or_for_lying_in_the_rock():
    notes = [note("Ladle.", "1", 0, -6), note("Toad.", "1", 11, -2), note("Spoon.", "x", 0, -6)]
    adventure = changed(notes=[*notes, note("Fossil.", "9", 50, 50), note("Stuck.", "8", 8.5, -1.5)])
    assert "Ladle.\n\nSpoon." in adventure.place("1").text
    assert "Toad.\n\nStuck." in adventure.place("8").text
    assert adventure.intro.endswith("Fossil.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_however_an_editor_saved_it(encoding):
    data = salt_cellar() | {"story": "The café’s owner – a dwarf – fled."}
    saved = json.dumps(data, indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", " \r\n") + "\r\n"
    assert read_one_page(decode(saved.encode(encoding)).text) == from_one_page(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT[:-40], "cut short"),
        ("# A title", "not a JSON object"),
        ('{"name": "Aldric"}', 'no "rects"'),
        ('{"rects": 3, "doors": []}', "not a list"),
        ('{"rects": [], "doors": []}', "no rooms"),
        ('{"a":' + "[" * 200_000, "nested too deeply"),
        (TEXT.replace('"w": 7', '"w": 1e9'), 'entry 2 of "rects", "w" must be a number from 1 to 1,000'),
        (TEXT.replace('"w": 7', '"w": NaN'), "must be a number"),
        (TEXT.replace('"w": 7', '"w": 6.5'), "whole number"),
        (TEXT.replace('"w": 7', '"w": 8'), "inside a room"),
        (TEXT.replace('"type": 5', '"type": 12'), '"type" must be a number from 0 to 9'),
        (TEXT.replace('"x": 1, "y": 0', '"x": 1, "y": 1'), "north, south, east or west"),
        (json.dumps({"rects": [rect(3 * at, 0, 2, 2) for at in range(2001)], "doors": []}), "2,000 places"),
    ],
    ids=lambda value: value[:20],
)
def test_a_cut_foreign_or_absurd_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        read_one_page(text)


def test_the_largest_rooms_are_read_and_drawn_like_any_others():
    rects = [rect(1001 * (at % 30), 1001 * (at // 30), 1000, 1000) for at in range(600)]
    adventure = from_one_page({"rects": rects, "doors": []})
    assert len(words_on(draw_plan(adventure, None))) == 600


def test_a_damaged_file_is_refused_or_else_gives_an_adventure_with_no_broken_link():
    chance, read = random.Random(16), 0
    odd = [
        None,
        True,
        -1,
        0,
        1,
        2,
        6,
        2.5,
        10**30,
        float("inf"),
        "",
        "{go [[",
        "\ud800\0",
        [],
        [1],
        {},
        {"x": 1},
    ]
    for _ in range(600):
        data = holder = salt_cellar()
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], dict | list) or chance.random() < 0.15:
                break
            holder = holder[key]
        holder[key] = chance.choice(odd)
        try:
            adventure = read_one_page(json.dumps(data))
        except RuleError:
            continue
        read += 1
        assert {each.kind for each in findings(adventure, scope(adventure))} <= {"unreachable", "stuck"}
        assert words_on(draw_plan(adventure, None))
        assert len(read_markdown(write_markdown(adventure).encode().decode()).places) == len(adventure.places)
    assert 100 < read < 500
