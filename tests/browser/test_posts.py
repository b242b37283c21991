"""Writing, reading and editing posts in the one box."""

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
