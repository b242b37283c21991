import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, end_the_demos_fight, panel, press, send, signed_in


@pytest.mark.slow
def test_an_unidentified_potion_works_and_is_named_at_reveal(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][0], **PHONE)
    player.goto(demo["table"])
    player.goto(player.locator(".delver a").first.get_attribute("href"))
    gm.goto(demo["table"])
    end_the_demos_fight(gm)
    gm.goto(player.url)

    press(gm, "Give unidentified")
    panel(gm).locator("[name=ware]").select_option("Cursed Potion")
    panel(gm).locator("[name=power]").fill("9")
    send(gm, "Give it")
    press(player, "Drink… Unidentified potion")
    send(player, "Drink")
    strength = player.locator("#scores li").first
    expect(strength.locator(".score button").first).to_have_text("3 Strength: explain")
    strength.locator(".score button").first.click()
    expect(strength).to_contain_text("Something unknown")
    assert "Cursed" not in player.content()
    check(player)

    press(gm.locator(".condition", has_text="Cursed Potion"), "Reveal")
    expect(strength).to_contain_text("Cursed Potion takes nothing below 3")
