"""A GM and two players, each in a browser of their own, from an empty site to the morning after."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, go, panel, press, roll_a_character, send, signed_in

PASSWORD = "torch and ten-foot pole"


def make_account(page, username, button):
    page.get_by_label("Username").fill(username)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    press(page, button)


def found_campaign(gm, site):
    gm.goto(site.owner_link)
    make_account(gm, "keeper", "Create the owner")
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("Name").fill("Under <b>Khazan</b>")
    press(gm, "Start the campaign")
    press(gm, "Invite players")
    return gm.locator("#invitations code").inner_text()


def join(page, link, username):
    page.goto(link)
    page.get_by_role("link", name="Make an account").click()
    make_account(page, username, "Create account")
    expect(page.get_by_role("heading", name="Under <b>Khazan</b>")).to_be_visible()


def take_a_random_character(page, name):
    press(page, "Random character")
    panel(page).get_by_label("Name").fill(name)
    press(panel(page), "Make the character")
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()


def go_to_table(page):
    go(page, "Table")
    expect(page.locator("#clock")).to_be_visible()


def roll(page, label):
    page.get_by_label("Say something").fill(f"2d6 {label}")
    press(page.locator(".talk-pane"), "Roll")
    expect(page.locator("#log")).to_contain_text(label)


def all_see(pages, region, text):
    for page in pages:
        expect(page.locator(region)).to_contain_text(text)


def lines(page):
    return page.locator("#log .line > p").all_text_contents()


@pytest.mark.slow
def test_a_group_plays_its_first_evening(site, visitor):
    everyone = gm, olga, yamada = visitor(), visitor(), visitor(**PHONE)
    link = found_campaign(gm, site)
    go_to_table(gm)
    join(olga, link, "Ольга")
    join(yamada, link, "山田")
    olga.get_by_role("link", name="Make a character", exact=True).click()
    roll_a_character(olga, "Бранка")
    take_a_random_character(yamada, "<i>Kaede</i>")
    go_to_table(olga)
    go_to_table(yamada)
    all_see(everyone, "#party", "Бранка")
    all_see(everyone, "#party", "<i>Kaede</i>")

    # A save, answered with one click each, while one player is half-way through a sentence.
    olga.get_by_label("Say something").fill("I look dow")
    press(gm, "Ask for a save")
    expect(panel(gm).locator(".preview")).to_contain_text("%")
    send(gm, "Ask")
    yamada.get_by_role("button", name="Roll (<i>Kaede</i>)").click()
    all_see(everyone, "#log", "<i>Kaede</i>: DEX save against 10")
    olga.keyboard.type("n the well")
    expect(olga.get_by_label("Say something")).to_have_value("I look down the well")
    olga.keyboard.press("Enter")
    olga.get_by_role("button", name="Roll (Бранка)").click()
    all_see(everyone, "#log", "Бранка: DEX save against 10")

    # A browser that was away gets each roll once, in order.
    yamada.context.set_offline(True)
    for page, label in ((olga, "first"), (gm, "second"), (olga, "third")):
        roll(page, label)
    assert "first (2d6)" not in lines(yamada)
    yamada.context.set_offline(False)
    all_see(everyone, "#log", "third")
    assert [line for line in lines(yamada) if "(2d6)" in line] == [
        "first (2d6)",
        "second (2d6)",
        "third (2d6)",
    ]

    press(gm, "Quick fight")
    panel(gm).get_by_label("Monsters").fill("6 orcs 10")
    send(gm, "Start the fight")
    all_see(everyone, "#fight", "Orc 6")
    for number in (2, 3):
        press(gm, "Roll the round")
        press(gm, "Apply")
        all_see(everyone, "#fight", f"Round {number}")
    all_see(everyone, "#clock", "08:00:20")
    expect(gm.locator("#log .bout")).to_have_count(2)
    gm.get_by_text("Every step and die").first.click()
    expect(gm.locator("#log .steps").first).to_contain_text("Round 1 is rolled")
    gm.get_by_label("Show preparation").check()
    expect(gm.locator("#log")).to_contain_text("makes a link")
    gm.get_by_label("Show preparation").uncheck()
    expect(gm.locator("#log")).not_to_contain_text("makes a link")

    gm.locator("#log").get_by_role("button", name="Undo").last.click()
    all_see(everyone, "#fight", "Round 2")
    all_see(everyone, "#clock", "08:00:10")
    expect(olga.locator("#log .undone")).to_have_count(1)

    press(gm, "Award XP")
    panel(gm).get_by_label("XP for each").fill("lots")
    panel(gm).get_by_label("Reason").fill("The orcs")
    press(panel(gm), "Award")
    expect(panel(gm).get_by_role("alert")).to_contain_text("Type a whole number")
    panel(gm).get_by_label("XP for each").fill("300")
    send(gm, "Award")
    all_see(everyone, "#log", "Бранка gains 300 XP: The orcs")
    for page in everyone:
        check(page)

    before = lines(olga)
    site.restart()
    olga.reload()
    assert lines(olga) == before
    expect(olga.locator("#fight")).to_contain_text("Round 2")
    roll(gm, "morning")
    all_see(everyone, "#log", "morning")


@pytest.mark.slow
def test_a_removed_members_open_page_empties_and_stops_updating(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0])
    player.goto(demo["table"])
    gm.goto(f"/campaigns/{demo['campaign']}/people/")
    press(gm.get_by_role("listitem").filter(has_text=demo["players"][0]["username"]), "Remove")
    send(gm, "Remove")
    expect(player.get_by_text("has stopped updating")).to_be_visible()
    expect(player.locator("#log")).to_have_count(0)
    go_to_table(gm)
    roll(gm, "afterwards")
    expect(gm.locator("#log")).to_contain_text("afterwards")
    expect(player.locator("body")).not_to_contain_text("afterwards")
