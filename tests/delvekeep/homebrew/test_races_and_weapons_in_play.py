from campaign.book_actions import save_entry
from combat.fights.actions import start_fight
from rules import tnt
from tests.combat.scene import roll, totals
from tests.delvekeep.homebrew.test_homebrew import invent


def test_the_sheet_shows_what_a_race_can_do(group, gm, player, aldric, borin):
    assert "Nightvision" in player.get("sheet", borin).text
    assert "Nightvision" not in player.get("sheet", aldric).text
    gm.do(save_entry, "races", tnt.Race(name="Human", description="", abilities=("Stubborn",)), "Human")
    assert "Stubborn" in player.get("sheet", aldric).text


def test_a_round_rolls_a_homebrew_weapons_dice(group, gm):
    invent(gm, "weapons")
    hero = group.hero("borin", items=(tnt.Item("Flail/Chain", tnt.Where.WIELDED),))
    fight = gm.do(start_fight, [hero], "Rat 1")
    roll(gm, fight, party=(1, 2), foes=[1])
    assert totals(gm)[0] == 5 * 1 + 4 * 2 + group.loaded(hero).view.melee.adds.value
