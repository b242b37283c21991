"""The most clicks that each common task may take, counted by the page as they land."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.habits import end_the_demos_fight, go, panel, press, send, signed_in

# In session storage, so that a count outlasts a change of page. Fields are counted too.
TALLY = """
const add = (key) => sessionStorage[key] = Number(sessionStorage[key] ?? 0) + 1;
const used = new WeakSet();
addEventListener("pointerdown", () => add("clicks"), true);
addEventListener("input", ({ target }) => {
    if (!used.has(target) && !target.matches("[type=checkbox], [type=radio]")) add("fields");
    used.add(target);
}, true);
"""


@contextmanager
def at_most(page, clicks, fields=0):
    page.evaluate("sessionStorage.clicks = sessionStorage.fields = 0")
    yield
    assert 0 < int(page.evaluate("sessionStorage.clicks")) <= clicks
    assert int(page.evaluate("sessionStorage.fields")) == fields


def card(page, name):
    return page.locator(".delver", has=page.get_by_role("link", name=name))


@pytest.mark.slow
def test_common_tasks_take_few_clicks(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0])
    for page in (gm, player):
        page.add_init_script(TALLY)
        page.goto(demo["table"])
    fight, log = gm.locator("#fight"), gm.locator("#log")
    press(gm, "Abandon")
    end_the_demos_fight(gm)

    with at_most(gm, 3):
        press(gm, "Pass time")
        press(gm, "An hour")
        expect(gm.locator("#clock")).to_contain_text("09:00")

    with at_most(player, 1):
        press(card(player, "Brannock"), "Drop pack")
        expect(card(player, "Brannock")).to_contain_text("Take pack")

    with at_most(player, 1):
        player.locator(".entry", has_text="drops the pack").get_by_role("button", name="Undo").click()
        expect(card(player, "Brannock")).to_contain_text("Drop pack")

    press(gm, "Ask for a save")
    send(gm, "Ask")
    with at_most(player, 1):
        player.get_by_role("button", name="Roll (Brannock)").click()
        expect(log).to_contain_text("Brannock: DEX save against 10")

    with at_most(gm, 2, fields=1):
        press(gm, "Quick fight")
        expect(panel(gm).get_by_label("Monsters")).to_be_focused()
        gm.keyboard.insert_text("6 orcs 10")
        expect(panel(gm).locator(".preview")).to_contain_text("Orc 1–6: MR 10")
        send(gm, "Start the fight")
        expect(fight).to_contain_text("Orc 6")

    with at_most(gm, 2):
        press(gm, "Roll the round")
        press(gm, "Apply")
        expect(fight).to_contain_text("Round 2")

    with at_most(gm, 3):
        press(card(gm, "Orrin"), "Cast")
        panel(gm).get_by_role("button", name="Magic Missile").click()
        send(gm, "Cast on Orc 6")
        expect(fight).to_contain_text("Casts Magic Missile on Orc 6")

    with at_most(player, 3):
        press(card(player, "Ysolde"), "Drink")
        expect(panel(player).locator(".preview")).not_to_be_empty()
        send(player, "Declare for this round")
        expect(fight).to_contain_text("Drinks Restorative Potion")

    go(player, "Characters")
    with at_most(player, 2):
        press(player, "Random character")
        with player.expect_navigation():
            press(panel(player), "Make the character")
        expect(gm.locator(".delver")).to_have_count(6)
