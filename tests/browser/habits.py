"""What people do on every page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}}
PLACES = {
    "Home": ("Players", "Game nights", "Play by post", "Settings", "Discord", "Downloads"),
    "Party": ("Characters", "Stash", "Shop"),
    "World": ("Wiki", "Maps", "Journal", "Religions", "Pictures"),
    "Prepare": ("Adventures", "Encounters", "Bestiary", "Random tables", "Homebrew", "Import notes"),
    "Rules": ("Rulings", "House rules"),
}


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def box(page):
    return page.get_by_label("Say something")


def roll(page, dice):
    box(page).fill(dice)
    press(page.locator(".post-box"), "Roll")


def go(page, name):
    """Follow a link of the bar, or one of the tabs of the place that holds it."""
    place = next((place for place, tabs in PLACES.items() if name in tabs), name)
    page.wait_for_load_state()
    with page.expect_navigation():
        page.get_by_role("banner").get_by_role("link", name=place, exact=True).click()
    tab = page.get_by_role("navigation", name=place, exact=True).get_by_role("link", name=name, exact=True)
    if place != name and tab.get_attribute("aria-current") != "page":
        with page.expect_navigation():
            tab.click()


def visit(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()


def from_menu(gm, name):
    press(gm, "More for this fight")
    press(gm.locator("#fight-menu"), name)


def panel(page):
    return page.locator("#panel")


def send(page, name):
    """Press a panel's button, and wait until the server has accepted it."""
    press(panel(page), name)
    expect(panel(page)).to_be_hidden()


def end_the_demos_fight(gm):
    """The demo opens on a rolled round."""
    from_menu(gm, "End the fight")
    gm.get_by_label("Discard it").check()
    send(gm, "End it")


def choose_first(step):
    if step.get_by_role("radio").count() and not step.get_by_role("radio", checked=True).count():
        step.get_by_role("radio").first.check()


def draft_steps(page, choose=choose_first, opening="Roll a character", roll="Roll the scores"):
    """From the Characters page, yields each step of a new character before its choice is made."""
    press(page, opening)
    press(panel(page), roll)
    step = page.locator("#step")
    expect(step).to_be_visible()
    yield step
    while not step.get_by_role("button", name="Join the party").count():
        choose(step)
        with page.expect_navigation():
            press(step, "Next")
        yield step


def roll_a_character(page, name):
    """From the Characters page, taking the first choice at every step."""
    *_, step = draft_steps(page)
    step.get_by_label("Name").fill(name)
    press(step, "Join the party")
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()


def signed_in(visitor, account, **options):
    page = visitor(**options)
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill(account["username"])
    page.get_by_label("Password").fill(account["password"])
    press(page, "Sign in")
    expect(page.get_by_role("heading", name="My campaigns")).to_be_visible()
    return page


# Axe would judge the contrast of a number that is fading away.
AT_REST = """() => Promise.allSettled(document.getAnimations()
    .filter((it) => it.playState === "running" && it.timeline === document.timeline)
    .filter((it) => it.effect.getComputedTiming().endTime < 5000)
    .map((it) => it.finished)).then(() => true)"""


def check(page):
    """Nothing scrolls sideways, and axe finds nothing."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    page.evaluate(AT_REST)
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
