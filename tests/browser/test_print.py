import re
import zlib

import pytest

from tests.browser.habits import go, panel, press, signed_in


def lengths(page):
    return [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]


@pytest.mark.slow
def test_the_party_summary_and_a_warriors_sheet_are_one_page_of_black_on_white_on_either_paper(demo, visitor):
    gm = signed_in(visitor, demo["gm"], color_scheme="dark")
    gm.goto(demo["table"])
    go(gm, "Downloads")
    with gm.expect_navigation():
        gm.get_by_role("link", name="Print the summary").first.click()
    gm.emulate_media(media="print")
    assert gm.locator(".muster tbody").count() > 1
    colours = "body => [getComputedStyle(body).color, getComputedStyle(body).backgroundColor]"
    assert gm.locator("body").evaluate(colours) == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
    assert lengths(gm) == [1, 1]
    gm.go_back()
    with gm.expect_navigation():
        gm.get_by_role("link", name="Print Brannock").click()
    assert lengths(gm) == [1, 1]


def pages_that_draw_the_name(page, paper):
    """Text in a PDF is a font's glyph numbers, so the name is found by giving it a colour of its own."""
    page.locator("h1").evaluate("name => name.style.color = 'red'")
    pdf = page.pdf(format=paper)
    numbers = re.findall(rb"/Contents (\d+) 0 R", pdf)
    streams = (re.search(rb"\n%b 0 obj.*?stream\n(.*)" % each, pdf, re.DOTALL)[1] for each in numbers)
    return [b"1 0 0 rg" in zlib.decompressobj().decompress(stream) for stream in streams]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["Tunnels & Trolls", "The dice-pool game"])
def test_every_page_of_a_long_sheet_has_the_name(demo, visitor, game):
    gm = signed_in(visitor, demo["gm"])
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("Name").fill("Greywater")
    gm.get_by_label(game).check()
    press(gm, "Start the campaign")
    gm.get_by_role("link", name="Go to the table").click()
    go(gm, "Characters")
    press(gm, "Random character")
    with gm.expect_navigation():
        press(panel(gm), "Make the character")
    gm.goto(gm.url + "print/")
    gm.locator("section").last.evaluate(
        "notes => notes.before('A long road, and a longer story. '.repeat(400))"
    )
    for paper in ("A4", "Letter"):
        named = pages_that_draw_the_name(gm, paper)
        assert len(named) > 1 and all(named)
