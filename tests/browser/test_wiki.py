"""The wiki, where drafts and open pages meet its secrets."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, press, signed_in, visit
from tests.browser.test_drafts import stored

pytestmark = pytest.mark.slow


def write(page, title, body):
    page.get_by_label("Title").fill(title)
    page.locator("textarea[name=body]").fill(body)
    stored(page)


def test_a_private_notes_draft_never_opens_as_a_page_for_everyone(demo, visitor):
    player, wiki = signed_in(visitor, demo["players"][0]), demo["table"].replace("table/", "world/wiki/")
    player.goto(wiki)
    visit(player, "Private note")
    write(player, "Plans", "Rob the others")
    player.goto(wiki)
    visit(player, "New page")
    expect(player.locator("textarea[name=body]")).to_have_value("")
    write(player, "Songs", "La la")
    player.goto(wiki + "new/?kind=place")
    expect(player.locator("textarea[name=body]")).to_have_value("La la")
    player.goto(wiki)
    visit(player, "Private note")
    expect(player.locator("textarea[name=body]")).to_have_value("Rob the others")
    press(player, "Save the page")
    expect(player.locator("#page")).to_contain_text("Only me")
    assert "Rob" not in stored(player)


def test_what_is_hidden_again_leaves_every_open_page_and_a_draft_can_be_copied(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0], **PHONE)
    gm.goto(demo["table"].replace("table/", "world/wiki/new/"))
    write(gm, "Crooked Mill", "Flour. ||Nightshade||")
    gm.get_by_label("Who reads it").select_option("everyone")
    gm.get_by_label("may edit it").check()
    press(gm, "Save the page")
    press(gm.locator(".gm-passage"), "Reveal")
    expect(gm.locator(".gm-passage")).to_have_count(0)
    player.goto(gm.url + "edit/")
    write(player, "Crooked Mill", "My long tale")

    tabs = [player.context.new_page() for _ in range(3)]
    addresses = (gm.url, gm.url + "history/", demo["table"].replace("table/", "world/journal/log/"))
    for tab, address in zip(tabs, addresses, strict=True):
        tab.goto(address)
        expect(tab.locator("main")).to_contain_text("Nightshade")
    for button, gone in (("Hide again", "Nightshade"), ("Hide from players", "Crooked Mill")):
        press(gm, button)
        for tab in tabs:
            expect(tab.locator("html")).not_to_contain_text(gone)

    player.reload()
    expect(player.get_by_label("Your unsent draft")).to_have_value("My long tale")
    check(player)


def test_a_links_preview_opens_by_pointer_or_keyboard_and_stays_until_dismissed(demo, visitor):
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["table"].replace("table/", "world/wiki/new/"))
    write(gm, "Quay", "# One\n[Top](#part-one) [[The Dry Bucket]]\n# Act 3.5\n# Three")
    press(gm, "Save the page")
    link, glance = gm.locator(".wiki-leaf").get_by_role("link", name="The Dry Bucket"), gm.locator("#glance")
    link.hover()
    glance.hover()
    expect(glance).to_contain_text("The Dry Bucket")
    gm.keyboard.press("Escape")
    expect(glance).to_have_count(0)
    gm.mouse.move(0, 0)
    gm.get_by_role("link", name="Top", exact=True).press("Tab")
    expect(link).to_have_attribute("aria-describedby", "glance")
    gm.goto(gm.url + "#part-act-3-5")
    expect(gm.locator(":target")).to_have_text("Act 3.5")
