import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, end_the_demos_fight, panel, press, send, signed_in
from tests.browser.test_magic import choose


def check_on_a_phone(page):
    wide = page.viewport_size
    page.set_viewport_size(PHONE["viewport"])
    check(page)
    page.set_viewport_size(wide)


def prepare(wizard, power, label, words):
    choose(wizard, "Orrin", power)
    panel(wizard).get_by_label(label).fill(words)
    panel(wizard).get_by_label("ESS from rings").fill("2")


@pytest.mark.slow
def test_a_wizard_makes_a_dagger_asks_the_gm_and_leaves_by_a_portal(demo, visitor):
    gm, wizard = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][1])
    for page in (gm, wizard):
        page.goto(demo["table"])
    press(wizard, "Abandon")
    end_the_demos_fight(gm)
    expect(gm.get_by_text("End the fight")).to_have_count(0)

    prepare(wizard, "Creation", "What to create", "a broad sword")
    expect(panel(wizard).locator(".preview")).to_contain_text("the most is 20 GP")
    panel(wizard).get_by_label("What to create").fill("a dagger")
    expect(panel(wizard).locator(".preview")).to_contain_text("Makes Dagger")
    check_on_a_phone(wizard)
    send(wizard, "Cast")
    expect(gm.locator("#log")).to_contain_text("Orrin creates Dagger")

    prepare(wizard, "Detect", "What to detect", "Gold")
    send(wizard, "Cast")
    expect(gm.locator("#pending")).to_contain_text("waits for the GM's answer")
    check_on_a_phone(wizard)
    press(gm, "Answer (Orrin)")
    panel(gm).get_by_label("Yes").check()
    panel(gm).get_by_label("What is seen").fill("Under the altar.")
    check_on_a_phone(gm)
    send(gm, "Answer")
    expect(wizard.locator("#log")).to_contain_text("Yes. Under the altar.")

    prepare(wizard, "Portal", "Where to", "Nurg")
    send(wizard, "Cast")
    press(wizard, "Step through")
    panel(wizard).get_by_label("Orrin").check()
    check_on_a_phone(wizard)
    send(wizard, "Step through")
    expect(gm.locator("#log")).to_contain_text("Orrin steps through the Portal")
