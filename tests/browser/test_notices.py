import re

import pytest
from playwright.sync_api import expect

from tests.browser.habits import check, press, signed_in

pytestmark = pytest.mark.slow


def test_a_whisper_rings_the_bell_and_the_campaign_can_be_muted(visitor, demo):
    reader = demo["players"][0]
    gm, player = (
        signed_in(visitor, demo["gm"]),
        signed_in(visitor, reader, viewport={"width": 360, "height": 740}),
    )
    player.goto("/notices/")
    expect(player.get_by_label("Digest at")).to_be_hidden()
    table = f"/campaigns/{demo['campaign']}/"
    left_open = player.context.new_page()
    left_open.goto("/inbox/")
    left_open.goto(table)
    bell = left_open.get_by_role("link", name=re.compile(r"Inbox, \d+ unread"))
    expect(bell).to_be_hidden()
    token = next(each["value"] for each in gm.context.cookies() if each["name"] == "csrftoken")
    said = {"text": f"/w {reader['username']} The well is watching."}
    assert gm.request.post(
        f"{table}chat/", form=said, headers={"X-CSRFToken": token, "HX-Request": "true"}
    ).ok
    player.get_by_label("In a daily digest").check()
    press(player, "Save")
    expect(player.get_by_text("Your choices are saved.")).to_be_visible()
    check(player)

    expect(bell).to_be_visible(timeout=60_000)
    left_open.close()

    whisper = player.get_by_role("listitem").filter(has_text="The well is watching.")
    bell = player.get_by_role("link", name=re.compile(r"Inbox, \d+ unread"))
    for _ in range(30):
        if bell.count():
            bell.click()
        if whisper.count():
            break
        player.wait_for_timeout(2000)
        player.reload()
    check(player)
    whisper.get_by_role("link", name="Read").click()
    expect(player).to_have_url(re.compile(table))

    player.goto("/notices/")
    player.locator(f"[name=campaign_{demo['campaign']}]").select_option(label="Nothing (muted)")
    press(player, "Save")
    expect(player.locator(f"[name=campaign_{demo['campaign']}]")).to_have_value("muted")
    expect(player.get_by_label("In a daily digest")).to_be_checked()
