"""A shot, a rolled round and a fight that is broken off."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, end_the_demos_fight, from_menu, panel, press, send, signed_in
from tests.browser.test_fight import place


@pytest.mark.slow
def test_a_fight_is_broken_off_with_its_round_applied_and_the_missiles_given_back(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][1], **PHONE)
    for page in (gm, player):
        page.goto(demo["table"])
    end_the_demos_fight(gm)
    press(gm, "Quick fight")
    panel(gm).get_by_label("Monsters").fill("Titan 400/9000")
    send(gm, "Start the fight")

    place(player, "Tamsin").locator("button[value=shoot]").click()
    expect(place(gm, "Tamsin").locator(".doing")).to_contain_text("Shoots (Sling)")
    press(gm, "Roll the round")
    expect(place(gm, "Titan")).to_contain_text("×6")
    from_menu(gm, "End the fight")
    panel(gm).get_by_label("Broken off").check()
    press(panel(gm), "End it")
    expect(panel(gm)).to_contain_text("Choose whether to apply it or discard it.")
    check(gm)
    panel(gm).get_by_label("Apply it first").check()
    send(gm, "End it")

    expect(player.locator("#left-behind")).to_contain_text("Tamsin: 1 ×")
    check(player)
    press(gm, "Give back or write off")
    expect(panel(gm)).to_contain_text("Tamsin: 1 ×")
    send(gm, "Settle it")
    expect(player.locator("#left-behind")).to_have_count(0)
