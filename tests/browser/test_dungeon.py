"""The shipped dungeon, from its porch to its end, with a GM and two players, one of them on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, end_the_demos_fight, panel, press, send, signed_in
from tests.browser.test_clicks import TALLY, at_most


def click(place, words):
    place.get_by_role("button", name=re.compile(words)).first.click()


class Delvers:
    def __init__(self, demo, visitor):
        self.gm = signed_in(visitor, demo["gm"])
        self.players = [
            signed_in(visitor, demo["players"][0], **PHONE),
            signed_in(visitor, demo["players"][1]),
        ]
        self.gm.add_init_script(TALLY)
        for page in (self.gm, *self.players):
            page.goto(demo["table"])
        self.key, self.follows = self.gm.locator("#room-key"), self.gm.locator("#follow-ups")

    def act(self, place, words):
        """Press a button, and wait until every screen shows what came of it."""
        before = self.gm.locator("body").get_attribute("data-at")
        click(place, words)
        expect(self.gm.locator("body")).not_to_have_attribute("data-at", before)
        for page in self.players:
            expect(page.locator("body")).to_have_attribute(
                "data-at", self.gm.locator("body").get_attribute("data-at")
            )

    def all_see(self, region, words):
        for page in self.players:
            expect(page.locator(region)).to_contain_text(words)

    def go(self, way, words):
        with at_most(self.gm, 1):
            self.act(self.key, way)
            self.all_see("#place", words)

    def roll_saves(self, faces):
        for page in self.players:
            while (asked := page.locator("#pending").get_by_role("button", name="Real dice")).count():
                asked.first.click()
                panel(page).locator("[name=faces]").fill(faces)
                self.act(panel(page), "^Roll$")
                if page.locator("#pending").get_by_role("button", name="Keep it").count():
                    self.act(page.locator("#pending"), "Keep it")

    def win_the_fight(self):
        fight = self.gm.locator("#fight")
        self.all_see("#fight", "Round 1")
        for _ in range(30):
            if "No foe is left standing" in fight.inner_text():
                return
            self.act(fight, "Roll the round")
            while fight.get_by_role("button", name="Keep the roll").count():
                self.act(fight, "Keep the roll")
            self.act(fight, "Apply")
        pytest.fail("The fight was never won.")


@pytest.mark.slow
def test_the_shipped_dungeon_is_played_to_its_end(demo, visitor):
    table = Delvers(demo, visitor)
    gm, key, (phone, laptop) = table.gm, table.key, table.players
    press(gm, "Abandon")
    end_the_demos_fight(gm)
    press(gm, "Adventure")
    send(gm, "Put it on the table")
    table.all_see("#place", "A stone arch leans out")

    with at_most(gm, 1):
        table.act(key, "Loot 3 torches")
        table.all_see("#place", "3 × Torch")
    click(phone.locator("#place"), "Take Torch")
    table.act(phone.locator("#place"), "Brannock takes all")
    press(phone, "Torches")
    table.act(phone, "Brannock lights a torch")
    table.all_see("#light", "Brannock: torch, 1 h")
    table.act(laptop.locator("#place"), "North, through the double doors")
    expect(key).to_contain_text("points")
    table.go("North, through the double doors", "Pillars march away")

    expect(key.get_by_role("button", name="Fight 7 Giant Rats")).to_contain_text("% to win")
    table.act(key, "Fight 7 Giant Rats")
    table.win_the_fight()
    table.go("West, through the door", "Twelve black habits")
    for page in (gm, phone, laptop):
        expect(page.locator("#fight")).to_be_hidden()
    table.act(table.follows, "Loot 3d6 GP")
    table.act(key, "Mark waxed")
    table.act(key, "Mark robed")
    table.go("North, through the door", "Nine stone saints")

    phone.locator("#chart").click(position={"x": 100, "y": 100})
    expect(gm.locator(".chart-finger")).to_be_visible()
    assert "secret door" not in phone.content()
    table.act(key, "Search")
    table.act(key, "They find it")
    table.all_see("#place", "West, through a secret door")
    table.go("West, through a secret door", "This room is dry")
    table.all_see("#light", "guttering")
    table.act(key, "Loot Maud's pardon")
    table.go("East, through a secret door", "Nine stone saints")
    table.all_see("#log", "Brannock's torch goes out.")
    table.go("North, down the steps", "Skulls are stacked")
    table.act(key, "If robed")
    click(laptop.locator("#place"), "Take Bronze key")
    table.act(laptop.locator("#place"), "takes it")
    table.go("East, through the door", "Six people in nightclothes")
    table.go("North, through the steel door", "The tower sank head first")
    for page in (gm, phone):
        check(page)

    with at_most(gm, 2):
        table.act(key, "DEX save, 7")
        table.roll_saves("1 1")
        table.act(table.follows, "^1d6 harm")
        table.all_see("#log", "a failed roll")

    table.go("North, down the stairs", "The bell stands mouth upward")
    table.act(key, "If pardon")
    table.roll_saves("6 5")
    table.act(table.follows, "Mark silenced")
    table.go("North, up the steps", "It is wonderfully quiet")
    table.act(key, "Loot 200 GP")
    table.act(phone.locator("#place"), "Share it out")
    table.act(key, "Ending: silenced")
    table.all_see("#place", "The adventure ends: silenced.")
    assert not any(words in phone.content() for words in ("Smoked eels", "Belfry", "Mother Grig"))


@pytest.mark.slow
def test_the_screen_stays_in_reach_beside_a_dialog_and_wanderers_are_two_clicks(demo, visitor):
    table = Delvers(demo, visitor)
    gm = table.gm
    press(gm, "Abandon")
    end_the_demos_fight(gm)
    press(gm, "Adventure")
    send(gm, "Put it on the table")

    press(gm, "Harm or heal")
    expect(panel(gm)).to_be_visible()
    screen = gm.locator("#screen").bounding_box()
    assert panel(gm).bounding_box()["x"] >= screen["x"] + screen["width"]
    gm.get_by_label("Scratch pad").fill("Grig owes them. {xp 5}")
    expect(gm.get_by_role("button", name="5 experience")).to_be_visible()
    gm.keyboard.press("Escape")
    expect(panel(gm)).to_be_hidden()
    gm.reload()
    expect(gm.get_by_label("Scratch pad")).to_have_value("Grig owes them. {xp 5}")

    gm.get_by_label("The next cue is for").select_option(label="Tamsin")
    table.act(gm, "5 experience")
    expect(gm.locator("#log .entry").last).to_contain_text("Tamsin gains 5 XP")
    expect(gm.locator("#log .entry").last).not_to_contain_text("Brannock")
    expect(gm.get_by_label("The next cue is for")).to_have_value("")

    click(table.key, "Read 2. Nave")
    expect(gm.locator("#reading")).to_contain_text("Rats nest in the pews")
    assert "Pillars" not in table.players[0].content()

    fights = table.follows.get_by_role("button", name=re.compile("^Fight"))
    for _ in range(30):
        gm.evaluate("sessionStorage.clicks = 0")
        table.act(table.key, "Wanderers")
        if fights.count():
            break
    fights.click()
    table.all_see("#fight", "Round 1")
    assert gm.evaluate("sessionStorage.clicks") == "2"
