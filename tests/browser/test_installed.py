"""The service worker: sheets with no connection, and what clears them."""

import re
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, go, panel, press, send, signed_in

pytestmark = pytest.mark.slow
WITH_WORKER = {"service_workers": "allow", **PHONE}
KEPT = """async () => {
  const stored = await (await caches.open("sheets")).matchAll();
  const campaigns = await Promise.all(stored.map(each => each.json()));
  return campaigns.flatMap(({ sheets }) => sheets.map(({ html }) => html)).join("")
}"""


def until(place, script, wanted):
    # A push waits for the next sweep of notices.
    deadline = time.monotonic() + 45
    while not wanted(found := place.evaluate(script)):
        assert time.monotonic() < deadline, str(found)[:300]
        time.sleep(0.05)
    return found


@contextmanager
def offline(page):
    page.context.set_offline(True)
    yield
    # The offline page would load itself again as the connection came back.
    page.goto("about:blank")
    page.context.set_offline(False)


def sign_out(page):
    page.locator(".me").click()
    press(page, "Sign out")
    expect(page.get_by_label("Username")).to_be_visible()


def test_a_player_reads_their_sheet_offline_as_last_seen_until_they_sign_out(demo, visitor):
    player = signed_in(visitor, demo["players"][0], **WITH_WORKER)
    player.goto(demo["sheet"])
    name = player.locator("h1").inner_text()
    until(player, KEPT, lambda kept: name in kept)
    player.goto(demo["table"])
    gm = signed_in(visitor, demo["gm"])
    gm.goto(demo["sheet"])
    press(gm, "Change gold")
    before = gm.locator(".purse b").inner_text()
    panel(gm).get_by_label("Change in gold").fill("+77")
    panel(gm).locator("[name=reason]").fill("A bequest")
    panel(gm).locator("[name=reason]").press("Enter")
    expect(gm.locator(".purse b")).not_to_have_text(before)
    gold = gm.locator(".purse b").inner_text()
    until(player, KEPT, lambda kept: f"<b>{gold}</b>" in kept)
    with offline(player):
        player.goto(demo["table"])
        expect(player.get_by_role("heading", name="No connection")).to_be_visible()
        check(player)
        player.get_by_role("link", name=name).click()
        expect(player.locator(".notice")).to_contain_text(re.compile(r"as last seen, on .*\d\d:\d\d"))
        expect(player.locator("article")).to_contain_text(gold)
        check(player)

    player.goto(demo["table"].replace("table/", "downloads/"))
    with player.expect_download() as download:
        player.get_by_role("link", name="Download the wiki and recaps").click()
    assert download.value.path().read_bytes().startswith(b"PK")
    sign_out(player)
    until(player, KEPT, lambda kept: not kept)
    with offline(player):
        player.goto(demo["sheet"])
        expect(player.get_by_text("No sheet is kept on this device")).to_be_visible()


def seat_in_a_dice_pool_campaign(gm, player):
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("Name").fill("Greywater")
    gm.get_by_label("The dice-pool game").check()
    press(gm, "Start the campaign")
    press(gm, "Invite players")
    player.goto(gm.locator("#invitations code").inner_text())
    press(player, "Take your seat")
    press(player, "Random character")
    panel(player).get_by_label("Name").fill("Wren")
    press(panel(player), "Make the character")
    expect(player.get_by_role("heading", name="Wren")).to_be_visible()


def test_a_dice_pool_sheet_is_kept_only_while_the_session_and_the_seat_last(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["outsider"], **WITH_WORKER)
    seat_in_a_dice_pool_campaign(gm, player)
    sheet = player.url
    until(player, KEPT, lambda kept: "Wren" in kept)
    player.context.set_offline(True)
    player.reload()
    expect(player.get_by_role("heading", name="Skills, and the dice to roll")).to_be_visible()
    check(player)
    player.context.set_offline(False)
    expect(player.locator("#sheet-header")).to_be_visible()

    player.wait_for_load_state()
    session = player.context.cookies()
    player.context.clear_cookies()
    player.evaluate("dispatchEvent(new Event('online'))")
    until(player, KEPT, lambda kept: not kept)
    player.context.add_cookies(session)
    player.goto(sheet)
    until(player, KEPT, lambda kept: "Wren" in kept)
    go(gm, "Players")
    press(gm, "Remove")
    send(gm, "Remove")
    until(player, KEPT, lambda kept: not kept)
