import pytest
from playwright.sync_api import expect

from tests.browser.habits import check, go, panel, press, signed_in

pytestmark = pytest.mark.slow


def test_a_gm_draws_a_dungeon_stocks_it_and_is_at_its_start(demo, visitor):
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["table"])
    go(gm, "Adventures")
    press(gm, "Draw a dungeon")
    gm.get_by_label("Leave the rooms empty").check()
    gm.get_by_label("Seed").fill("3")
    check(gm)
    with gm.expect_navigation():
        press(panel(gm), "Draw it")
    press(gm, "Stock it")
    gm.get_by_label("Hard: 75%").check()
    gm.get_by_label("Seed").fill("5")
    with gm.expect_navigation():
        press(panel(gm), "Stock it")
    expect(gm.get_by_text("Stocked as hard for the party, from the seed 5").first).to_be_visible()
    expect(gm.get_by_role("button", name="South way out")).to_be_visible()
