"""Each shipped solo, from the home page to a good end and to a death, on a phone."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rules import pool, tnt
from rules.dice.rolls import SeededDice
from rules.pool import character_file as pool_file
from rules.tnt import character_file
from tests.browser.habits import check, panel, press, visit
from tests.browser.test_playing_alone import signed_up

pytestmark = pytest.mark.slow
TUESDAY, FIRE = "You Died on Tuesday", "The Borrowed Fire"


class Reader:
    """A player who rolls what is asked for, and stands up to any wanderer."""

    def __init__(self, page, title, character_text):
        self.page = page
        page.goto("/")
        visit(page, "Play alone")
        press(page.get_by_role("form", name=title), "Gather a party first")
        press(page, "Upload")
        file = {"name": "ada.json", "mimeType": "application/json", "buffer": character_text.encode()}
        panel(page).locator("[type=file]").set_input_files(file)
        press(panel(page), "Add the character")
        press(page, "Begin")
        self.story, self.end = page.get_by_role("article", name="The story"), page.locator(".the-end")
        expect(self.story).to_be_visible()

    def click(self, button):
        body = self.page.locator("body")
        before = body.get_attribute("data-at")
        button.first.click()
        expect(body).not_to_have_attribute("data-at", before)
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 360

    def answer(self, order="Fight up to 10"):
        """Until there is a way to choose, or an ending."""
        asked = self.page.get_by_role("button", name=re.compile(rf"^(Roll \(Ada\)|{order})$"))
        while asked.count():
            self.click(asked)

    def follow(self, *ways):
        for words in ways:
            self.answer()
            self.click(self.page.get_by_role("list", name="Choices").get_by_role("button", name=words))

    def ends(self, ending, words):
        expect(self.end.get_by_role("heading", name=ending, exact=True)).to_be_visible()
        expect(self.story).to_contain_text(words)
        check(self.page)
        self.page.get_by_role("link", name="Read the whole story").click()
        expect(self.page.get_by_text("who died" if ending == "Dead" else "who lived")).to_be_visible()
        check(self.page)


def delver(**scores):
    hero = tnt.random_hero(SeededDice(1), tnt.standard_book(), name="Ada", character_class="Warrior")
    return character_file.write_character(replace(hero, attributes=hero.attributes | scores))


def villager(score, **details):
    attributes = dict.fromkeys(("Body", "Intellect", "Social"), score)
    return pool_file.write_character(pool.Hero(name="Ada", attributes=attributes, **details))


def test_one_delver_is_owed_a_favour_and_the_next_keeps_running_from_mr_lovage_and_dies(site, visitor):
    page = signed_up(site, visitor)
    ada = Reader(page, TUESDAY, delver(STR=40, CON=60))
    ada.follow("walk in", "your purse", "Pay 15", "coughing", "old woman", "how long", "Thank her", "window")
    ada.follow("flap", "straw", "the apple", "Tell him", "Lost Property", "browse", "cloakroom tag", "Carry")
    ada.follow("staircase", "Resist collection", "green door", "Insist", "number 5", "trust her")
    ada.ends("Owed a favour", "I'll knock, dear")

    ada = Reader(page, TUESDAY, delver(STR=16, DEX=16, CON=90, LUC=3))
    ada.follow("walk in", "your purse", "Pay 15", "coughing", "window", "flap", "staircase", "the fee")
    ada.follow("Pay 35", "green door", "over the desk")
    ada.answer("Run away")
    ada.ends("Dead", "The records are now correct.")


def test_one_villager_brings_the_dragon_home_and_the_next_sets_out_badly_hurt_and_dies(site, visitor):
    page = signed_up(site, visitor)
    ada = Reader(page, FIRE, villager(20))
    ada.follow("cottage", "Set out", "your shirt", "the pines", "the lamp", "weir", "far bank", "the boy")
    ada.follow("Steal", "the steps", "the ledge", "is dead", "have heard", "last word", "all three", "knock")
    ada.ends("Brought her home", "leaves a gap")

    ada = Reader(page, FIRE, villager(1, health=pool.Health.BADLY_INJURED))
    ada.follow("hearthstone", "Set out", "Saddle the mare")
    ada.answer()
    ada.ends("Dead", "You land on the frozen ruts")
