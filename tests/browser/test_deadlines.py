import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, end_the_demos_fight, go, panel, press, send, signed_in

pytestmark = pytest.mark.slow


def test_a_fight_runs_itself_once_the_last_player_has_answered(visitor, demo):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0])
    absent = signed_in(visitor, demo["players"][1], **PHONE)
    for page in (gm, player, absent):
        page.goto(demo["table"])
    end_the_demos_fight(gm)
    go(gm, "Play by post")
    press(gm, "Turn on fights that run themselves")
    press(gm, "Turn on standing orders")
    press(gm, "Set the deadline")
    send(gm, "Save")
    go(absent, "Play by post")
    press(absent, "I will be away")
    send(absent, "Save")
    expect(absent.get_by_role("button", name="I am back")).to_be_visible()
    check(absent)

    go(gm, "Table")
    press(gm, "Quick fight")
    panel(gm).get_by_label("Monsters").fill("Dummy 1/900")
    send(gm, "Start the fight")
    expect(player.locator("#fight-pace")).to_contain_text("Then the last declaration stands.")
    press(player, "Ready")
    # The demo has a spell on offer.
    expect(gm.locator("#fight-pace")).to_contain_text("answers: Agree to a spell, or refuse")
    player.get_by_role("button", name="Decline").click()
    expect(gm.locator("#fight").get_by_role("heading", name="Round 2")).to_be_visible()
