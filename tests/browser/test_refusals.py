"""A refusal is in plain sight, wherever its button lies."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import (
    PHONE,
    end_the_demos_fight,
    go,
    panel,
    press,
    send,
    signed_in,
    visit,
)
from tests.browser.test_fight import place

UNCOVERED = """element => {
    const { left, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every(y => element.contains(document.elementFromPoint(left + 8, y)));
}"""


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_button_outside_any_form_says_why_and_can_be_overruled(demo, visitor):
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["table"])
    go(gm, "Characters")
    visit(gm, "Orrin")
    gm.locator("#pack-down").click()
    expect(gm.locator("#pack-up")).to_be_visible()
    gm.locator("[popovertarget^=verbs-]").first.click()
    press(gm, "Put in the pack")
    refusal = gm.locator("#toast").get_by_role("alert")
    expect(refusal).to_contain_text("pack is dropped")
    press(refusal, "Overrule")
    expect(gm.locator("#toast")).to_contain_text("The GM's call")


@pytest.mark.slow
def test_on_a_phone_a_refused_cast_shows_its_cause_and_previews_its_target(demo, visitor):
    gm, wizard = signed_in(visitor, demo["gm"], **PHONE), signed_in(visitor, demo["players"][1], **PHONE)
    for page in (gm, wizard):
        page.goto(demo["table"])
    end_the_demos_fight(gm)
    press(gm, "Quick fight")
    panel(gm).get_by_label("Monsters").fill("Golem 20, armour 99 and Imp 5 and 3 orcs 20")
    reading = panel(gm).locator(".preview")
    expect(reading).to_contain_text("Golem")
    assert reading.evaluate(UNCOVERED)
    panel(gm).get_by_label("Everything").check()
    send(gm, "Start the fight")
    press(gm, "More for Golem")
    press(place(gm, "Golem"), "Change sides")

    place(wizard, "Orrin").locator(".doing").click()
    panel(wizard).get_by_text("Cast a spell instead").click()
    panel(wizard).get_by_role("button", name="Magic Missile").click()
    press(panel(wizard), "Cast on Golem")
    refusal = panel(wizard).get_by_role("alert")
    expect(refusal).to_contain_text("armour stops it all")
    expect(panel(wizard).locator(".preview")).to_contain_text("Golem: no change")
    assert refusal.evaluate(UNCOVERED)
    panel(wizard).get_by_label("Cast even if it can do nothing").check()
    send(wizard, "Declare")
    expect(place(gm, "Orrin")).to_contain_text("Casts Magic Missile on Golem")
