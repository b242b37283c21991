import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, signed_in

BODY = """The ledge crumbles {save DEX 10 else harm 2d6}. A [[Dagger]] lies there.

- {fight 3 goblins 12}
- {table Nowhere}

:::secret Behind the stone: {loot 3d6x10 GP} :::

"""


@pytest.mark.slow
def test_a_cue_in_a_page_puts_a_map_on_a_waiting_players_table_until_it_is_undone(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0], **PHONE)
    player.goto(demo["table"])
    gm.goto(demo["table"].replace("table/", "world/wiki/new/"))
    gm.get_by_label("Title").fill("The ledge")
    gm.get_by_label("Who reads it").select_option("everyone")
    body = gm.locator("textarea[name=body]")
    body.fill(BODY)
    body.press_sequentially("{reveal [[lands ab")
    gm.get_by_role("option", name="map").click()
    body.press_sequentially("}")
    expect(gm.locator("#page-preview .cue").last).to_have_text("Reveal The lands about Khazan")
    expect(gm.locator("#page-preview button")).to_have_count(0)
    gm.locator(".wiki-editor .primary").click()
    expect(gm.locator("#page .cue.broken")).to_contain_text("There is no table called")
    check(gm)

    gm.get_by_role("button", name="Reveal The lands").click()
    shown = player.locator("#shown .map-shown")
    expect(shown.locator(".map-pin").first).to_be_visible()
    expect(shown).to_have_css("position", "relative")
    assert shown.locator(".map-pins").bounding_box() == shown.locator("img").bounding_box()
    check(player)
    gm.goto(demo["table"])
    gm.locator(".entry", has_text="The GM reveals").get_by_role("button", name="Undo").click()
    expect(shown).to_be_hidden()
