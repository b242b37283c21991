"""Every page and panel passes axe, fits its window and leaves the console clean.

A seeded sample by default, and everything with FUZZ=full. SCREENSHOTS names a folder for pictures of them.
"""

import os
import re
from itertools import groupby
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.habits import draft_steps, go, panel, signed_in, visit
from tests.browser.screens import Screen, discover
from tests.browser.test_evening import make_account
from tests.fuzz.size import FULL, ONLY, SEED

SAMPLE = 4
# In this order each step changes one thing, and the page is never loaded again.
LOOKS = [(360, "light"), (360, "dark"), (1280, "dark"), (1280, "light")]
SIGNED_OUT = ["/accounts/login/", "/accounts/signup/", "/accounts/password/reset/"]
OPEN = "address => htmx.ajax('GET', address, '#panel')"
# The page behind a panel is inert, yet axe would walk all of it for each run.
CLEAR = "document.getElementById('panel').close(); document.getElementById('main').replaceChildren()"
FAULTS = """async light => {
  const open = document.querySelector("#panel[open]"), box = open ?? document.documentElement;
  const rules = light ? {} : { runOnly: ["color-contrast"] };
  const { violations } = await axe.run(open ?? document, { resultTypes: ["violations"], ...rules });
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map(node => node.html)}`);
  const over = box.scrollWidth - box.clientWidth;
  return over > 0 ? [...faults, `scrolls sideways by ${over} px`] : faults;
}"""


def pool_demo(owner, site):
    """The site's owner loads it and is its GM. Gives the account of the player who has a draft."""
    owner.goto(site.owner_link)
    make_account(owner, "keeper", "Create the owner")
    owner.locator("button[name=game][value=pool]").click(timeout=90_000)
    expect(owner.get_by_role("heading", name="The demo is ready")).to_be_visible()
    username, password = owner.locator("tbody tr").last.locator("td").all_inner_texts()
    return {"username": username, "password": password}


def start_runs(page):
    """The address of each shipped solo, once under way and once gathering."""
    for book in range(2):
        for way_in in ("Roll a character and begin", "Gather a party first"):
            page.goto("/play/")
            page.get_by_role("button", name=way_in).nth(book).click()
            page.wait_for_url("**/solo/")
            yield urlsplit(page.url).path


def gather(visitor, site, demo):
    owner = visitor()
    accounts = {"player-tnt": demo["players"][0], "gm-tnt": demo["gm"], "player-pool": pool_demo(owner, site)}
    pages = {who: signed_in(visitor, account) for who, account in accounts.items()} | {"gm-pool": owner}
    lone = signed_in(visitor, demo["players"][1])
    people = {who: (page, ["/"]) for who, page in pages.items()}
    return people | {"lone": (lone, list(start_runs(lone))), "nobody": (visitor(), SIGNED_OUT)}


def open_panel(page, address):
    page.evaluate(CLEAR)
    expect(panel(page)).to_be_empty()
    page.evaluate(OPEN, address)
    expect(panel(page)).to_be_visible()
    expect(page.locator(".htmx-request")).to_have_count(0)


def panes(page, screen):
    """On a phone the table shows one pane at a time."""
    tabs = [] if screen.is_panel else page.locator("[data-pane]:visible").all()
    for tab in tabs:
        tab.click()
        yield f"-{tab.get_attribute('data-pane')}"
    if not tabs:
        yield ""


def inspect(page, screen, number):
    for width, theme in LOOKS:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        for pane in panes(page, screen):
            kind = "panel" if screen.is_panel else "page"
            name = f"{width}-{theme}-{kind}-{screen.who}-{screen.route}{pane}-{number}"
            for fault in page.evaluate(FAULTS, theme == "light"):
                yield f"{name} at {screen.address}: {fault}"
            if folder := os.environ.get("SCREENSHOTS"):
                top = {"x": 0, "y": 0, "width": width, "height": 2400}
                page.screenshot(path=Path(folder, f"{name}.jpg"), full_page=not screen.is_panel, clip=top)


def sweep(people, screens):
    in_order = sorted(screens, key=lambda each: (list(people).index(each.who), each.host, each.is_panel))
    for (who, host), group in groupby(enumerate(in_order), lambda pair: (pair[1].who, pair[1].host)):
        page = people[who][0]
        page.goto(host)
        page.evaluate(AXE_SCRIPT)
        for number, screen in group:
            if screen.is_panel:
                open_panel(page, screen.address)
            yield from inspect(page, screen, number)


@pytest.mark.slow
def test_every_page_and_panel(visitor, site, demo):
    people = gather(visitor, site, demo)
    screens = discover(people, thorough=FULL)
    panels = sum(screen.is_panel for screen in screens)
    print(f"Found {len(screens) - panels} pages and {panels} panels.")
    assert len(screens) - panels >= (120 if FULL else 50)
    assert panels >= (130 if FULL else 35)
    if ONLY:
        screens = [screen for screen in screens if screen.route.split("-")[0] in ONLY]
        assert screens, "No page or panel has such a route."
    elif not FULL:
        screens = Random(SEED).sample(screens, SAMPLE)
    faults = []
    for fault in sweep(people, screens):
        print(fault)
        faults.append(fault)
    assert not faults, "\n".join(faults)


def inspect_here(page, who, name):
    page.wait_for_load_state()
    page.evaluate(AXE_SCRIPT)
    return inspect(page, Screen(who, name, page.url, page.url, frozenset()), 0)


def spend_points(step):
    """Raises each score in turn, until no point is left."""
    left = step.locator("#points-left")
    points = int((re.findall(r"\d+", left.inner_text()) or [0])[0])
    for group in step.locator("fieldset:has([type=radio])").all():
        radios = group.get_by_role("radio").all()
        spent = min(points, len(radios) - 1, 2)
        radios[spent].check()
        points -= spent


def inspect_draft(page, who, **how):
    page.goto("/")
    visit(page, "Go to the table")
    go(page, "Characters")
    yield from inspect_here(page, who, "characters")
    for _ in draft_steps(page, **how):
        yield from inspect_here(page, who, f"draft-{page.url.split('/')[-2]}")


@pytest.mark.slow
def test_every_step_of_a_new_character(visitor, site):
    owner = visitor()
    pool_player = signed_in(visitor, pool_demo(owner, site))
    tnt_player = signed_in(visitor, site.run("demo")["players"][0])
    faults = [
        *inspect_draft(tnt_player, "player-tnt"),
        *inspect_draft(
            pool_player, "player-pool", choose=spend_points, opening="Make a character", roll="Roll for gold"
        ),
    ]
    assert not faults, "\n".join(faults)
