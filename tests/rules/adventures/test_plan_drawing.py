import random
from dataclasses import replace
from functools import partial

import pytest

from rules.adventures.box_map import draw_boxes
from rules.adventures.chart import doors_with_exits
from rules.adventures.generator import draw_dungeon
from rules.adventures.one_page import from_one_page
from rules.adventures.plan_drawing import draw_plan
from rules.adventures.plan_legend import legend
from rules.adventures.routes import in_plain_sight
from rules.adventures.shapes import DoorKind
from rules.adventures.values import Adventure, Place
from tests.rules.adventures.plans import as_sent, door, rect, salt_cellar, seen_from, words_on

CELLAR = from_one_page(salt_cellar())


def edited(adventure, link, old, new):
    place = adventure.place(link)
    assert old in place.text
    now = replace(place, text=place.text.replace(old, new))
    return replace(adventure, places=tuple(now if each is place else each for each in adventure.places))


def only_what_is_seen(adventure, seen):
    """With other names and numbers, no notes or unseen exits, and one empty place for all the rest."""
    places, numbers = [Place(1, "Elsewhere")], {old: 9000 - old for old in seen}
    for old, ways in seen.items():
        place = adventure.by_number[old]
        lines = [f"- [[{numbers.get(way.to, 'Elsewhere')}|{way.wording}]]" for way in ways]
        kept = (it for it, way in doors_with_exits(adventure, place) if way in ways)
        doors = tuple(replace(it, to=numbers.get(it.to, 1)) for it in kept)
        text = "\n".join([f"> {place.parts.read_aloud}", *lines])
        places.append(
            Place(numbers[old], f"{numbers[old]}. Other", text, replace(place.floor, doors=doors, last=False))
        )
    bare = Adventure("Other", places=tuple(reversed(places)))
    return bare, {number: bare.exits(bare.by_number[number]) for number in numbers.values()}


@pytest.mark.parametrize(
    ("draw", "seeds"), [(draw_plan, 6), (draw_boxes, 6), (partial(draw_plan, on_paper=True), 1)]
)
def test_a_partys_map_is_the_same_to_the_byte_without_all_that_it_has_not_seen(draw, seeds):
    for seed in range(seeds):
        adventure, chance = draw_dungeon(20, seed), random.Random(seed)
        seen, place = {}, adventure.places[0]
        for _ in range(60):
            if place.number not in seen:
                seen[place.number] = [way for way in adventure.exits(place) if not way.secret]
                assert as_sent(draw(adventure, seen)) == as_sent(draw(*only_what_is_seen(adventure, seen)))
            place = adventure.by_number[chance.choice([way.to for way in seen[place.number] if way.to])]
        assert len(seen) > 3


def test_the_gm_has_keys_and_an_s_and_a_party_has_neither():
    assert sorted(words_on(draw_plan(CELLAR, None))) == ["1", "2", "3", "4", "5", "S"]
    assert words_on(draw_plan(CELLAR, seen_from(CELLAR, "3", "2", secrets=True))) == []


def test_a_secret_door_is_drawn_for_a_party_once_it_is_found():
    doorway = "M0 -80h20v20h-20z"
    assert doorway not in draw_plan(CELLAR, seen_from(CELLAR, "3")).drawing
    assert doorway in draw_plan(CELLAR, seen_from(CELLAR, "3", secrets=True)).drawing


def test_it_is_the_text_and_not_the_kind_of_door_that_makes_it_secret():
    opened = edited(edited(CELLAR, "3", " {secret}", ""), "2", " {secret}", "")
    assert "S" not in words_on(draw_plan(opened, None))
    hidden = edited(CELLAR, "3", "on the left]]", "on the left]] {secret}")
    assert words_on(draw_plan(hidden, None)).count("S") == 2
    assert "M-60 -80h20v20h-20z" in draw_plan(CELLAR, seen_from(CELLAR, "3")).drawing
    assert "M-60 -80h20v20h-20z" not in draw_plan(hidden, seen_from(hidden, "3")).drawing


def test_each_kind_of_door_has_a_sign_of_its_own():
    def drawn(kind):
        data = salt_cellar()
        data["doors"][1] = door(-3, -4, 0, -1, kind)
        return draw_plan(from_one_page(data), None).drawing

    assert len({drawn(kind) for kind in DoorKind}) == len(DoorKind)
    assert dict(legend(for_gm=True)).keys() - dict(legend(for_gm=False)).keys() == {"secret door"}


def test_a_place_with_no_floor_is_a_box_beside_the_plan_once_it_is_reached():
    adventure = replace(CELLAR, places=(*CELLAR.places, Place(9, "<Attic> & co", "> Dust.\n- [[3|Down]]")))
    chart, (left, _, width, _) = draw_plan(adventure, None), draw_plan(CELLAR, None).box
    assert "<Attic> & co" in words_on(chart)
    assert left + width < chart.centres[9][0] < chart.box[0] + chart.box[2]
    assert words_on(draw_plan(adventure, seen_from(adventure, "<Attic> & co"))) == ["Dust."]
    assert draw_plan(adventure, seen_from(adventure, "3")) == draw_plan(CELLAR, seen_from(CELLAR, "3"))


def test_a_plan_for_paper_has_lines_in_place_of_patterns_unless_it_is_vast():
    assert "<pattern" in draw_plan(CELLAR, None).drawing
    assert "<pattern" not in draw_plan(CELLAR, None, on_paper=True).drawing
    vast = from_one_page({"rects": [rect(0, 0, 1000, 1000)], "doors": []})
    assert draw_plan(vast, None, on_paper=True) == draw_plan(vast, None)


def test_three_hundred_places_are_some_tens_of_kilobytes():
    adventure = draw_dungeon(200, 1)
    seen = dict(list(in_plain_sight(adventure).items())[:300])
    assert len(seen) == 300
    assert len(draw_plan(adventure, seen).drawing) < 60_000
