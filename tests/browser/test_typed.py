"""Dice and foes as people type them."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import (
    PHONE,
    check,
    end_the_demos_fight,
    go,
    panel,
    press,
    roll,
    send,
    signed_in,
)


@pytest.mark.slow
def test_typed_dice_and_foes_are_shown_as_they_were_read(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][1], **PHONE)
    for page in (gm, player):
        page.goto(demo["table"])
    press(player, "Log and dice")
    roll(player, "2d6>=10")
    expect(player.get_by_text("write (2d6)>=10")).to_be_visible()
    roll(player, "Tamsin: (2d6 + DEX) x 2 >= 4 leap")
    entry = player.locator(".entry").filter(has_text="Tamsin: leap")
    entry.get_by_text("Working").click()
    expect(entry).to_contain_text("DEX adds")

    end_the_demos_fight(gm)
    press(gm, "Quick fight")
    panel(gm).get_by_label("Monsters").fill("1d4+1 wolves MR 18 and Troll, Cave")
    expect(panel(gm).locator(".preview")).to_contain_text("1d4+1 × Wolf (2 to 5")
    send(gm, "Start the fight")
    expect(gm.get_by_text("How many of Wolf")).to_be_visible()
    expect(player.locator(".entry").last).to_contain_text("Cave Troll")
    expect(player.get_by_text("How many of Wolf")).to_have_count(0)

    go(gm, "Encounters")
    press(gm, "New encounter")
    panel(gm).get_by_label("Name").fill("Den")
    with gm.expect_navigation():
        press(panel(gm), "Build it")
    gm.set_viewport_size(PHONE["viewport"])
    gm.locator("#typing").get_by_label("Monsters").fill("three orcs 20 + an ogre, MR 60")
    expect(gm.locator("#reading")).to_contain_text("Orc 1–3: MR 20")
    check(gm)
    press(gm, "Add")
    expect(gm.locator("#groups")).to_contain_text("3 × Orc")
    expect(gm.locator("#reading")).to_be_empty()
