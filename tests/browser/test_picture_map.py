import pytest
from playwright.sync_api import expect

from tests.adventures.maps.painted import BOXES, DOOR, HALL, KEEP, STORE, as_upload, painting
from tests.browser.habits import PHONE, check, end_the_demos_fight, go, panel, press, signed_in

ON_SCREEN = (
    "([x, y]) => new DOMPoint(x, y).matrixTransform(document.getElementById('chart').getScreenCTM()).toJSON()"
)


def at(page, *spot):
    found = page.evaluate(ON_SCREEN, spot)
    return found["x"], found["y"]


def drag(page, box):
    page.mouse.move(*at(page, *box[:2]))
    page.mouse.down()
    page.mouse.move(*at(page, *box[2:]), steps=4)
    page.mouse.up()


def upload(page, opening, button, name, data):
    press(page, opening)
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    panel(page).locator("[type=file]").set_input_files(file)
    with page.expect_navigation():
        press(panel(page), button)


@pytest.mark.slow
def test_a_picture_is_outlined_and_uncovered_place_by_place(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0], **PHONE)
    gm.goto(demo["table"])
    end_the_demos_fight(gm)
    go(gm, "Adventures")
    upload(gm, "Upload a file", "Upload it", "keep.md", KEEP.encode())
    upload(gm, "Use a picture as the map", "Upload", "map.png", as_upload(painting()).read())
    expect(gm.locator("#next-shape")).to_have_text("Drag a rectangle round 1. Hall")
    drag(gm, BOXES[HALL])
    press(gm, "Outline")
    left, top, right, bottom = BOXES[STORE]
    for corner in [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]:
        gm.mouse.click(*at(gm, *corner))
    expect(gm.locator("#next-shape")).to_contain_text("3. Hut")
    press(gm, "Rectangle")
    press(gm, "Not drawn: the door from 1. Hall to 4. Vault")
    expect(gm.get_by_text("Players get plain shapes")).to_be_hidden()
    press(gm, "Clear the cover from 1. Hall to 4. Vault")
    expect(gm.get_by_text("Players get plain shapes")).to_be_visible()
    press(gm, "1. Hall to 4. Vault")
    drag(gm, DOOR)
    expect(gm.get_by_text("No cover")).to_be_hidden()
    expect(gm.get_by_text("Places: 3 to outline")).to_be_visible()

    press(gm, "A new place")
    gm.locator("#chart").focus()
    for key in ["Enter", "ArrowRight", "ArrowDown", "Enter"]:
        gm.keyboard.press(key)
    expect(gm.get_by_role("button", name="Clear the outline of 6. Room")).to_be_visible()
    check(gm)

    player.goto(demo["table"])
    press(gm, "Put it on the table")
    pieces = player.locator("#chart image")
    expect(pieces).to_have_count(1)
    assert abs(float(pieces.get_attribute("width")) - 400) < 6
    with player.expect_response(lambda answer: "?piece=" in answer.url and answer.ok):
        gm.get_by_role("list", name="Exits").get_by_role("button", name="East").click()
    expect(pieces).to_have_count(2)
    check(player)
    gm.locator("#log").get_by_role("button", name="Undo").last.click()
    expect(pieces).to_have_count(1)
