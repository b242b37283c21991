"""A second fight begins beside the first, and everyone finds their own."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, from_menu, panel, press, send, signed_in
from tests.browser.test_fight import place


@pytest.mark.slow
def test_one_who_leaves_a_fight_has_another_and_the_gm_switches_between_them(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][1], **PHONE)
    for page in (gm, player):
        page.goto(demo["table"])
    from_menu(gm, "Start another fight")
    panel(gm).get_by_label("Monsters").fill("Titan 4/9000")
    panel(gm).get_by_label("Tamsin").check()
    press(panel(gm), "Start the fight")
    expect(panel(gm)).to_contain_text("Tamsin is in another fight.")
    gm.keyboard.press("Escape")
    place(gm, "Tamsin").locator("[popovertarget]").first.click()
    place(gm, "Tamsin").locator("[hx-post$='/take-out/']").click()
    expect(place(gm, "Tamsin")).to_have_count(0)
    from_menu(gm, "Start another fight")
    panel(gm).get_by_label("Monsters").fill("Titan 4/9000")
    send(gm, "Start the fight")

    tabs = gm.get_by_role("navigation", name="Fights")
    expect(tabs.locator("[aria-current=page]")).to_contain_text("Tamsin")
    expect(place(gm, "Titan")).to_be_visible()
    expect(tabs.get_by_role("link").first).to_contain_text("Needs you")
    player.get_by_role("navigation", name="Fights").get_by_role("link", name="Tamsin").click()
    press(player, "Ready")
    expect(tabs.get_by_role("link", name="Tamsin")).to_contain_text("Needs you")
    check(gm)
    check(player)
    tabs.get_by_role("link").first.click()
    expect(gm.get_by_role("button", name="Apply", exact=True)).to_be_visible()
