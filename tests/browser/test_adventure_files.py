import re

import pytest
from playwright.sync_api import expect

from tests.adventures.files.passing import CRYPT
from tests.browser.habits import check, go, panel, press, signed_in

pytestmark = pytest.mark.slow


def choose(page, file):
    panel(page).get_by_label("File").set_input_files(file)
    press(panel(page), "Upload it")


def test_a_dungeon_is_uploaded_downloaded_and_uploaded_again(visitor, demo, tmp_path):
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["table"])
    go(gm, "Adventures")
    press(gm, "Upload a file")
    choose(gm, {"name": "crypt.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7"})
    expect(panel(gm)).to_contain_text("This is not an adventure, but a PDF.")
    check(gm)
    choose(gm, {"name": "crypt.json", "mimeType": "application/json", "buffer": CRYPT.encode()})
    expect(gm.get_by_role("heading", name="The Crypt", level=1)).to_be_visible()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download", exact=True).click()
    assert download.value.suggested_filename == "The Crypt.zip"
    download.value.save_as(tmp_path / "crypt.zip")
    go(gm, "Adventures")
    press(gm, "Upload a file")
    choose(gm, tmp_path / "crypt.zip")
    expect(gm).to_have_url(re.compile(r"/adventures/\d+/$"))
    go(gm, "Adventures")
    expect(gm.get_by_role("heading", name="The Crypt")).to_have_count(2)
