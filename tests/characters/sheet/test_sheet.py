import pytest
from django.utils.html import escape

from characters.advancement.experience import award_xp
from characters.creation.actions import create_random
from characters.harm.actions import hurt
from rules import tnt


def test_every_derived_number_opens_its_working(group, player, aldric):
    text = player.get("sheet", aldric).text
    for key in (
        *tnt.ATTRIBUTES,
        "DEX-adds",
        "melee",
        "missile",
        "armour",
        "move",
        "level",
        "load",
        "capacity",
    ):
        assert f'id="why-{key}"' in text
    assert f"Combat roll: {group.loaded(aldric).view.melee}" in text


def test_dropping_the_pack_wins_back_the_dex_that_its_button_promised(group, player, aldric):
    laden, page = group.loaded(aldric).view.current("DEX").value, player.get("sheet", aldric).text
    player.post("drop_pack", aldric, dropped="on")
    light = group.loaded(aldric).view.current("DEX").value
    assert light > laden
    assert f"DEX {laden} → {light}" in page
    assert "Pick up the pack" in player.get("sheet", aldric).text
    player.post("drop_pack", aldric, dropped="")
    assert group.loaded(aldric).view.current("DEX").value == laden


def test_everyone_reads_a_sheet_and_only_its_player_and_gms_get_controls(group, aldric):
    for person, controls in (
        (group.player, True),
        (group.gm, True),
        (group.friend, False),
        (group.spectator, False),
    ):
        text = person.get("sheet", aldric).text
        assert "Combat roll" in text
        assert ("?attribute=DEX" in text, "Drop the pack" in text) == (controls, controls)
        assert person.post("drop_pack", aldric, dropped="").status_code == (200 if controls else 403)
    assert group.outsider.get("sheet", aldric).status_code == 404


def test_an_open_sheet_hears_of_harm(group, gm, player, aldric):
    before = gm.last_event().number
    gm.do(hurt, aldric, group.loaded(aldric).view.health.value - 2)
    assert "Incapacitated: CON is 2." in player.get("sheet", aldric, after=before).text


def test_the_history_lists_each_award_with_its_running_total(group, gm, player):
    hero = group.hero("aldric", xp=1000)
    gm.do(award_xp, {hero: 200}, "Six orcs")
    gm.do(award_xp, {hero: 50}, "A riddle")
    text = player.get("sheet_history", hero).text.partition("xp-log")[2]
    assert text.index("A riddle") < text.index("1,250") < text.index("Six orcs") < text.index("1,200")


def test_a_creature_has_a_compact_sheet_that_players_get_only_when_it_is_shown(group, gm, player):
    orc = group.creature(mr=24)
    assert "Combat roll: 2d+12" in gm.get("sheet", orc).text
    assert gm.post("drop_pack", orc, dropped="on").status_code == 422
    assert player.get("sheet", orc).status_code == 404
    assert "Monster Rating 30" in player.get("sheet", group.creature(mr=30, shown="full")).text


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>\"'", "李小龍", "ليلى", "Дуня 🐉"])
def test_names_stay_text(player, name):
    made = player.do(create_random, name)
    for response in (player.get("sheet", made), player.get("sheet_history", made), player.get("characters")):
        assert f"<bdi>{escape(name)}</bdi>" in response.text
        assert "<img src=x" not in response.text


@pytest.mark.parametrize("route", ["sheet", "sheet_history"])
def test_a_sheet_takes_the_same_few_queries_however_much_is_owned(group, player, aldric, route):
    hoarder = group.hero("aldric", items=(tnt.Item("Torch"),) * 100)
    assert player.queries(route, aldric) == player.queries(route, hoarder) <= 15
