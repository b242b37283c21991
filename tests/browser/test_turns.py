"""Whose turn it is, in the tab's title and on the app's badge, and what counts as having seen it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.habits import check, press, signed_in

pytestmark = pytest.mark.slow
BADGE = "navigator.setAppBadge = async (count) => { window.badge = count; };"


def count_in(title):
    return int(found[1]) if (found := re.match(r"\((\d+)\) ", title)) else 0


def test_the_title_and_the_badge_follow_and_a_page_left_alone_has_seen_nothing(visitor, demo):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0])
    player.add_init_script(BADGE)
    with player.expect_response("**/seen/"):
        player.goto(demo["table"])
    before = count_in(player.title())
    assert "Take level 2" in player.locator("#whose-turn").text_content()
    player.wait_for_function(f"() => window.badge === {before}")
    reports = []
    player.on("request", lambda request: request.url.endswith("/seen/") and reports.append(request.post_data))

    gm.goto(gm.url + f"campaigns/{demo['campaign']}/")
    press(gm, "Decline")
    expect(player.locator("#whose-turn")).to_contain_text("Declined for Ysolde")
    assert count_in(player.title()) == player.evaluate("badge") == before + 1
    player.evaluate("dispatchEvent(new Event('pagehide'))")
    check(player)
    assert reports == []

    with player.expect_response("**/seen/"):
        player.mouse.move(300, 300)
    expect(player).to_have_title(re.compile(rf"^\({before}\) Table"))
