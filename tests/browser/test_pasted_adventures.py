import pytest
from playwright.sync_api import expect

from tests.browser.habits import check, go, panel, press, signed_in
from tests.rules.adventures.stories.test_paragraphs import solo
from tests.rules.adventures.stories.test_twine import MINE

pytestmark = pytest.mark.slow


def test_a_solo_is_pasted_and_a_twine_story_is_uploaded(visitor, demo):
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["table"])
    go(gm, "Adventures")
    gm.get_by_role("link", name="Paste text").click()
    gm.get_by_label("Text").fill("Dear diary.")
    press(gm, "Add it")
    expect(gm.locator(".error")).to_contain_text("it has no places")
    gm.get_by_label("Text").fill(solo().replace("go to 2", "go to 20"))
    expect(gm.locator("#verdict")).to_contain_text("5 places and 6 exits. 1 leads nowhere.")
    expect(gm.locator("#as-read")).to_contain_text("If you open the door → 20")
    check(gm)
    press(gm, "Add it")
    expect(gm.get_by_role("heading", name="The Salt Mine", level=1)).to_be_visible()
    go(gm, "Adventures")
    press(gm, "Upload a file")
    story = MINE.replace("A rope", "<img src='a.png' onerror='a()'>(set: $a to 1)A rope")
    panel(gm).get_by_label("File").set_input_files({"name": "a.tw", "mimeType": "", "buffer": story.encode()})
    press(panel(gm), "Upload it")
    expect(gm.get_by_text("Macros and variables, which never run").first).to_be_visible()
    expect(gm.locator("#place-preview")).to_contain_text("Not run: (set: $a to 1)")
    expect(gm.locator("#place-preview img")).to_have_count(0)
    check(gm)
