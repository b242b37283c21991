import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, press, signed_in, visit
from tests.world.notes.bringing import png

pytestmark = pytest.mark.slow


def test_a_dropped_folder_is_previewed_and_imported(demo, visitor, tmp_path):
    files = {
        "Places/東の塔.md": b"![[tower.png]] [[Nowhere]]",
        "tower.png": png(),
        "Rules.pdf": b"%PDF",
        ".obsidian/a.md": b"",
    }
    for name, content in files.items():
        (tmp_path / "Vault" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "Vault" / name).write_bytes(content)
    gm = signed_in(visitor, demo["gm"], **PHONE)
    gm.goto(demo["table"].replace("table/", "world/wiki/"))
    visit(gm, "Import notes")
    gm.get_by_label("Choose a zip, or notes").set_input_files(tmp_path / "Vault/Rules.pdf")
    expect(gm.locator("#notes [role=alert]")).to_contain_text("no notes in it")
    check(gm)
    browser, dropped = (
        gm.context.new_cdp_session(gm),
        {"items": [], "files": [str(tmp_path / "Vault")], "dragOperationsMask": 1},
    )
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 180, "y": 400, "data": dropped})
    expect(gm.locator("#import")).to_contain_text("Here is what will come")
    expect(gm.locator(".notes-list li")).to_contain_text(
        ["Rules.pdf", "links to “Nowhere”", "Places/東の塔.md"]
    )
    check(gm)
    press(gm, "Import them")
    expect(gm.locator("#import")).to_contain_text("Your notes are in")
    gm.get_by_role("link", name="Places/東の塔.md").click()
    expect(gm.locator(".wiki-text img")).to_have_js_property("naturalWidth", 8)
    gm.goto(demo["table"].replace("table/", "world/notes/"))
    gm.get_by_label("Choose a folder").set_input_files(tmp_path / "Vault")
    expect(gm.locator("#import")).to_contain_text("Nothing is new or changed")
