"""Writing an adventure in the browser."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, go, panel, press, send, signed_in

pytestmark = pytest.mark.slow


@pytest.fixture
def gm(visitor, demo):
    page = signed_in(visitor, demo["gm"], viewport={"width": 1280, "height": 900})
    page.goto(demo["table"])
    go(page, "Adventures")
    press(page, "New adventure")
    page.get_by_label("Title").fill("The Salt Cellar")
    press(panel(page), "Start writing")
    expect(page.get_by_role("heading", name="The Salt Cellar", level=1)).to_be_visible()
    return page


def text(page):
    return page.get_by_label("Text", exact=True)


def write(page, kind, words):
    press(page, kind)
    page.keyboard.type(words)


def add_exit(page, to, wording, *ticks):
    press(page, "Exit")
    panel(page).get_by_label("Leads to").fill(to)
    panel(page).get_by_label("What players read", exact=True).fill(wording)
    for label in ticks:
        panel(page).get_by_label(label).check()
    send(page, "Add the exit")
    expect(page.get_by_role("region", name="On your screen")).to_contain_text(wording)


def open_place(page, name):
    page.get_by_role("navigation", name="Places").get_by_role("link", name=name).click()
    expect(page.get_by_label("Name", exact=True)).to_have_value(name)


def save(page):
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("Saved")


def test_a_gm_writes_three_rooms_with_the_buttons_alone(gm):
    players, menu = gm.get_by_role("region", name="What players get"), gm.locator("#cue-menu")
    write(gm, "Read aloud", "Steps go down into the dark.")
    write(gm, "GM's note", "The third step is greased.")
    add_exit(gm, "2. Cellar", "Take the steps")
    open_place(gm, "2. Cellar")
    write(gm, "Read aloud", "Barrels line the walls.")
    picture = io.BytesIO()
    Image.new("RGB", (60, 40), "tan").save(picture, "PNG")
    with gm.expect_file_chooser() as chooser:
        press(gm, "Picture for players")
    chooser.value.set_files({"name": "cellar.png", "mimeType": "image/png", "buffer": picture.getvalue()})
    expect(players.get_by_role("img")).to_be_visible()

    press(gm, "Cue")
    press(menu, "Ask for a save")
    menu.get_by_label("Attribute").select_option("DEX")
    menu.get_by_label("Target").fill("difficult")
    menu.get_by_label("For those who fail: what happens").select_option("Harm")
    menu.get_by_label("How much").fill("lots")
    expect(menu.get_by_role("status")).to_contain_text("is not a number or dice")
    menu.get_by_label("How much").fill("2d6")
    expect(menu.get_by_role("status")).to_contain_text("{save DEX difficult else harm 2d6}This can be done.")
    check(gm)
    press(menu, "Insert")
    add_exit(gm, "3. Vault", "Behind a barrel", "Secret until it is found")
    expect(players).to_contain_text("Barrels line the walls.")
    for secret in ("Behind a barrel", "DEX"):
        expect(players).not_to_contain_text(secret)

    gm.locator('#chart [data-place="3"]').click()
    expect(gm.get_by_label("Name", exact=True)).to_have_value("3. Vault")
    press(gm, "Cue")
    press(menu, "Start a fight")
    menu.get_by_label("Foes").fill("2 goblins 12")
    press(menu, "Insert")
    expect(gm.get_by_role("region", name="On your screen")).to_contain_text("to win")
    press(gm, "Way out")
    panel(gm).get_by_label("What players read").fill("Up the coal chute")
    send(gm, "Add the way out")
    expect(players).to_contain_text("Up the coal chute")
    expect(gm.locator("#faults")).to_contain_text("Nothing is broken")
    check(gm)
    gm.set_viewport_size(PHONE["viewport"])
    check(gm)

    gm.set_viewport_size({"width": 1280, "height": 900})
    press(gm, "Put it on the table")
    expect(gm.locator("#room-key")).to_contain_text("The third step is greased.")
    expect(gm.locator("#room-key").get_by_role("button", name="Take the steps")).to_be_visible()


def test_cues_complete_as_they_are_typed(gm):
    text(gm).click()
    for typed, offered in [
        ("{sa", "save"),
        ("de", "DEX"),
        ("very", "very difficult"),
        (" el", "else"),
        ("go", "go"),
        ("ent", "1. Entrance"),
        ("} See [[e", "1. Entrance"),
    ]:
        gm.keyboard.type(typed)
        expect(gm.locator("[role=option][aria-selected=true]")).to_contain_text(offered)
        gm.keyboard.press("Enter")
    expect(text(gm)).to_have_value("{save DEX very difficult else go [[Entrance]]} See [[Entrance]]")


def test_nothing_typed_is_lost_to_another_place_a_reload_or_a_clash(gm):
    add_exit(gm, "Well", "A ladder")
    other = gm.context.new_page()
    other.goto(gm.url)
    text(gm).fill("Mine.")
    gm.goto(f"{gm.url.partition('?')[0]}?place=2")
    expect(gm.locator("#unsaved-elsewhere")).to_contain_text("1. Entrance")
    gm.go_back()
    expect(text(gm)).to_have_value("Mine.")
    gm.reload()
    expect(text(gm)).to_have_value("Mine.")

    text(other).fill("Theirs.")
    save(other)
    press(gm, "Save")
    expect(gm.get_by_role("alert")).to_contain_text("Theirs.")
    expect(text(gm)).to_have_value("Mine.")
    save(gm)
    expect(text(other)).to_have_value("Mine.")
    gm.locator("#toast").get_by_role("button", name="Undo").click()
    expect(text(gm)).to_have_value("Theirs.")


def test_a_deleted_place_comes_back_by_undo_or_by_one_click(gm):
    add_exit(gm, "Well", "A ladder")
    open_place(gm, "Well")
    write(gm, "Read aloud", "Wet.")
    press(gm, "Delete this place")
    expect(gm.get_by_label("Name", exact=True)).to_have_value("1. Entrance")
    gm.locator("#toast").get_by_role("button", name="Undo").click()
    open_place(gm, "Well")
    expect(gm.get_by_role("region", name="What players get")).to_contain_text("Wet.")
    press(gm, "Delete this place")
    press(gm.locator("#faults"), "Write “Well”")
    expect(gm.locator("#faults")).to_contain_text("It has no exit, go or end.")
    expect(gm.get_by_label("Name", exact=True)).to_have_value("Well")


def test_a_table_and_a_page_have_the_same_tools(gm, demo):
    gm.get_by_role("link", name="New table").click()
    rows = gm.locator("textarea[name=text]")
    rows.fill("1 A draught\n2 A pit")
    press(gm, "Cue")
    press(gm.locator("#cue-menu"), "Move the party")
    gm.locator("#cue-menu").get_by_label("Place").fill("1. Entrance")
    gm.keyboard.press("Enter")
    expect(rows).to_have_value("1 A draught\n2 A pit {go [[Entrance]]}")

    gm.goto(demo["table"].replace("table/", "world/wiki/new/"))
    body = gm.locator("textarea[name=body]")
    body.press_sequentially("{")
    expect(gm.get_by_role("option", name="Leave treasure")).to_be_visible()
    body.press_sequentially("\n{loot 5 GP, 2 torc")
    gm.get_by_role("listbox").get_by_role("option", name="Torch").first.click()
    expect(body).to_have_value(re.compile(r"^\{\n\{loot 5 GP, 2 Torch"))


def test_a_place_is_saved_on_leaving_it_and_before_download_and_print(gm):
    add_exit(gm, "Well", "A ladder")
    text(gm).fill("> Dry steps.")
    open_place(gm, "Well")
    text(gm).fill("> Wet stones.")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download", exact=True).click()
    written = download.value.path().read_text()
    assert "Dry steps." in written
    assert "Wet stones." in written
    text(gm).fill("> Green slime.")
    gm.get_by_role("link", name="Print", exact=True).click()
    expect(gm.locator(".key")).to_contain_text("Green slime.")


def test_a_place_that_cannot_be_saved_stays_open_and_says_why(gm):
    add_exit(gm, "Well", "A ladder")
    gm.get_by_label("Name", exact=True).fill("Well")
    gm.get_by_role("navigation", name="Places").get_by_role("link", name="Well").click()
    expect(gm.get_by_text("Another place has that name.").first).to_be_in_viewport()
    expect(gm.locator("#desk")).to_have_attribute("data-number", "1")


def test_on_a_phone_the_text_begins_on_the_first_screen(gm):
    gm.set_viewport_size({"width": 360, "height": 740})
    assert text(gm).bounding_box()["y"] + gm.evaluate("scrollY") < 640
