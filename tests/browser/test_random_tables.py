import pytest
from playwright.sync_api import expect

from tests.browser.habits import check, press, signed_in, visit

pytestmark = pytest.mark.slow

FINDS = """2d6 Result
2-5 Dust, and the smell of
3 dead rats
6-8 A purse. {loot 2d6x10 GP}
9-11 Rats! {fight 1d3 rats 4}
12 A dart. {hram 1d6}"""


@pytest.mark.parametrize(("width", "theme"), [(1280, "light"), (360, "dark")])
def test_a_gm_loads_a_table_mends_it_and_rolls_on_it(visitor, demo, width, theme):
    gm = signed_in(visitor, demo["gm"], viewport={"width": width, "height": 800}, color_scheme=theme)
    gm.goto(f"/campaigns/{demo['campaign']}/random-tables/")
    visit(gm, "New table")
    torn = {"name": "cellar_finds.csv", "mimeType": "text/csv", "buffer": b"1-2;Dust\r\n4-6;Gold"}
    gm.get_by_label("Or load a file").set_input_files(torn)
    expect(gm.locator("#verdict")).to_contain_text("no row has 3")
    expect(gm.get_by_label("Name")).to_have_value("Cellar finds")
    press(gm, "Save")
    expect(gm.get_by_role("alert")).to_contain_text("no row has 3")

    gm.get_by_label("Rows").fill(FINDS)
    expect(gm.locator("#verdict")).to_have_text("4 rows, rolled on 2d6.")
    expect(gm.locator("#as-read")).to_contain_text("the smell of 3 dead rats")
    check(gm)
    with gm.expect_navigation():
        press(gm, "Save")

    expect(gm.get_by_role("row", name="6-8")).to_contain_text("4 in 9")
    expect(gm.get_by_role("row", name="A dart")).to_contain_text('Did you mean "harm"?')
    press(gm, "Roll")
    expect(gm.locator("#follow-ups")).to_contain_text("Cellar finds")
    check(gm)
    with gm.expect_navigation():
        press(gm, "Delete")
    expect(gm.locator("#shelves")).not_to_contain_text("Cellar finds")
    check(gm)
