"""A spell is offered, a grapple lapses and a hold is fought, with a GM and a player on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, end_the_demos_fight, panel, press, send, signed_in
from tests.browser.test_fight import place


def total(gm, name, amount):
    press(gm, f"More for {name}")
    press(place(gm, name), "Type a total")
    panel(gm).get_by_label("Total").fill(str(amount))
    send(gm, "Use it")


@pytest.mark.slow
def test_the_board_asks_again_when_a_declaration_stops_being_possible(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0], **PHONE)
    wizard = signed_in(visitor, demo["players"][1])
    for page in (gm, player, wizard):
        page.goto(demo["table"])
    end_the_demos_fight(gm)
    press(gm, "Quick fight")
    panel(gm).get_by_label("Monsters").fill("Imp 1/900, Rat 1, Newt 1/900")
    send(gm, "Start the fight")

    place(wizard, "Orrin").locator(".doing").click()
    panel(wizard).get_by_text("Cast a spell instead").click()
    panel(wizard).get_by_role("button", name="Enhance Sense").click()
    press(panel(wizard), "Cast on Ysolde")
    offers = player.locator("#fight-offers")
    expect(offers).to_contain_text("Orrin will cast Enhance Sense on Ysolde.")

    place(player, "Brannock").locator(".doing").click()
    panel(player).get_by_label("Grapple", exact=True).check()
    panel(player).get_by_label("Whom").select_option(label="Rat")
    expect(panel(player).get_by_label("Put away")).to_be_checked()
    check(player)
    send(player, "Declare")
    press(gm, "More for Rat")
    press(place(gm, "Rat"), "Change sides")
    expect(place(player, "Brannock")).to_contain_text("Rat is out of reach. Choose again.")
    check(player)
    press(offers, "Agree (Ysolde)")
    expect(offers).to_have_count(0)

    place(player, "Brannock").locator(".doing").click()
    panel(player).get_by_label("Grapple", exact=True).check()
    send(player, "Declare")
    total(gm, "Brannock", 500)
    press(gm, "Roll the round")
    press(gm, "Apply")
    expect(player.locator("#fight")).to_contain_text("Keeps the hold")
    expect(player.get_by_text("Ysolde is under Enhance Sense").first).to_be_attached()
    press(gm, "Roll the round")
    expect(player.locator("#fight")).to_contain_text("STR against STR: Brannock")
    check(gm)
