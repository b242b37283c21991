"""The table as a game: what moves, and what a phone keeps in sight."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import box, check, panel, press, roll, send, signed_in

# Notes what is animated, since an animation may be over before it is looked for.
WATCH = """
window.moved = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
    moved.push(this.matches(".die") ? "die" : this.matches(".felt") ? this.textContent : this.id);
    return animate.apply(this, given);
};
"""
SMALL = {"width": 360, "height": 640}


def moved(page):
    return page.evaluate("moved.splice(0)")


def say(gm, words, *readers):
    box(gm).fill(words)
    press(gm, "Say")
    for page in (gm, *readers):
        expect(page.locator("#log")).to_contain_text(words)


def harm(gm, name, amount):
    press(gm, "Harm or heal")
    panel(gm).get_by_role("checkbox", name=name).check()
    panel(gm).get_by_label("Points").fill(amount)
    send(gm, "Apply")


def only_new_dice_tumble(gm, phone):
    with gm.expect_response("**/motion*.js"):
        say(gm, "Hush.", phone)
    say(gm, "Listen.")
    assert moved(gm) == []
    roll(gm, "3d6 for luck")
    expect(gm.locator("#log")).to_contain_text("for luck")
    assert moved(gm) == ["die"] * 3


def harm_is_felt_and_marks_the_party_tab(gm, phone):
    tab = phone.get_by_role("button", name="Party", exact=True)
    expect(tab).not_to_have_attribute("data-unread", "!")
    harm(gm, "Ysolde", "3")
    expect(tab).to_have_attribute("data-unread", "!")
    expect(phone.locator("#tab-news")).to_have_text("News in: Party, Log and dice")
    say(gm, "Ouch.")
    assert {"−3", gm.locator(".delver").first.get_attribute("id")} <= set(moved(gm))
    tab.click()
    expect(phone.locator("#tab-news")).to_have_text("News in: Log and dice")


def saves_never_hide_the_dice_box(gm, phone):
    press(phone, "Log and dice")
    for count in (2, 4):
        press(gm, "Ask for a save")
        send(gm, "Ask")
        expect(phone.locator("#pending").get_by_role("button", name="Roll (")).to_have_count(count)
    for size in (SMALL | {"height": 320}, SMALL):
        phone.set_viewport_size(size)
        expect(box(phone)).to_be_in_viewport(ratio=1)
        expect(phone.locator("#pending").get_by_role("button").first).to_be_in_viewport()
    assert box(phone).bounding_box()["y"] + 40 < phone.locator(".docked").bounding_box()["y"]
    check(phone)


def the_tools_take_one_row_or_fold_away(gm):
    assert gm.locator(".table-top").bounding_box()["height"] < 60
    gm.set_viewport_size(SMALL)
    expect(gm.locator("#gm-tools")).to_be_hidden()
    for name in ("Tools", "Pass time", "An hour"):
        press(gm, name)
    expect(gm.locator("#gm-tools")).to_be_hidden()
    expect(gm.get_by_role("button", name="Tools", exact=True)).to_be_focused()


@pytest.mark.slow
def test_the_table_moves_unless_asked_not_to_and_fits_a_phone(demo, visitor):
    gm = signed_in(visitor, demo["gm"], reduced_motion="no-preference")
    phone = signed_in(visitor, demo["players"][0], viewport=SMALL, reduced_motion="reduce")
    for page in (gm, phone):
        page.add_init_script(WATCH)
        page.goto(demo["table"])
    only_new_dice_tumble(gm, phone)
    harm_is_felt_and_marks_the_party_tab(gm, phone)
    saves_never_hide_the_dice_box(gm, phone)
    roll(gm, "2d6 in silence")
    expect(phone.locator("#log")).to_contain_text("in silence")
    assert moved(phone) == []
    the_tools_take_one_row_or_fold_away(gm)
