"""An author's tools in the browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, go, panel, press, signed_in

pytestmark = pytest.mark.slow


@pytest.fixture
def gm(visitor, demo):
    page = signed_in(visitor, demo["gm"], viewport={"width": 1280, "height": 900})
    page.goto(demo["table"])
    go(page, "Adventures")
    press(page.get_by_role("article").filter(has_text="You Died on Tuesday"), "Take a copy")
    expect(page.get_by_role("heading", name="You Died on Tuesday", level=1)).to_be_visible()
    return page


def test_an_author_sees_the_odds_and_plays_from_a_place_of_the_graph(gm):
    gm.get_by_role("link", name="Graph and odds").click()
    graph = gm.url
    press(gm, "Choose who goes")
    panel(gm).get_by_label("Any class").uncheck()
    panel(gm).get_by_label("Brannock").check()
    press(panel(gm), "Work out the odds")
    expect(gm.get_by_role("table", name="Which places kill")).to_be_visible(timeout=60_000)
    expect(gm.locator(".graph-deaths").first).to_be_attached()
    check(gm)

    gm.get_by_role("application").focus()
    for _ in range(2):
        gm.keyboard.press("PageDown")
    second = gm.locator("#node2 h3").text_content()
    expect(gm.locator("#graph-chosen")).to_contain_text(second)
    gm.locator('[data-place="play 2"]').click()
    expect(panel(gm).get_by_label("From", exact=True)).to_have_value("2")
    press(panel(gm), "Play")
    gm.get_by_role("link", name="Edit this place").click()
    expect(gm.get_by_label("Name", exact=True)).to_have_value(second)

    watching = gm.context.new_page()
    watching.set_viewport_size(PHONE["viewport"])
    watching.goto(graph)
    gm.get_by_label("Text", exact=True).fill("{end teatime}")
    press(gm, "Save")
    expect(watching.get_by_role("row", name="Teatime")).to_be_visible(timeout=60_000)
    watching.get_by_text("The graph in words").click()
    check(watching)
    watching.locator('[data-place="1"]').click()
    expect(watching).to_have_url(re.compile(r"\?place=1$"))


def test_the_editor_writes_the_narrators_cues(gm):
    text, menu = gm.get_by_label("Text", exact=True), gm.locator("#cue-menu")
    text.fill("")
    for typed, offered in (("{opt", "optional"), ("say", "say")):
        text.press_sequentially(typed)
        expect(gm.locator("[role=option][aria-selected=true]")).to_contain_text(offered)
        gm.keyboard.press("Enter")
    text.press_sequentially('Hush; then go."}\n')
    press(gm, "Cue")
    press(menu, "When they search")
    menu.get_by_label("If they succeed: what happens").select_option("say")
    menu.get_by_label("Words").fill('A note says "run; now".')
    press(menu, "Insert")
    expect(text).to_have_value(
        """{optional say "Hush; then go."}\n{search then say "A note says 'run; now'."}"""
    )
    expect(gm.get_by_role("region", name="On your screen")).to_contain_text("when they search")
