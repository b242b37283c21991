"""A week between games, played on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import (
    PHONE,
    check,
    end_the_demos_fight,
    go,
    panel,
    press,
    send,
    signed_in,
    visit,
)


def pass_a_week(gm):
    press(gm, "Pass time")
    press(gm, "Another span…")
    panel(gm).locator("[name=span]").fill("7 days")
    panel(gm).locator(".panel-buttons .primary").click()
    expect(panel(gm)).to_be_hidden()


def learn_to_forge(page):
    go(page, "Home")
    page.locator(":has(> button)", has_text="Brannock has").get_by_role("button", name="Level up").click()
    expect(panel(page)).to_contain_text("An Edge for level 3")
    for point in panel(page).get_by_role("radio", name="CON", exact=True).all():
        point.check()
    panel(page).get_by_role("radio", name="Smithing").check()
    send(page, "Take levels 2 to 3")


def forge(page, gm):
    go(page, "Characters")
    visit(page, "Brannock")
    visit(page, "Crafting")
    bench = page.locator("#sheet-crafting")
    pass_a_week(gm)
    expect(bench).not_to_contain_text("On the workbench")
    bench.get_by_role("button", name="Make").first.click()
    expect(panel(page).locator(".preview")).to_contain_text("Materials")
    send(page, "Start work")
    expect(bench).to_contain_text("On the workbench")
    check(page)


def catch_up_and_write(page):
    go(page, "World")
    visit(page, "Journal")
    expect(page.get_by_role("main")).to_contain_text("120 XP for Brannock.")
    visit(page, "Wiki")
    visit(page, "New page")
    page.get_by_label("Title").fill("Roots and berries")
    page.locator("textarea[name=body]").press_sequentially("Ask at [[The Dry")
    suggestion = page.get_by_role("option", name="The Dry Bucket").and_(page.locator("li"))
    expect(suggestion).to_be_in_viewport()
    suggestion.click()
    save = page.locator(".wiki-editor .primary")
    expect(save).to_be_in_viewport()
    check(page)
    save.click()
    expect(page.get_by_role("heading", name="Roots and berries")).to_be_visible()
    visit(page, "The Dry Bucket")
    expect(page.get_by_role("link", name="Roots and berries")).to_be_visible()


@pytest.mark.slow
def test_a_player_learns_a_craft_forges_reads_the_recap_and_writes_a_page(demo, visitor):
    gm, page = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0], **PHONE)
    gm.goto(demo["table"])
    end_the_demos_fight(gm)
    press(gm, "Award XP")
    panel(gm).get_by_label("XP for each").fill("600")
    panel(gm).get_by_label("Reason").fill("The well")
    expect(panel(gm).locator(".preview")).to_contain_text("Already awarded to Brannock")
    panel(gm).get_by_label("Give this as well").check()
    send(gm, "Award")
    page.goto(demo["table"])
    learn_to_forge(page)
    forge(page, gm)
    catch_up_and_write(page)

    gm.goto(page.url.partition("world/")[0])
    go(gm, "Characters")
    gm.set_viewport_size({"width": 1280, "height": 600})
    visit(gm, "Brannock")
    visit(gm, "Crafting")
    expect(gm.get_by_role("button", name="Pass time to its end")).to_be_in_viewport()
