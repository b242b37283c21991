import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, end_the_demos_fight, panel, press, send, signed_in


def choose(page, caster, power):
    press(page.locator(".delver", has=page.get_by_role("link", name=caster)), "Cast")
    panel(page).get_by_role("button", name=power).click()
    expect(panel(page).locator(".preview")).to_contain_text("Costs")


@pytest.mark.slow
def test_two_players_share_a_ritual_and_a_charm_rerolls_a_save(demo, visitor):
    gm, cleric, wizard = (signed_in(visitor, account) for account in (demo["gm"], *demo["players"]))
    for page in (gm, cleric, wizard):
        page.goto(demo["table"])
    press(wizard, "Abandon")
    expect(gm.locator("#pending")).not_to_contain_text("Magical Armour")
    end_the_demos_fight(gm)
    expect(gm.get_by_text("End the fight")).to_have_count(0)

    choose(wizard, "Orrin", "Transmute")
    panel(wizard).get_by_label("Ysolde").check()
    panel(wizard).get_by_label("ESS from rings").fill("2")
    expect(panel(wizard)).to_contain_text("If all agree")
    check(wizard)
    send(wizard, "Begin the ritual")
    press(cleric, "Pay from rings")
    panel(cleric).get_by_label("ESS from rings").fill("2")
    send(cleric, "Agree")
    expect(wizard.locator("#pending")).to_contain_text("with Ysolde")
    press(gm, "Pass time to its end")
    expect(cleric.locator("#log")).to_contain_text("Orrin casts Transmute")
    expect(wizard.locator("#log")).to_contain_text("Ysolde draws")

    # Either list of miracles has one Word.
    choose(cleric, "Ysolde", "Word of")
    panel(cleric).get_by_label("ESS from rings").fill("2")
    panel(cleric).get_by_label("Pay even if").check()
    expect(panel(cleric)).to_contain_text("Chance to resist")
    send(cleric, "Cast on Orrin")
    press(wizard.locator("#pending"), "Real dice")
    wizard.locator("#panel-faces").fill("1 1")
    send(wizard, "Roll")
    expect(wizard.locator("#pending")).to_contain_text("offers a re-roll")
    press(wizard.locator("#pending"), "Real dice")
    wizard.locator("#panel-faces").fill("6 6 6 6 6 6 6 5")
    send(wizard, "Re-roll")
    expect(cleric.locator("#log")).to_contain_text("Orrin resists.")

    cleric.set_viewport_size(PHONE["viewport"])
    cleric.goto(demo["sheet"] + "magic/")
    check(cleric)
