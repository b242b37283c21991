"""Writing, reading and editing posts in the one box."""

import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.habits import PHONE, box, check, panel, press, send, signed_in


@pytest.mark.slow
def test_a_gm_narrates_and_asks_and_a_player_answers_in_character(demo, visitor):
    gm = signed_in(visitor, demo["gm"])
    player = signed_in(
        visitor, demo["players"][1], **PHONE, has_touch=True, is_mobile=True, color_scheme="dark"
    )
    for page in (gm, player):
        page.goto(demo["table"])
    gm.get_by_label("Speak as").select_option(label="As narrator")
    box(gm).fill("The **bridge** sways. %% It will hold. %%")
    box(gm).press("Shift+Enter")
    box(gm).press_sequentially("Something sniffs at @Tam")
    expect(gm.get_by_role("option", name="Tamsin character")).to_be_visible()
    box(gm).press("Enter")
    picture = BytesIO()
    Image.new("RGB", (600, 200), "teal").save(picture, "PNG")
    gm.get_by_label("Add a picture").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    press(gm, "Preview")
    expect(gm.locator(".post-preview img")).to_be_visible()
    gm.get_by_label("Ask “What do you do?”").check()
    check(gm)
    box(gm).press("Enter")
    expect(gm.locator("#asked")).to_contain_text(demo["players"][1]["username"])
    expect(box(gm)).to_have_value("")
    expect(gm.get_by_label("Ask “What do you do?”")).not_to_be_checked()

    press(player, "Log and dice")
    expect(player.locator(".narration .mention")).to_have_text("@Tamsin")
    expect(player.locator(".narration img")).to_have_js_property("naturalWidth", 600)
    expect(player.locator("#log")).not_to_contain_text("It will hold")
    player.get_by_label("Speak as").select_option(label="As Tamsin")
    box(player).fill("“After me.”")
    box(player).press("Enter")
    box(player).press_sequentially("I leap [[2d6+DEX]]")
    player.reload()
    press(player, "Log and dice")
    expect(box(player)).to_have_value("“After me.”\nI leap [[2d6+DEX]]")
    press(player, "Say")
    expect(gm.locator(".speech .speaker")).to_have_text("Tamsin")
    expect(gm.locator("#asked")).not_to_contain_text(demo["players"][1]["username"])

    press(player.locator(".entry").last, "Edit")
    text = panel(player).get_by_label("Your post")
    text.fill(text.input_value().replace("leap", "tiptoe"))
    check(player)
    send(player, "Save")
    expect(gm.locator(".speech")).to_contain_text("tiptoe")
    gm.goto(demo["table"].replace("table/", "story/?talk=1"))
    press(gm, "Long post")

    gm.goto(demo["table"].replace("table/", "log/"))
    press(gm.locator(".entry:has(.narration)"), "Edit")
    expect(panel(gm).get_by_label("Kept from the players")).to_have_value("It will hold.")
    press(panel(gm), "Delete…")
    press(panel(gm), "Delete")
    for page in (gm, player):
        expect(page.locator(".narration")).to_have_text("This post was deleted.")


@pytest.mark.slow
def test_lines_typed_ahead_of_a_slow_server_go_once_and_in_order_and_none_is_lost(demo, visitor):
    page, held = signed_in(visitor, demo["players"][0]), []
    page.goto(demo["table"])
    page.route("**/chat/", lambda route: held.append(route))

    def waiting():
        while not held:
            page.wait_for_timeout(20)
        return held.pop()

    box(page).press_sequentially("/gm wait\nok\nok\nI open")
    for _ in range(3):
        waiting().continue_()
    expect(page.locator("#log .post").last).to_have_text("ok")
    expect(page.locator("#log .entry:nth-last-child(-n+3) .post")).to_have_text(["wait", "ok", "ok"])
    expect(box(page)).to_have_value("I open")
    page.get_by_label("To", exact=True).select_option(index=1)
    box(page).press_sequentially(" it\nand then\nhalf")
    page.get_by_label("To", exact=True).select_option(index=0)
    waiting().abort("connectionreset")
    expect(page.locator(".unsent:visible")).to_have_text(["Not sent: I open it", "Not sent: and then"])
    page.unroute("**/chat/")
    page.reload()
    expect(box(page)).to_have_value("half")
    press(page, "Not sent: I open it")
    expect(page.locator(".unsent:visible")).to_have_text(["Not sent: and then", "Not sent: half"])
    check(page)
    box(page).press("Enter")
    expect(page.locator("#log .whisper .post").last).to_have_text("I open it")


@pytest.mark.slow
def test_a_whispered_question_is_answered_in_a_whisper_and_in_character_on_a_phone(demo, visitor):
    gm = signed_in(visitor, demo["gm"])
    player = signed_in(visitor, demo["players"][1], **PHONE, has_touch=True, is_mobile=True)
    for page in (gm, player):
        page.goto(demo["table"])
    box(gm).fill("/w Tamsin /ask")
    box(gm).press("Enter")
    press(player, "Log and dice")
    player.get_by_role("link", name="Answer where you were asked").click()
    box(player).press_sequentially("Try @Tam")
    expect(player.get_by_role("option", name="Tamsin character")).to_be_visible()
    player.get_by_role("button", name="Say", exact=True).tap()
    expect(gm.locator("#log .whisper").last).to_contain_text(re.compile(r"Tamsin To .*Try @Tam", re.DOTALL))
    player.goto(demo["table"].replace("table/", "story/"))
    player.get_by_label("To", exact=True).select_option(index=1)
    box(player).fill("Psst")
    press(player, "Say")
    expect(player.locator("#story .speaker")).to_have_count(2)
    player.reload()
    expect(player.get_by_label("To", exact=True)).not_to_have_value("")
    expect(player.locator(".draft")).to_have_count(0)
    assert player.locator(".sections").bounding_box()["height"] < 60
