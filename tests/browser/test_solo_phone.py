"""A party of three on a phone: what must be answered is in view, and nothing covers the text."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import check, press, visit
from tests.browser.test_playing_alone import signed_up, way

pytestmark = pytest.mark.slow
WORDS = "The tunnel goes on and on. " * 12
CAVE = f"""# Cave
## Mouth
> {WORDS}

{{xp 400}}
- [[Den|Go in]]
## Den
> {WORDS}

{{save DEX 1}} {{say "Something stirs."}} {{fight an ogre 900}}
"""


def test_three_roll_with_one_press_and_the_fight_comes_into_view(site, visitor):
    page = signed_up(site, visitor)
    visit(page, "Play alone")
    own = page.locator("form:has(#own-text)")
    own.get_by_text("Or paste its text").click()
    own.locator("#own-text").fill(CAVE)
    press(own, "Gather a party first")
    for count in (1, 2, 3):
        press(page, "Roll one")
        expect(page.locator("#gathered article")).to_have_count(count)
    ground = "button => getComputedStyle(button).boxShadow"
    assert page.locator("#dice-stand").evaluate(ground) != page.locator("#may-turn-back").evaluate(ground)
    press(page, "Begin")
    expect(way(page, "Go in")).to_be_visible()
    page.wait_for_load_state()
    assert page.evaluate("scrollY") == 0
    check(page)
    way(page, "Go in").click()
    expect(page.locator("#roll-all")).to_be_visible()
    strip = page.locator("#vitals").bounding_box()
    assert strip["height"] < 56
    page.wait_for_function("() => document.getElementById('page').getBoundingClientRect().top > 40")
    press(page, "Roll all")
    expect(page.locator("#page").get_by_text("Something stirs.")).to_be_in_viewport(ratio=1)
    expect(page.locator("#all-ready")).to_be_in_viewport()
