import pytest
from playwright.sync_api import expect

from tests.adventures.files.passing import CRYPT
from tests.browser.habits import check, go, panel, press, signed_in
from tests.browser.test_adventure_files import choose
from tests.browser.test_clicks import TALLY, at_most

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


def test_a_one_page_dungeon_file_is_a_stocked_dungeon_on_the_table_in_five_clicks(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0])
    gm.add_init_script(TALLY)
    for page in (gm, player):
        page.goto(demo["table"])
    with at_most(gm, 5, fields=1):
        go(gm, "Adventures")
        press(gm, "Upload a file")
        choose(gm, {"name": "crypt.json", "mimeType": "application/json", "buffer": CRYPT.encode()})
        press(gm, "Stock it")
        with gm.expect_navigation():
            press(panel(gm), "Stock it")
        expect(gm.locator("#log")).to_contain_text("Stocked as fair")
        expect(player.locator("#place")).to_contain_text("The Crypt")
