"""A GM and a player on a phone play the dice-pool game, from an empty site to the morning after."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, panel, press, send
from tests.browser.test_evening import make_account


def gather(gm, player, site):
    gm.goto(site.owner_link)
    make_account(gm, "keeper", "Create the owner")
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("Name").fill("Greywater")
    gm.get_by_label("The dice-pool game").check()
    press(gm, "Start the campaign")
    table = gm.get_by_role("link", name="Go to the table").get_attribute("href")
    press(gm, "Invite players")
    player.goto(gm.locator("#invitations code").inner_text())
    player.get_by_role("link", name="Make an account").click()
    make_account(player, "ann", "Create account")
    press(player, "Random character")
    panel(player).get_by_label("Name").fill("Wren")
    press(panel(player), "Make the character")
    expect(player.get_by_role("heading", name="Wren")).to_be_visible()
    gm.goto(table)
    player.goto(table)


def answer_a_test(gm, player):
    press(gm, "Ask for a test")
    panel(gm).get_by_label("Skill").select_option("Swim")
    expect(panel(gm).locator(".preview")).to_contain_text("to pass")
    check(gm)
    send(gm, "Ask")
    player.locator("#pending").get_by_role("button", name="Roll").click()
    expect(gm.locator("#log")).to_contain_text("Wren: Average test of Body + Swim")


def lose_to_an_ogre(gm, player):
    press(gm, "Start a conflict")
    panel(gm).get_by_label("New NPCs", exact=True).fill("Ogre, Body 20, Wrestling 3, superior gear")
    send(gm, "Start")
    press(player, "Face someone as Wren")
    press(player, "Ogre")
    expect(player.locator("#conflict")).to_contain_text("Ogre beats Wren")
    expect(player.locator(".bouts .rolled")).to_have_count(1)
    expect(gm.locator(".bouts .rolled")).to_have_count(2)
    check(player)
    press(gm, "Make Wren sick, injured or tired")
    expect(player.locator(".rank-party")).to_contain_text("Sick, injured or tired")


def fall_and_wake(gm, player):
    press(gm, "More for Wren")
    press(gm, "Set health…")
    panel(gm).get_by_label("Unconscious").check()
    send(gm, "Set health")
    gm.get_by_role("button", name="They live (").click()
    expect(gm.locator("#log")).to_contain_text("Wren will live.")
    press(gm, "Pass time")
    press(gm, "Until sunrise")
    expect(player.locator(".rank-party")).to_contain_text("Badly injured")


@pytest.mark.slow
def test_an_evening_of_the_dice_pool_game(site, visitor):
    gm, player = visitor(), visitor(**PHONE)
    gather(gm, player, site)
    answer_a_test(gm, player)
    lose_to_an_ogre(gm, player)
    fall_and_wake(gm, player)
    press(gm, "End")
    send(gm, "End it")
    press(gm, "Grant points")
    panel(gm).get_by_label("What for?").fill("Surviving the ogre")
    send(gm, "Grant")
    press(player, "Party")
    player.get_by_role("link", name="points to spend").click()
    expect(player.locator("#points")).to_contain_text("1 skill point")
