"""The wiki's tree by mouse, keyboard and finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, panel, press, send, signed_in

pytestmark = pytest.mark.slow


def twig(page, title):
    return page.get_by_role("treeitem").filter(has=page.get_by_text(title, exact=True))


def at_level(page, title, level):
    expect(twig(page, title)).to_have_attribute("aria-level", str(level))


def test_pages_are_moved_and_hidden_while_a_players_tree_keeps_up(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0], **PHONE)
    quest, inn, lands = "Find the well-digger", "The Dry Bucket", "Foreign Lands"
    for page in (gm, player):
        page.goto(demo["table"].replace("table/", "world/wiki/"))
    press(player, "Browse the pages")
    twig(player, lands).press("ArrowRight")
    twig(player, lands).press("Space")

    twig(gm, quest).drag_to(twig(gm, lands))
    expect(gm.locator("#toast")).to_contain_text(f"“{quest}” is moved into “{lands}”.")
    for page in (gm, player):
        at_level(page, quest, 2)
    expect(twig(player, quest)).to_have_attribute("aria-selected", "true")
    expect(twig(player, lands)).to_be_focused()
    check(player)
    press(gm.locator("#toast"), "Move back")
    at_level(gm, quest, 1)

    twig(gm, quest).press("Control+x")
    gm.keyboard.press("f")
    expect(twig(gm, lands)).to_be_focused()
    twig(gm, inn).press("Control+v")
    at_level(gm, quest, 2)
    gm.reload()
    twig(gm, quest).press("Space")
    press(gm, "Move to…")
    send(gm, "Move")
    at_level(gm, quest, 1)

    press(gm, "Select")
    twig(gm, quest).click()
    twig(gm, lands).click(modifiers=["Shift"])
    check(gm)
    press(gm, "Who reads…")
    panel(gm).get_by_label("GMs only").check()
    expect(panel(gm)).to_contain_text("pages from the players")
    send(gm, "Change the readers")
    for title in (quest, lands):
        expect(twig(player, title)).to_have_count(0)
    expect(twig(player, inn)).to_be_visible()
