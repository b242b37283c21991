"""Thirty of one monster, and a round by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import check, from_menu, panel, press, send, signed_in


@pytest.mark.slow
def test_a_band_opens_by_keyboard_stays_open_and_is_ticked_as_one(demo, visitor):
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["table"])
    from_menu(gm, "Add monsters")
    panel(gm).get_by_label("Monsters").fill("5 newts 8")
    send(gm, "Add to the fight")
    band = gm.locator(".band")
    expect(band.get_by_text("Newt 3", exact=True)).to_be_hidden()
    band.locator("summary").press("Enter")
    press(band, "More for Newt 3")
    send(gm, "Hide from players")
    expect(band.get_by_text("Newt 3: hidden")).to_be_visible()
    expect(band.locator(".odd")).to_be_visible()
    from_menu(gm, "Split the fight, or move people")
    panel(gm).get_by_label("Newt ×5").check()
    expect(panel(gm).locator("[name=characters]:checked")).to_have_count(5)
    check(gm)


@pytest.mark.slow
def test_enter_passes_from_roll_to_apply_and_a_held_key_does_neither(demo, visitor):
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["table"])
    button = gm.locator("#fight-next")
    expect(button).to_have_text("Apply")
    button.press("Enter")
    expect(button).to_have_text("Roll the round")
    gm.wait_for_timeout(800)
    gm.keyboard.down("Enter")
    expect(button).to_have_text("Apply")
    expect(button).to_be_focused()
    gm.wait_for_timeout(800)
    gm.keyboard.down("Enter")
    gm.wait_for_timeout(800)
    expect(button).to_have_text("Apply")
