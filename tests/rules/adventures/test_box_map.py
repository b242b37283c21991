import random

import pytest

from rules.adventures.box_layout import hint_in
from rules.adventures.box_map import draw_boxes
from rules.adventures.markdown_file import read_markdown
from tests.rules.adventures.plans import seen_from, words_on

MILL = read_markdown("""
## 1. Yard
> A **muddy** [yard](https://example.org). ![A picture](/pictures/3/)
- [[Loft|Climb up]]
- [[Race|Wade west]]
- [[Hoard|A loose stone]] {secret}
## 2. Loft
> Sacks & <b>rats</b> \\< mice, as far as anyone can see in the dusty light.
- [[Yard|Back down]]
## 3. Race
{go [[5]]}
## 4. Hoard
- [[Yard|Out]]
## 5. <Weir>
""")
HEADS = 'fill="#2a2018" stroke="#2a2018"'


def drawn(text):
    return draw_boxes(read_markdown(text), None).drawing


@pytest.mark.parametrize(
    ("wording", "hint"),
    [
        *(("North door, on the left", (0, -1)), ("Go south-west", (-1, 1)), ("Up the EASTERN stair", (1, 0))),
        *(("Downstairs", (0, 1)), ("Bear left", (-1, 0)), ("The beast's supper", None)),
        *(("rıght", None), ("RİGHT", None)),
    ],
)
def test_the_words_of_an_exit_point_the_way(wording, hint):
    assert hint_in(wording) == hint


def test_boxes_lie_where_the_exits_point():
    (x, y), loft, race = (draw_boxes(MILL, None).centres[number] for number in (1, 2, 3))
    assert (loft[0], race[1]) == (x, y)
    assert loft[1] < y
    assert race[0] < x


def test_the_gm_has_headings_and_players_the_first_words_read_aloud():
    assert sorted(words_on(draw_boxes(MILL, None))) == [
        "1. Yard",
        "2. Loft",
        "3. Race",
        "4. Hoard",
        "5. <Weir>",
    ]
    words = words_on(draw_boxes(MILL, seen_from(MILL, "Yard", "Loft", "Race")))
    assert " ".join(words) == "A muddy yard. Sacks & rats < mice, as far as anyone can see…"


def test_a_one_way_exit_has_an_arrow_a_secret_one_dashes_and_a_go_dots():
    assert HEADS in drawn("## A\n- [[B]]\n## B")
    assert HEADS not in drawn("## A\n- [[B]]\n## B\n- [[A]]")
    assert "dasharray" not in drawn("## A\n- [[B]]\n## B")
    assert 'dasharray="6 5"' in drawn("## A\n- [[B]] {secret}\n## B")
    assert 'dasharray="0 5"' in drawn("## A\n{go [[B]]}\n## B")


def test_a_party_has_a_stub_for_each_exit_that_it_has_seen_but_not_taken():
    for secrets, stubs in ((False, 2), (True, 3)):
        assert draw_boxes(MILL, seen_from(MILL, "Yard", secrets=secrets)).drawing.count("a4 4") == 2 * stubs


def tangle(count, exits):
    chance, ways = random.Random(count), ("north", "east", "down", "on", "back")
    text = "".join(
        f"## {at}. Place\n"
        + "".join(f"- [[{chance.randrange(count)}|{chance.choice(ways)}]]\n" for _ in range(exits(at)))
        for at in range(count)
    )
    return read_markdown(text)


def test_a_partys_boxes_stay_still_as_its_map_grows():
    adventure, before = tangle(40, lambda _: 2), {}
    for count in range(1, 41):
        centres = draw_boxes(adventure, seen_from(adventure, *map(str, range(count)))).centres
        assert before.items() < centres.items()
        before = centres


def test_finding_a_secret_way_between_two_boxes_moves_neither():
    adventure = read_markdown("## A\n- [[B|East]]\n- [[C|North]] {secret}\n## B\n- [[C|South]]\n## C")
    before, after = (draw_boxes(adventure, seen_from(adventure, *"ABC", secrets=it)) for it in (False, True))
    assert before.centres == after.centres
    assert before.drawing != after.drawing


@pytest.mark.parametrize("exits", [lambda _: 0, lambda _: 3, lambda at: 0 if at else 600])
def test_every_place_has_a_box_of_its_own_inside_the_frame(exits):
    chart = draw_boxes(tangle(500, exits), None)
    left, top, width, height = chart.box
    assert len(set(chart.centres.values())) == 500
    assert all(left < x < left + width and top < y < top + height for x, y in chart.centres.values())
    assert max(width, height) < 5 * min(width, height)


def test_a_long_chain_folds_to_fit_a_page():
    chain = read_markdown("".join(f"## {at}\n- [[{at + 1}|On]]\n" for at in range(200)))
    _, _, width, height = draw_boxes(chain, None).box
    assert max(width, height) < 4 * min(width, height)
