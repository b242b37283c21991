"""One character on a phone, from the first dice to a second life."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, go, panel, press, roll_a_character, send, signed_in, visit

NAME = "Wren"


def create(page):
    go(page, "Characters")
    roll_a_character(page, NAME)


def buy_a_dagger(page):
    go(page, "Shop")
    page.get_by_label("Shopping for").select_option(label=NAME)
    expect(page.locator(".customer")).to_contain_text(NAME)
    press(page, "Buy Dagger")
    send(page, "Buy")


def single_out(gm, tool):
    press(gm, tool)
    expect(panel(gm).get_by_role("checkbox", name=NAME)).to_be_visible()
    for box in panel(gm).locator("[name=who]").all():
        box.uncheck()
    panel(gm).get_by_role("checkbox", name=NAME).check()


def take_two_levels(page):
    press(page, "Level up")
    expect(panel(page)).to_contain_text("An Edge for level 3")
    for point in panel(page).get_by_role("radio", name="CON", exact=True).all():
        point.check()
    panel(page).get_by_role("radio", name="Weapon Specialisation").check()
    panel(page).get_by_label("Weapon family").select_option("knives")
    expect(panel(page).locator(".preview")).to_contain_text("New Edge: Weapon Specialisation (knives)")
    check(page)
    send(page, "Take levels 2 to 3")


def return_on_credit(page):
    visit(page, "Go to the temple")
    expect(page.locator("#hall")).to_contain_text("a falling portcullis")
    check(page)
    press(page, "Resurrect")
    expect(panel(page).locator(".preview")).to_contain_text("CHA save against 10")
    panel(page).locator(".real-dice summary").click()
    panel(page).locator("[name=faces]").fill("6 6 6 5")
    check(page)
    send(page, "Ask the priests")
    expect(page.locator("#returns")).to_contain_text(f"{NAME}, raised at The House of Mercy")


@pytest.mark.slow
def test_a_character_is_made_shops_grows_dies_and_returns(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][1], **PHONE)
    player.goto(demo["table"])
    create(player)
    sheet = player.url
    buy_a_dagger(player)
    player.goto(sheet)
    expect(player.locator("#sheet-gear")).to_contain_text("Dagger")

    gm.goto(demo["table"])
    single_out(gm, "Award XP")
    panel(gm).get_by_label("XP for each").fill("950")
    panel(gm).get_by_label("Reason").fill("The well")
    send(gm, "Award")
    take_two_levels(player)
    visit(player, "Edges")
    expect(player.locator("#sheet-edges")).to_contain_text("rank 1 of 2")
    check(player)

    single_out(gm, "Harm or heal")
    panel(gm).get_by_label("Points").fill("60")
    panel(gm).get_by_label("Cause").fill("a falling portcullis")
    send(gm, "Apply")
    press(gm, "Confirm death")
    return_on_credit(player)

    gm.goto(sheet)
    visit(gm, "History")
    expect(gm.locator("#sheet-header")).to_contain_text("850 of 900 XP")
    expect(gm.locator("#passages")).to_contain_text("Died at level 3: a falling portcullis")
    expect(gm.locator("#passages")).to_contain_text("owes")
    check(gm)
    press(gm, "Forgive")
    for debts in (gm.locator("#passages"), player.locator("#returns")):
        expect(debts).not_to_contain_text("owes")
