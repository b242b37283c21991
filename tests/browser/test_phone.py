"""What a player on a phone must see without scrolling about."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, choose_first, draft_steps, go, press, signed_in


def news_is_counted_behind_its_tab(page, gm):
    tab = page.get_by_role("button", name="Log and dice", exact=True)
    gm.get_by_label("Say something").fill("Something stirs.")
    press(gm, "Say")
    expect(tab).to_have_attribute("data-unread", "1")
    tab.click()
    expect(page.locator("[data-unread]")).to_have_count(0)


def the_log_keeps_its_place_until_the_reader_acts(page, gm):
    log, below = page.locator("#log"), page.get_by_role("button", name="New below")
    last, tab = log.locator(".entry").last, page.get_by_role("button", name="Log and dice", exact=True)

    def scroll_up():
        log.evaluate("log => new Promise(done => { log.onscrollend = done; log.scrollTop = 0; })")
        expect(last).not_to_be_in_viewport()

    scroll_up()
    gm.get_by_label("Say something").fill("It comes closer.")
    press(gm, "Say")
    expect(below).to_be_in_viewport()
    expect(last).not_to_be_in_viewport()
    below.click()
    expect(last).to_be_in_viewport()
    scroll_up()
    tab.click()
    expect(last).to_be_in_viewport()
    scroll_up()
    page.get_by_label("Say something").fill("/roll 2d")
    press(page, "Say")
    expect(last.locator(".total")).to_be_in_viewport()
    expect(below).to_be_hidden()


def a_sheets_tab_opens_in_view(page, sheet):
    page.goto(sheet)
    tab = page.get_by_role("navigation", name="Sheet").get_by_role("link", name="Crafting")
    expect(tab).to_be_in_viewport()
    tab.click()
    expect(page.locator("#sheet-crafting")).to_be_in_viewport()


def choose_with_next_in_view(step):
    choose_first(step)
    expect(step.get_by_role("button", name="Next")).to_be_in_viewport()


def the_price_list_shops_and_the_gold_stays_in_view(page):
    go(page, "Characters")
    step = next(step for step in draft_steps(page, choose_with_next_in_view) if "outfit" in page.url)
    step.get_by_text("Buy from the price list").click()
    for ware in ("Torch", "Arrows", "Torch"):
        press(step, f"Add {ware}")
    expect(step.get_by_label("Buy as well")).to_have_value("2 x Torch\n20 x Arrows")
    expect(step.get_by_text("94.8 GP")).to_be_in_viewport()
    check(page)


@pytest.mark.slow
def test_a_player_on_a_phone(demo, visitor):
    gm, page = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0], **PHONE)
    gm.goto(demo["table"])
    page.goto(demo["table"])
    news_is_counted_behind_its_tab(page, gm)
    the_log_keeps_its_place_until_the_reader_acts(page, gm)
    a_sheets_tab_opens_in_view(page, demo["sheet"])
    the_price_list_shops_and_the_gold_stays_in_view(page)
