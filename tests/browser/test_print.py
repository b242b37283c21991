import re

from tests.browser.habits import go, signed_in


def test_the_party_summary_is_one_page_of_black_on_white_on_either_paper(demo, visitor):
    gm = signed_in(visitor, demo["gm"], color_scheme="dark")
    gm.goto(demo["table"])
    go(gm, "Downloads")
    with gm.expect_navigation():
        gm.get_by_role("link", name="Print the summary").first.click()
    gm.emulate_media(media="print")
    assert gm.locator(".muster tbody").count() > 1
    colours = "body => [getComputedStyle(body).color, getComputedStyle(body).backgroundColor]"
    assert gm.locator("body").evaluate(colours) == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", gm.pdf(format=paper))) == 1, paper
