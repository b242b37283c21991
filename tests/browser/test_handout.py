import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, panel, press, send, signed_in

LETTER = "Come at dusk.\n\n:::secret Knock twice. :::\n\n:::secret It is a trap. :::"


@pytest.mark.slow
def test_a_handout_is_written_revealed_and_shown_to_a_waiting_player(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0], **PHONE)
    player.goto(demo["table"])
    gm.goto(demo["table"].replace("table/", "world/wiki/new/"))
    gm.get_by_label("Title").fill("The miller's letter")
    gm.get_by_label("Kind").select_option("handout")
    gm.get_by_label("Who reads it").select_option("gms")
    gm.locator("textarea[name=body]").fill(LETTER)
    gm.locator(".wiki-editor .primary").click()
    expect(gm.get_by_role("heading", name="The miller's letter")).to_be_visible()
    press(gm.locator(".gm-passage", has_text="Knock twice"), "Reveal")
    expect(gm.locator(".gm-passage")).to_have_count(1)

    gm.goto(demo["table"])
    press(gm, "Handout")
    panel(gm).get_by_label("A page", exact=True).select_option(label="The miller's letter (secret)")
    panel(gm).get_by_label("reveal it to everyone").check()
    send(gm, "Show")
    handout = player.get_by_role("article", name="The miller's letter")
    expect(handout).to_contain_text("Come at dusk. Knock twice.")
    assert "It is a trap" not in player.content()
    check(player)

    press(gm.locator("#shown"), "Reveal")
    expect(handout).to_contain_text("It is a trap.")
    press(gm, "Put away")
    expect(handout).to_be_hidden()
