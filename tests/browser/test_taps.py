"""A tap lands on what was aimed at, and never on a button that just moved in."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import (
    PHONE,
    draft_steps,
    end_the_demos_fight,
    go,
    panel,
    press,
    send,
    signed_in,
)

pytestmark = pytest.mark.slow
WATCH = """window.seen = [];
for (const name of ["click", "keydown", "htmx:beforeSend"])
    addEventListener(name, () => seen.push(name), true);"""


class Hand:
    """Taps whatever is at a place, as people do. The page's clock moves only when told to."""

    def __init__(self, page, touch=False):
        self.page, self.tap = page, page.touchscreen.tap if touch else page.mouse.click
        self.touch = touch
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)

    def tap_after(self, milliseconds, place):
        assert label_at(self.page, place)
        if self.touch:
            # Chromium would count quicker taps as one double tap, which is dropped wherever it lands.
            self.page.wait_for_timeout(450)
        return self.sent_after(milliseconds, lambda: self.tap(*place))

    def sent_after(self, milliseconds, gesture):
        """Whether it sent a request."""
        self.page.clock.run_for(milliseconds)
        self.page.evaluate("seen = []")
        gesture()
        self.page.evaluate("fetch('/healthz')")
        seen = self.page.evaluate("seen")
        assert {"click", "keydown"} & set(seen)
        return "htmx:beforeSend" in seen


def middle(button, across=0.5):
    button.evaluate("button => button.scrollIntoView({ block: 'center' })")
    box = button.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] / 2


def label_at(page, place):
    return page.evaluate("place => document.elementFromPoint(...place).closest('button')?.textContent", place)


def at_the_table(demo, visitor, **options):
    gm = signed_in(visitor, demo["gm"], **options)
    gm.clock.install()
    gm.add_init_script(WATCH)
    gm.goto(demo["table"])
    return gm


def ask_everyone_for_a_save(gm):
    if gm.viewport_size["width"] <= 960:
        press(gm, "Tools")
    press(gm, "Ask for a save")
    send(gm, "Ask")
    expect(gm.get_by_role("button", name="Roll for them").nth(2)).to_be_attached()


def test_a_mouse_on_a_save_and_on_the_round(demo, visitor):
    gm = at_the_table(demo, visitor)
    end_the_demos_fight(gm)
    press(gm, "Quick fight")
    panel(gm).get_by_label("Monsters").fill("Ogre 10/900")
    send(gm, "Start the fight")
    ask_everyone_for_a_save(gm)
    hand, rolls = Hand(gm), gm.get_by_role("button", name="Roll for them")

    waiting, place = rolls.count(), middle(rolls.first)
    assert hand.tap_after(1000, place)
    expect(rolls).to_have_count(waiting - 1)
    assert "Roll for them" in label_at(gm, place)
    assert not hand.tap_after(350, place)
    assert hand.tap_after(400, place)
    expect(rolls).to_have_count(waiting - 2)

    roll = gm.get_by_role("button", name="Roll the round")
    place = middle(roll, across=0.9)
    assert hand.tap_after(1000, place)
    expect(gm.get_by_role("button", name="Apply", exact=True)).to_be_visible()
    assert "Apply" in label_at(gm, place)
    assert not hand.tap_after(500, place)
    # The mouse is taken to another button on purpose.
    assert hand.tap_after(0, middle(rolls.first))


def test_a_finger_while_someone_else_moves_the_buttons(demo, visitor):
    gm = at_the_table(demo, visitor, has_touch=True, is_mobile=True, **PHONE)
    player = signed_in(visitor, demo["players"][0])
    player.goto(demo["table"])
    ask_everyone_for_a_save(gm)
    hand, rolls = Hand(gm, touch=True), gm.get_by_role("button", name="Roll for them")
    waiting = rolls.count()
    assert hand.tap_after(1000, middle(rolls.first))
    expect(rolls).to_have_count(waiting - 1)
    assert not hand.tap_after(350, middle(rolls.first))

    gm.clock.run_for(1000)
    player.locator("#pending").get_by_role("button", name="Roll (").first.click()
    expect(rolls).to_have_count(waiting - 2)
    assert not hand.tap_after(200, middle(rolls.last))
    assert hand.tap_after(600, middle(rolls.last))


def test_a_key_a_button_that_stays_put_and_a_new_page(demo, visitor):
    gm = at_the_table(demo, visitor, viewport={"width": 1280, "height": 2400})
    hand = Hand(gm)
    gm.get_by_role("button", name="Ask for a save").press("Enter")
    expect(panel(gm)).to_be_visible()
    assert not hand.sent_after(350, lambda: gm.keyboard.press("Enter"))
    assert hand.sent_after(400, lambda: gm.keyboard.press("Enter"))
    expect(panel(gm)).to_be_hidden()

    gm.clock.run_for(1000)
    dice, entries = gm.locator(".post-box"), gm.locator("#log .entry.fresh")
    expect(entries).to_have_count(1)
    dice.get_by_label("Say something").fill("2d6")
    place = middle(dice.get_by_role("button", name="Roll", exact=True))
    for count in (2, 3, 4):
        assert hand.tap_after(350, place)
        expect(entries).to_have_count(count)

    gm.goto(demo["table"].removesuffix("table/") + "world/nights/")
    press(gm, "Make my address")
    replace = gm.get_by_role("button", name="Replace the address")
    expect(replace).to_be_visible()
    place = middle(replace)
    gm.clock.run_for(1000)
    with gm.expect_navigation():
        gm.mouse.click(*place)
    assert label_at(gm, place) == "Replace the address"
    assert not hand.tap_after(350, place)


def test_a_button_that_was_scrolled_to_is_not_held_by_a_swap_elsewhere(demo, visitor):
    page = signed_in(visitor, demo["players"][0], **PHONE)
    page.goto(demo["table"])
    go(page, "Characters")
    step = next(step for step in draft_steps(page) if "outfit" in page.url)
    step.get_by_text("Buy from the price list").click()
    torch, arrows = (
        step.get_by_role("button", name=f"Add {ware}", exact=True) for ware in ("Torch", "Arrows")
    )
    gold, place = page.locator("#running b").first, middle(torch)
    unspent = gold.text_content()
    hand = Hand(page)
    hand.tap(*place)
    page.clock.run_for(10)
    # As a scroll bar or the keyboard would, with no word from the pointer.
    gap = arrows.bounding_box()["y"] - torch.bounding_box()["y"]
    step.locator(".price-list").evaluate("(list, gap) => list.scrollBy(0, gap)", gap)
    page.clock.run_for(150)
    expect(gold).not_to_have_text(unspent)
    hand.tap(*place)
    expect(step.get_by_label("Buy as well")).to_have_value("1 x Torch\n20 x Arrows")


def held_previews(page):
    """The requests for a preview, which wait in this list until the test lets them go."""
    waiting = []
    page.route(lambda url: "preview=1" in url, lambda route: waiting.append(route))
    return waiting


def let_the_preview_come(page, waiting):
    expect(panel(page).locator(".preview.htmx-request")).to_be_empty()
    while not waiting:
        page.evaluate("fetch('/healthz')")
    waiting.pop().continue_()
    expect(panel(page).locator(".preview p").first).to_be_attached()


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)], ids=str)
def test_a_late_preview_moves_no_target(demo, visitor, size):
    gm = at_the_table(demo, visitor, viewport={"width": size[0], "height": size[1]})
    waiting = held_previews(gm)
    press(gm, "Abandon")
    end_the_demos_fight(gm)
    press(gm.locator(".delver", has=gm.get_by_role("link", name="Orrin")), "Cast")
    panel(gm).get_by_role("button", name="Magic Missile").click()
    target = panel(gm).get_by_role("button", name="Cast on Brannock")
    before = target.bounding_box()
    let_the_preview_come(gm, waiting)
    assert target.bounding_box() == before


@pytest.fixture
def pressing(demo, visitor):
    """A GM who has held the mouse down on a panel's button since before its preview came."""
    gm = at_the_table(demo, visitor, viewport={"width": 1280, "height": 1200})
    waiting = held_previews(gm)
    press(gm, "Ask for a save")
    gm.mouse.move(*middle(panel(gm).get_by_role("button", name="Ask", exact=True)))
    gm.mouse.down()
    let_the_preview_come(gm, waiting)
    return gm


def test_a_preview_that_arrives_during_a_press_does_not_lose_it(pressing):
    pressing.mouse.up()
    expect(pressing.get_by_role("button", name="Roll for them").nth(2)).to_be_attached()


def test_a_preview_is_whole_again_after_a_press_that_is_taken_back(pressing):
    pressing.mouse.move(*middle(panel(pressing).get_by_role("heading")))
    pressing.mouse.up()
    expect(panel(pressing).locator(".preview p").last).to_be_in_viewport(ratio=1)
