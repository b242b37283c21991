"""The table in a Chromium that has lost what Safari 16 lacks."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, panel, press, signed_in
from tests.browser.newer import newer

# A feature of CSS or HTML cannot be switched off, so it is renamed to something that no browser knows.
UNKNOWN = re.compile(r"(?i)popover(?!\.\w*\.?js)|light-dark|color-mix|position-area|animation-timeline")
# Playwright's own scripts run in a world of their own, which keeps everything.
FORGET = """
for (const owner of [Map, Object, Promise, URL, AbortSignal, Array, Array.prototype, String.prototype,
    Set.prototype, Element.prototype, HTMLElement.prototype, Document.prototype, URLSearchParams.prototype]) {
  for (const name of NAMES) Reflect.deleteProperty(owner, name);
}"""
IN_REACH = """menu => {
  const box = menu.getBoundingClientRect();
  return [[box.left + 8, box.top + 8], [box.right - 8, box.bottom - 8]]
    .every(([x, y]) => menu.contains(document.elementFromPoint(x, y)));
}"""


def aged(route):
    answer = route.fetch()
    if not re.match("text/|.*javascript", answer.headers.get("content-type", "")):
        return route.fulfill(response=answer)
    text = UNKNOWN.sub(lambda found: f"{found[0]}x", answer.text())
    if ".css" in route.request.url:
        # In Safari 16 a query container also holds whatever is fixed inside it.
        text = text.replace("container-type: inline-size", "container-type: inline-size; contain: layout")
        text = text.replace("container-type: normal", "contain: none !important; container-type: normal")
    return route.fulfill(response=answer, body=text)


def old_table(visitor, account, address, **options):
    page = signed_in(visitor, account, **options)
    page.context.add_init_script(FORGET.replace("NAMES", json.dumps(sorted(newer()["members"]))))
    # Chromium does not count a rewritten page as local, and asks before it opens the socket.
    page.context.grant_permissions(["local-network-access"])
    page.context.route("**/*", aged)
    page.goto(address)
    assert page.evaluate("[Map.groupBy, document.body.checkVisibility]") == [None, None]
    return page


@pytest.mark.slow
@pytest.mark.parametrize("size", [{}, PHONE], ids=["desk", "phone"])
def test_the_table_keeps_its_colours_its_menus_and_its_live_updates(demo, visitor, size):
    gm = old_table(visitor, demo["gm"], demo["table"], color_scheme="dark", **size)
    expect(gm.locator("body")).to_have_css("background-color", "rgb(25, 21, 18)")
    for name in (demo["gm"]["username"], "Light or dark") if size else ["Switch between light and dark"]:
        press(gm, name)
    expect(gm.locator("body")).to_have_css("background-color", "rgb(243, 234, 215)")

    shown = gm.locator("[popoverx]:visible")
    openers = gm.locator("[popoverxtarget]:not(.number):visible").all()
    assert len(openers) > 4
    for opener in [*openers[:8], gm.locator(".number:visible").last]:
        expect(shown).to_have_count(0)
        opener.click()
        assert shown.evaluate(IN_REACH), opener.get_attribute("popoverxtarget")
        gm.keyboard.press("Escape")

    if size:
        press(gm, "Tools")
    clock = gm.locator("#clock").inner_text()
    press(gm, "Pass time")
    gm.locator("#time-menu [hx-post]").first.click()
    expect(gm.locator("#clock")).not_to_have_text(clock)
    expect(shown).to_have_count(0)
    if size:
        press(gm, "Tools")
    press(gm, "Perils and effects")
    gm.locator("#peril-menu [hx-get]").first.click()
    expect(panel(gm)).to_be_visible()
    gm.context.unroute_all(behavior="ignoreErrors")
