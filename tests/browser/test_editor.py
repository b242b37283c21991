"""The editor's toolbar, what it makes of a paste, its preview, and the pickers."""

import base64
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.clipboards import CODE_EDITOR, FOUNDRY, READ_AS
from tests.browser.habits import PHONE, check, panel, press, signed_in

pytestmark = pytest.mark.slow

COPY = """async (kinds) => navigator.clipboard.write([new ClipboardItem(
    Object.fromEntries(Object.entries(kinds).map(([type, text]) => [type, new Blob([text], {type})])))])"""
# Chromium tidies what a page copies, so the programs' own HTML is handed over as an event.
HAND_OVER = """(text, [type, kinds, files]) => {
    const given = new DataTransfer(), how = {bubbles: true, cancelable: true};
    for (const kind in kinds) given.setData(kind, kinds[kind]);
    for (const name in files) given.items.add(new File([new Uint8Array(files[name])], name));
    text.focus();
    return !text.dispatchEvent(type === "drop" ? new DragEvent(type, {...how, dataTransfer: given})
        : new ClipboardEvent(type, {...how, clipboardData: given}));
}"""


def writing(visitor, demo, account, **options):
    page = signed_in(visitor, account, **options)
    page.goto(demo["table"].replace("table/", "world/wiki/new/"))
    return page, page.get_by_label("Text", exact=True)


def paste(text, html, plain="plain"):
    """Whether the editor took it, and did not leave it to the browser."""
    text.fill("")
    return text.evaluate(HAND_OVER, ["paste", {"text/html": html, "text/plain": plain}, {}])


def tools_toggle_and_can_be_undone(gm, text):
    for tool, marked in {
        "Bold": "**ale**",
        "Italic": "*ale*",
        "Highlight": "==ale==",
        "Bulleted list": "- ale",
        "Numbered list": "1. ale",
        "Task": "- [ ] ale",
        "Quote": "> ale",
        "Callout": "> [!note]\n> ale",
        "Link to a page": "[[ale]]",
        "Link to a website": "[ale](https://)",
        "Secret": ":::secret ale :::",
    }.items():
        text.fill("ale")
        text.select_text()
        for result in (marked, "ale"):
            gm.get_by_role("toolbar").get_by_role("button", name=tool, exact=True).dispatch_event("click")
            assert text.input_value() == result
        gm.keyboard.press("Control+z")
        assert text.input_value() == marked


def test_a_gm_writes_with_the_tools_pastes_and_reads_it_as_a_player(demo, visitor):
    gm, text = writing(visitor, demo, demo["gm"], permissions=["clipboard-read", "clipboard-write"])
    hosts = set()
    gm.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    tools_toggle_and_can_be_undone(gm, text)
    text.fill("")
    for keys in ("Control+Shift+7", "Control+b", "a", "Control+b", "Enter", "b", "Enter", "Enter", "c"):
        gm.keyboard.press(keys)
    for keys in ("Shift+Tab", "Home", "Enter", "Shift+Tab", "ArrowRight"):
        gm.keyboard.press(keys)
    assert text.input_value() == "1. **a**\n2. b\n\n## c"
    expect(gm.get_by_role("button", name="Bold")).to_be_focused()

    for html, markdown in READ_AS.items():
        paste(text, html)
        assert text.input_value() == markdown
    assert not paste(text, CODE_EDITOR, "# Inn **x**")
    assert not paste(text, "<!-- obsidian --><h1>Inn</h1>", "# Inn")
    gm.evaluate(COPY, {"text/html": "<b>ale</b>", "text/plain": "ale"})
    for keys in ("Control+v", "Control+Shift+v"):
        gm.keyboard.press(keys)
    expect(text).to_have_value("**ale**ale")

    paste(text, FOUNDRY)
    shown = gm.locator("#page-preview")
    expect(shown).to_contain_text("poisoned")
    press(gm, "As a player")
    expect(shown).to_contain_text("cannot open this page")
    gm.get_by_label("Who reads it").select_option("everyone")
    expect(shown).to_have_text("The landlord smiles. Ale flows, free.")
    assert hosts == {gm.url.split("/")[2]}
    check(gm)


def test_a_player_on_a_phone_drops_pictures_gets_no_hidden_text_and_searches_for_a_page(demo, visitor):
    player, text = writing(visitor, demo, demo["players"][0], **PHONE, has_touch=True)
    paste(text, FOUNDRY)
    assert text.input_value() == "The landlord smiles.\n\nAle flows, free."
    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    paste(
        text, f'<p>Map</p><img src="data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}">'
    )
    expect(player.locator("#page-preview img[src]")).to_have_count(1)
    text.evaluate(HAND_OVER, ["drop", {}, {"map.png": list(picture.getvalue()), "notes.txt": [104, 105]}])
    expect(player.locator("#page-preview img[src]")).to_have_count(2)
    expect(player.locator(".editor-news")).to_contain_text("notes.txt: ")

    player.get_by_text("Where it belongs").tap()
    inside = player.locator("select[name=parent]")
    wanted = inside.locator("option").last.evaluate("it => (it.remove(), [it.text, it.value])")
    inside.tap()
    player.get_by_role("combobox", name="Search: Inside").fill(wanted[0][2:].upper())
    expect(player.locator(".picker [role=option]")).to_have_count(1)
    check(player)
    player.locator(".picker [role=option]").tap()
    expect(inside).to_have_value(wanted[1])

    player.goto("/accounts/time-zone/")
    zones = player.locator("main select")
    expect(player.locator("script[src*=picker]")).to_be_attached()
    player.wait_for_load_state("networkidle")
    zones.press("z")
    player.keyboard.type("Üri")
    player.keyboard.press("Enter")
    expect(zones).to_have_value("Europe/Zurich")
    expect(zones).to_be_focused()


def test_in_a_panel_a_picker_closes_alone_and_a_long_list_of_ticks_is_narrowed(demo, visitor):
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["table"].replace("table/", "world/journal/"))
    home = demo["table"].removesuffix("table/")
    gm.evaluate("url => htmx.ajax('GET', url, '#panel')", home + "screen/pin/")
    expect(gm.locator("script[src*=picker]")).to_be_attached()
    gm.wait_for_load_state("networkidle")
    pages = panel(gm).locator("select")
    pages.click()
    gm.keyboard.press("Escape")
    expect(pages).to_be_focused()
    gm.keyboard.type("peoples elv")
    gm.keyboard.press("Enter")
    expect(pages.locator(":checked")).to_have_text("Elves")

    gm.goto(home + "new-god/")
    ticks = gm.locator("fieldset:has(.sieve-box)").first
    kept, *_, wanted = ticks.locator("label:visible").all_inner_texts()
    ticks.locator("label:visible").first.check()
    ticks.get_by_label("Narrow these down").fill(wanted.strip()[1:].upper())
    expect(ticks.locator("label:visible")).to_have_text([kept, wanted])
    check(gm)


def test_pasted_marks_hide_nothing_tools_do_not_nest_and_offers_stand_by_the_caret(demo, visitor):
    gm, text = writing(visitor, demo, demo["gm"])
    words = "50%% off a || b ::: c ::secret <!-- d {damage 2} <span hidden> end"
    paste(text, f"<p><b>Sale</b> {words.replace('<', '&lt;')}</p>")
    press(gm, "As a player")
    expect(gm.locator("#page-preview")).to_contain_text(f"Sale {words}")
    text.fill("")
    paste(text, "<p><b>Ale</b> %% drugged %% is ||never|| &lt;!-- quite --&gt; sold</p>")
    expect(gm.locator("#page-preview")).to_contain_text("Ale is sold")

    table = "| Roll | Result |\n| --- | --- |\n| 1 |  |\n| 2 |  |"
    for tool, twice in {"Table": f"Ale\n\n{table}\n\n{table}", "Footnote": "Ale"}.items():
        text.fill("Ale")
        for _ in range(2):
            gm.get_by_role("toolbar").get_by_role("button", name=tool, exact=True).click()
        assert text.input_value() == twice

    text.fill("Ale\nSee [[El")
    offers = gm.locator(".writing-box .wiki-suggestions")
    expect(offers).to_be_visible()
    assert 40 < offers.bounding_box()["y"] - text.bounding_box()["y"] < 90
