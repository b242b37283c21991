import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, panel, press, send, visit
from tests.browser.test_evening import make_account

pytestmark = pytest.mark.slow
# Contrast cannot be judged while a passage fades in.
STILL_PHONE = {**PHONE, "reduced_motion": "reduce"}
CAVE = """# The Cave
## Mouth
> A low mouth.
- [[Ledge|Climb]]
- [[Den|Go in]]
## Ledge
> A narrow ledge.
{save DEX 1 else say "You slip."}
- [[Den|Drop down]]
- [[Mouth|Go back]]
## Den
> A foul den.
{fight rat 3}
- [[end:home|Go home]]
"""


def signed_up(site, visitor):
    page = visitor(**STILL_PHONE)
    page.goto(site.owner_link)
    make_account(page, "ann", "Create the owner")
    return page


def joined(visitor, link, name):
    page = visitor(**STILL_PHONE)
    page.goto(link)
    visit(page, "Make an account")
    make_account(page, name, "Create account")
    press(page, "Join the party")
    return page


def all_read(pages, words):
    for page in pages:
        expect(page.locator("#page")).to_contain_text(words)


def way(page, words):
    return page.get_by_role("list", name="Choices").get_by_role("button", name=words)


def test_two_presses_lead_from_signing_up_to_the_first_choice_and_the_run_waits(site, visitor):
    page = signed_up(site, visitor)
    check(page)
    visit(page, "Play alone")
    check(page)
    press(page.get_by_role("form", name="You Died on Tuesday"), "Roll a character and begin")
    expect(way(page, "").first).to_be_enabled()
    page.goto("/")
    visit(page, "Continue")
    expect(way(page, "").first).to_be_enabled()

    page.goto("/play/")
    endless = page.get_by_role("form", name="Endless")
    endless.get_by_role("radio").last.check()
    press(endless, "Roll a character and begin")
    way(page, "leave the dungeon").click()
    all_read([page], "lives on")
    press(page, "Go deeper")
    all_read([page], "dungeon 2")
    page.goto("/play/")
    press(page.locator(".run").filter(has_text="Tuesday"), "Delete")
    press(panel(page), "Delete")
    expect(page.locator(".run")).to_have_count(2)


def test_three_friends_gather_vote_and_go_on_when_one_leaves(site, visitor):
    ann = signed_up(site, visitor)
    visit(ann, "Play alone")
    own = ann.get_by_role("form", name="An adventure of your own")
    own.get_by_label("File").set_input_files(
        {"name": "a.md", "mimeType": "text/plain", "buffer": CAVE.encode()}
    )
    press(own, "Gather a party first")
    press(ann, "Invite friends")
    expect(ann.get_by_label("Say something")).to_be_visible()
    link = ann.locator("#friends-link").inner_text()
    bo = joined(visitor, link, "bo")
    for page in (bo, ann):
        press(page, "Roll one")
    expect(ann.locator("#gathered article")).to_have_count(2)
    check(ann)
    press(ann, "Begin")
    all_read([ann, bo], "A low mouth")

    # A suggestion moves nobody. A latecomer, and what she says, show up by themselves.
    way(bo, "Go in").click()
    expect(way(ann, "Go in")).to_contain_text("bo")
    cy = joined(visitor, link, "cy")
    expect(way(cy, "Climb")).to_be_disabled()
    check(cy)
    press(cy, "Roll one")
    expect(ann.locator("#party .delver")).to_have_count(3)
    cy.get_by_label("Say something").fill("Up, surely")
    press(cy, "Say")
    expect(ann.locator("#log")).to_contain_text("Up, surely")

    press(ann, "We vote")
    expect(cy.locator("#choices")).to_contain_text("Most votes win")
    way(cy, "Climb").click()
    expect(way(ann, "Climb")).to_contain_text("cy")
    way(ann, "Climb").click()
    all_read([ann, bo, cy], "A narrow ledge")

    # Her save is still to be rolled.
    press(cy, "Leave")
    press(panel(cy), "Leave")
    expect(ann.locator("#log")).to_contain_text("cy leaves the run")
    press(ann, "Go on without waiting")
    way(bo, "Go back").click()
    expect(way(ann, "Go back")).to_contain_text("bo")
    way(ann, "Drop down").click()
    all_read([ann, bo], "A foul den")
    press(ann, "Remove bo")
    send(ann, "Remove")
    expect(bo.get_by_text("has stopped updating")).to_be_visible()
    press(ann.get_by_role("group", name="Choices for all your characters"), "Fight up to 10")
    way(ann, "Go home").click()
    expect(ann.get_by_role("heading", name="Home")).to_be_visible()
    check(ann)
