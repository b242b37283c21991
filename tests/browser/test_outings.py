import pytest
from playwright.sync_api import expect

from tests.adventures.outings.going import CAVE
from tests.browser.habits import PHONE, check, end_the_demos_fight, press, send, signed_in, visit

pytestmark = pytest.mark.slow


def test_two_friends_go_on_an_outing_and_the_gm_approves_what_comes_home(visitor, demo):
    gm = signed_in(visitor, demo["gm"])
    player, friend = (signed_in(visitor, each, color_scheme="dark", **PHONE) for each in demo["players"][:2])
    for page in (gm, player, friend):
        page.locator("main a[href^='/campaigns/']:not([href*='/new/'], [href*='/import/'])").first.click()
        page.wait_for_url("**/campaigns/*/**")
    home = gm.url
    gm.goto(f"{home}table/")
    end_the_demos_fight(gm)
    gm.goto(f"{home}adventures/paste/")
    gm.locator("textarea[name=text]").fill(
        CAVE.format(first="", then="{xp 120} {loot 30 GP, a Dagger} {harm 2}")
    )
    press(gm, "Add it")
    press(gm, "Offer to the players")
    gm.get_by_label("Note for the players").fill("A short walk in the dark.")
    gm.get_by_label("Players may turn back").check()
    check(gm)
    send(gm, "Offer it")
    expect(gm.get_by_role("button", name="Withdraw the offer")).to_be_visible()

    expect(player.get_by_text("A short walk in the dark.")).to_be_visible()
    check(player)
    player.goto("/play/")
    check(player)
    press(player, "Wait for friends")
    friend.get_by_role("button", name="Come along").click()
    expect(player.get_by_text("2 of up to")).to_be_visible()
    check(player)
    press(player, "Begin")
    press(player, "Go in")
    friend.get_by_role("button", name="Go in").click()
    expect(player.get_by_role("button", name="Accept this ending")).to_be_visible()
    check(player)
    press(player, "Accept this ending")
    expect(player.get_by_text("The result waits for the GM's approval.")).to_be_visible()

    gm.goto(home)
    check(gm)
    visit(gm, "Before and after")
    expect(gm.get_by_text("It is warm in here.")).to_be_visible()
    check(gm)
    press(gm, "Approve")
    expect(gm.get_by_text("The result has come home.")).to_be_visible()
    friend.goto(f"{home}log/")
    expect(friend.get_by_text("Tamsin gains 120 XP: The Cave")).to_be_visible()
