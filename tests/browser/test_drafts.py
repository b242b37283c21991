"""What is typed survives, in every kind of form."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.habits import (
    PHONE,
    check,
    draft_steps,
    end_the_demos_fight,
    go,
    panel,
    press,
    send,
    signed_in,
)

pytestmark = pytest.mark.slow
BACK = "Your unsent draft is back"


def stored(page):
    return page.evaluate("new Promise(done => setTimeout(() => done(JSON.stringify(localStorage))))")


def reopened(page):
    """Close the tab, and open its address in a new one."""
    stored(page)
    again, address = page.context.new_page(), page.url
    page.close()
    again.goto(address)
    return again


def say(page):
    return page.get_by_label("Say something")


def test_a_page_a_note_and_a_plain_form_survive_until_they_are_accepted(demo, visitor):
    gm = signed_in(visitor, demo["gm"])
    new_page = demo["table"].replace("table/", "world/wiki/new/")
    gm.goto(new_page)
    gm.locator("[name=body]").fill("An hour's\n**writing**")
    gm.locator(".wiki-editor .primary").click()
    expect(gm.locator(".error")).to_be_visible()
    gm = reopened(gm)
    expect(gm.locator("[name=body]")).to_have_value("An hour's\n**writing**")
    expect(gm.locator("#page-preview strong")).to_have_text("writing")
    gm.get_by_label("Title").fill("Kept")
    gm.locator(".wiki-editor .primary").click()
    expect(gm.get_by_role("heading", name="Kept")).to_be_visible()
    assert "writing" not in stored(gm)

    gm.goto(demo["sheet"] + "notes/")
    gm.get_by_label("Your notes").fill("Trust nobody")
    go(gm, "Table")
    gm.go_back()
    expect(gm.get_by_label("Your notes")).to_have_value("Trust nobody")
    press(gm, "Discard")
    expect(gm.get_by_label("Your notes")).to_have_value("")
    assert "Trust" not in stored(gm)

    gm.goto("/campaigns/new/")
    gm.get_by_label("Name").fill(" ")
    gm.get_by_label("What is it about?").fill("Dragons")
    press(gm, "Start the campaign")
    expect(gm.locator(".error")).to_be_visible()
    gm = reopened(gm)
    expect(gm.get_by_label("What is it about?")).to_have_value("Dragons")
    gm.get_by_label("Name").fill("Second")
    with gm.expect_navigation():
        press(gm, "Start the campaign")
    assert "Dragons" not in stored(gm)


def test_a_draft_reverts_nothing_and_shows_a_clash(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0], **PHONE)

    def story(page, **fields):
        page.goto(demo["sheet"] + "notes/")
        press(page, "Edit the story")
        expect(panel(page)).to_be_visible()
        for label, text in fields.items():
            panel(page).get_by_label(label).fill(text)
        stored(page)

    story(player, Backstory="Raised by wolves")
    player.keyboard.press("Escape")
    story(gm, Motivation="Revenge")
    send(gm, "Save")
    story(player)
    expect(panel(player).get_by_label("Backstory")).to_have_value("Raised by wolves")
    expect(panel(player).get_by_label("Motivation")).to_have_value("Revenge")
    expect(panel(player)).not_to_contain_text("changed on the site")

    story(gm, Backstory="Raised by owls")
    send(gm, "Save")
    for _ in range(2):
        story(player)
        expect(panel(player)).to_contain_text("“Backstory” changed on the site")
    check(player)
    press(panel(player), "Save")
    expect(panel(player).locator(".error")).to_contain_text("Raised by owls")
    send(player, "Save")
    expect(player.locator("#sheet-story")).to_contain_text("Raised by wolves")
    expect(player.locator("#sheet-story")).to_contain_text("Revenge")
    assert "wolves" not in stored(player)


def test_a_paper_character_and_a_step_of_creation_survive(demo, visitor):
    player = signed_in(visitor, demo["players"][0])
    player.goto(demo["table"])
    go(player, "Characters")
    press(player, "Type one in")
    panel(player).get_by_label("Name", exact=True).fill("Paper Tom")
    player.keyboard.press("Escape")
    press(player, "Type one in")
    expect(panel(player).get_by_label("Name", exact=True)).to_have_value("Paper Tom")
    press(panel(player), "Cancel")

    def choose(step):
        if step.get_by_role("radio").count() and not step.get_by_role("radio", checked=True).count():
            step.get_by_role("radio").first.check()
            stored(player)
            player.reload()
            expect(step).to_contain_text(BACK)
            expect(step.get_by_role("radio").first).to_be_checked()

    *_, step = draft_steps(player, choose)
    step.get_by_label("Name").fill("Rolled Meg")
    expect(reopened(player).locator("#step").get_by_label("Name")).to_have_value("Rolled Meg")


def test_a_spell_cast_by_its_targets_button_leaves_no_draft(demo, visitor):
    # The demo opens on a rolled round, in which a player cannot cast.
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["table"])
    end_the_demos_fight(gm)
    expect(gm.get_by_text("End the fight")).to_have_count(0)
    player = signed_in(visitor, demo["players"][0])
    player.goto(demo["table"])
    player.get_by_role("button", name="Cast", exact=True).first.click()
    panel(player).get_by_role("button", name=re.compile("Heal")).first.click()
    panel(player).get_by_role("checkbox").first.check()
    assert "/cast/" in stored(player)
    press(panel(player), "Cast on Brannock")
    expect(panel(player).get_by_role("alert")).to_contain_text("Brannock is unhurt")
    expect(panel(player).get_by_role("checkbox", name="Brannock")).to_be_checked()
    panel(player).get_by_label("Cast even if it can do nothing").check()
    press(panel(player), "Cast on Brannock")
    expect(panel(player)).to_be_hidden()
    assert "/cast/" not in stored(player)


def test_a_double_click_loads_one_demo_and_shows_its_passwords(site, visitor):
    owner = visitor()
    owner.goto(site.owner_link)
    owner.get_by_label("Username").fill("owner")
    for box in owner.locator("[type=password]").all():
        box.fill("a long enough phrase")
    owner.locator("main .primary").click()
    owner.get_by_role("button", name="Load a dice-pool demo").evaluate(
        "button => (button.click(), setTimeout(() => button.click(), 50))"
    )
    expect(owner.get_by_role("heading", name="The demo is ready")).to_be_visible()
    owner.reload()
    expect(owner.get_by_text("done only once")).to_be_visible()


def test_a_long_paste_is_refused_whole_and_not_cut_short(demo, visitor):
    player = signed_in(visitor, demo["players"][0])
    player.goto(demo["sheet"] + "notes/")
    press(player, "Edit the story")
    panel(player).get_by_label("Motivation").fill("x" * 300)
    press(panel(player), "Save")
    expect(panel(player).locator(".error")).to_contain_text("it has 300")


def test_a_whisper_stays_one_even_when_its_hearer_leaves(demo, visitor):
    player, friend = (signed_in(visitor, account) for account in demo["players"][:2])
    player.goto(demo["table"])
    say(player).fill("/wisper gm I pocket the gem")
    press(player, "Say")
    expect(player.locator(".talk-pane .error")).to_contain_text("not a command")
    expect(say(player)).to_have_value("/wisper gm I pocket the gem")
    say(player).fill("Take the ruby")
    hearer = f"Whisper: {demo['players'][1]['username']}"
    player.get_by_label("To", exact=True).select_option(label=hearer)
    player.get_by_text("Use real dice").click()
    player.get_by_label("The faces that you threw").fill("6 6")
    player = reopened(player)
    expect(player.locator("#listeners :checked")).to_have_text(hearer)
    expect(say(player)).to_have_value("Take the ruby")
    expect(player.get_by_label("The faces that you threw")).to_have_value("")
    check(player)

    entries = player.locator("#log .entry").count()
    friend.goto(demo["table"].replace("table/", "leave/"))
    friend.locator("main .primary").click()
    expect(player.locator("#log .entry")).to_have_count(entries + 1)
    for _ in range(2):
        press(player, "Say")
        expect(player.locator(".talk-pane .error")).to_contain_text("has left")
        player = reopened(player)
    expect(player.locator("#log")).not_to_contain_text("Take the ruby")


def test_drafts_are_one_accounts_and_hold_no_credentials(demo, visitor):
    def sign_in(account):
        gm.goto("/accounts/login/")
        gm.get_by_label("Username").fill(account["username"])
        gm.get_by_label("Password").fill(account["password"])
        press(gm, "Sign in")
        expect(gm.get_by_role("heading", name="My campaigns")).to_be_visible()
        gm.goto(demo["table"])

    gm = signed_in(visitor, demo["gm"])
    gm.goto("/accounts/password/change/")
    gm.locator("[name=password1]").fill("hush-hush")
    assert "hush" not in stored(gm)
    gm.goto(demo["table"].replace("table/", "discord/"))
    gm.get_by_label("Webhook address").fill("hush-hush")
    assert "hush" not in stored(gm)

    gm.goto(demo["table"])
    say(gm).fill("The miller did it")
    go(gm, "Players")
    with gm.expect_navigation():
        gm.locator("[hx-post$='view-as/']").first.click()
    gm.goto(demo["table"])
    expect(say(gm)).to_have_value("")
    gm.context.clear_cookies()
    sign_in(demo["gm"])
    expect(say(gm)).to_have_value("The miller did it")
    gm.context.clear_cookies()
    sign_in(demo["players"][0])
    expect(say(gm)).to_have_value("")
    assert "miller" not in stored(gm)

    say(gm).fill("My own secret")
    other_tab = gm.context.new_page()
    other_tab.goto("/accounts/logout/")
    with other_tab.expect_navigation():
        press(other_tab.locator("main"), "Sign out")
    gm.wait_for_function("() => !localStorage.length")
    say(gm).fill("My own secret, still")
    assert stored(gm) == stored(other_tab) == "{}"
