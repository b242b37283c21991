import pytest
from playwright.sync_api import expect

from tests.browser.habits import check, panel, press, signed_in

pytestmark = pytest.mark.slow
PHONE = {"viewport": {"width": 360, "height": 740}, "reduced_motion": "reduce"}


def practise(page, line):
    page.get_by_label("Against").fill(line)
    expect(page.locator(".preview")).to_contain_text("to win")
    check(page)
    press(page, "Fight")
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()


def test_a_practice_fight_is_fought_fled_and_fought_again_on_a_phone(visitor, demo):
    page = signed_in(visitor, demo["gm"], **PHONE)
    page.goto("/play/")
    page.get_by_role("link", name="Set up a fight").click()
    practise(page, "post 1, CON MR 900")
    page.locator(".duel").get_by_role("button", name="Fight 1 round", exact=True).click()
    expect(page.locator(".duel-score")).to_contain_text("Round 1")
    expect(page.get_by_role("button", name="Run away")).to_be_in_viewport()
    check(page)
    press(page, "More…")
    panel(page).get_by_label("Run away").check()
    press(panel(page), "Declare")
    press(page, "Fight again")
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()

    page.goto("/play/practice/?game=pool")
    practise(page, "Rat, Body 1; Bat, Body 1")
    check(page)
    press(page, "Run away")
    expect(page.get_by_role("link", name="Back to Play alone")).to_be_visible()
