"""The places to go, the bottom bar and Ctrl-K."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, end_the_demos_fight, go, panel, press, send, signed_in

pytestmark = pytest.mark.slow


def run(page, typed):
    page.keyboard.press("Control+k")
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def test_a_gm_rolls_undoes_and_starts_a_fight_from_the_maps(visitor, demo):
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["table"])
    end_the_demos_fight(gm)
    go(gm, "Maps")
    run(gm, "3d+2")
    expect(gm.locator("#toast")).to_contain_text("3d6+2")
    run(gm, "undo")
    expect(gm.locator("#toast")).to_contain_text("Redo")
    run(gm, "dark")
    expect(gm.locator("html")).to_have_attribute("data-theme", "dark")
    run(gm, "combat")
    panel(gm).get_by_label("Monsters").fill("6 orcs 20")
    with gm.expect_navigation(url=f"**{demo['table']}*"):
        send(gm, "Start the fight")


def test_on_a_phone_the_bar_covers_nothing_and_a_touch_reaches_the_actions(visitor, demo):
    player = signed_in(visitor, demo["players"][0], has_touch=True, **PHONE)
    player.goto(demo["table"])
    go(player, "My sheet")
    expect(player.get_by_role("heading", name="Ysolde", level=1)).to_be_visible()
    bar = player.get_by_role("navigation", name="Campaign", exact=True)
    top = bar.bounding_box()["y"]
    assert top + bar.bounding_box()["height"] == 740 and player.locator(".top").bounding_box()["height"] < 52
    for _ in range(30):
        player.keyboard.press("Tab")
        assert (
            player.evaluate("document.querySelector('main :focus')?.getBoundingClientRect().bottom ?? 0")
            <= top + 1
        )
    player.get_by_role("link", name="Search").tap()
    option = player.get_by_role("option", name="Make a save Ysolde")
    expect(option).to_be_visible()
    check(player)
    option.tap()
    press(panel(player), "Cancel")
    player.set_viewport_size({"width": 360, "height": 400})
    expect(bar).to_have_css("position", "static")
