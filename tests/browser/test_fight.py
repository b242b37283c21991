"""A split fight with an archer, a caster and a boss."""

import pytest
from playwright.sync_api import expect

from tests.browser.habits import PHONE, check, end_the_demos_fight, from_menu, panel, press, send, signed_in


def place(page, name):
    return page.locator(".place").filter(has=page.get_by_text(name, exact=True))


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_split_fight_with_an_archer_a_caster_and_a_boss(demo, visitor):
    gm, player = signed_in(visitor, demo["gm"]), signed_in(visitor, demo["players"][1], **PHONE)
    for page in (gm, player):
        page.goto(demo["table"])
    end_the_demos_fight(gm)
    press(gm, "Quick fight")
    panel(gm).get_by_label("Monsters").fill("2 orcs 10, Murgo 10/987")
    send(gm, "Start the fight")

    from_menu(gm, "Split the fight, or move people")
    for name in ("Brannock", "Orc 1", "Orc 2"):
        panel(gm).get_by_label(name).check()
    panel(gm).get_by_label("Name of the new melee").fill("The bridge")
    send(gm, "Move them")
    expect(player.locator("#melee-2")).to_contain_text("The bridge")

    press(place(player, "Tamsin"), "Defend")
    expect(place(gm, "Tamsin")).to_contain_text("Fights, defending")
    place(player, "Tamsin").locator("button.doing").click()
    panel(player).get_by_label("Shoot or throw").check()
    panel(player).get_by_label("Weapon").select_option("Sling")
    panel(player).get_by_label("Range in yards").fill("10")
    panel(player).get_by_label("Defend").uncheck()
    panel(player).get_by_label("Stay out").check()
    expect(panel(player).locator(".preview")).to_contain_text("range −")
    check(player)
    send(player, "Declare")
    place(player, "Orrin").locator("button.doing").click()
    panel(player).get_by_text("Cast a spell instead").click()
    panel(player).get_by_role("button", name="Magic Missile").click()
    panel(player).get_by_role("checkbox", name="Murgo").check()
    panel(player).get_by_label("Pay even if").check()
    send(player, "Declare")
    expect(place(gm, "Orrin")).to_contain_text("Casts Magic Missile on Murgo")
    expect(place(gm, "Tamsin")).to_contain_text("ready")

    press(gm, "Roll the round")
    expect(player.locator(".rank-total")).to_have_count(4)
    expect(place(gm, "Murgo")).to_contain_text("Loses")
    expect(player.locator("#fight")).not_to_contain_text("987")
    for page in (gm, player):
        check(page)
    press(gm, "Apply")
    expect(player.locator("#fight")).to_contain_text("Round 2")
    expect(place(player, "Tamsin")).to_contain_text("from 10 yards")

    from_menu(gm, "End the fight")
    panel(gm).get_by_label("The foes surrender").check()
    send(gm, "End it")
    expect(player.locator("#fight")).to_contain_text("The foes surrender")
    expect(gm.locator("#log")).to_contain_text("Tamsin recovers")
