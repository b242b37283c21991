import re

import pytest

from tests.browser.habits import go, signed_in


def lengths(page):
    return [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]


@pytest.mark.slow
def test_the_party_summary_and_a_warriors_sheet_are_one_page_of_black_on_white_on_either_paper(demo, visitor):
    gm = signed_in(visitor, demo["gm"], color_scheme="dark")
    gm.goto(demo["table"])
    go(gm, "Downloads")
    with gm.expect_navigation():
        gm.get_by_role("link", name="Print the summary").first.click()
    gm.emulate_media(media="print")
    assert gm.locator(".muster tbody").count() > 1
    colours = "body => [getComputedStyle(body).color, getComputedStyle(body).backgroundColor]"
    assert gm.locator("body").evaluate(colours) == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
    assert lengths(gm) == [1, 1]
    gm.go_back()
    with gm.expect_navigation():
        gm.get_by_role("link", name="Print Brannock").click()
    assert lengths(gm) == [1, 1]
