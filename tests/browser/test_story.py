"""Story and a side scene, with a GM and two players, one of them on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, go, panel, press, send, signed_in

pytestmark = pytest.mark.slow


def box(page):
    return page.locator("form:has(#where) [name=text]")


def post(page, text):
    box(page).fill(text)
    press(page, "Say")


def test_a_side_scene_is_played_apart_and_then_shown(demo, visitor):
    gm, outsider = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][1])
    player = signed_in(visitor, demo["players"][0], **PHONE)
    for page in (gm, player, outsider):
        page.goto(demo["table"])
    go(gm, "Story")
    go(player, "Story")
    press(gm, "Open a side scene")
    panel(gm).get_by_label("Title").fill("Under the mill")
    panel(gm).get_by_label(demo["players"][0]["username"]).check()
    with gm.expect_navigation():
        press(panel(gm), "Open")
    player.get_by_label("Where to post").select_option(label="Side scene: Under the mill")
    post(player, "A gearwheel turns.")
    expect(gm.locator("#story")).to_contain_text("A gearwheel turns.")
    expect(player.locator("#story").get_by_text("A gearwheel turns.")).to_be_in_viewport()
    post(outsider, "Where did they go?")
    check(player)

    press(gm, "Close the scene")
    expect(player.locator("#story")).to_contain_text("closes")
    post(player, "It stops.")
    expect(player.locator(".error")).to_contain_text("no longer open to you")
    expect(box(player)).to_have_value("It stops.")
    expect(outsider.locator("body")).not_to_contain_text("the mill")

    press(gm, "Show to the rest")
    send(gm, "Show it")
    told = ["A gearwheel turns.", "Where did they go?", "Everyone can now read"]
    expect(outsider.locator("#log .entry")).to_contain_text(told)
    check(gm)
