import pytest

from characters.models import Item
from combat.fights.actions import add_foes, start_fight
from combat.models import Combatant, Fight
from rules import tnt
from tests.combat.scene import drawn, named, places


def test_one_click_readies_all_of_a_players_characters(group, gm, player, fight):
    assert "Not ready yet" in drawn(gm)
    player.post("ready", fight)
    assert 'id="fight-ready"' not in drawn(player)
    assert 'id="fight-ready"' in drawn(group.friend)
    group.friend.post("ready", fight)
    assert "Everyone is ready" in drawn(gm)


def test_the_panel_offers_only_what_is_open_and_explains_the_rest(player, borin, fight):
    page = player.get("declare", fight, borin).text
    assert "Fighting retreat" in page
    assert "Break free" not in page
    assert "Nobody is holding" in player.post("declare", fight, borin, act="escape").text


def test_a_stunt_is_previewed_declared_and_described(player, borin, fight):
    assert (
        "Stunt: adds doubled"
        in player.get("declare", fight, borin, preview=1, act="fight", ways="stunt").text
    )
    player.post("declare", fight, borin, act="fight", ways="stunt", feat="Off the table")
    assert places(player)[borin.name].numbers.doing == "fights, with a stunt"
    assert f"{borin}'s stunt: Off the table" in player.reads()


def test_a_common_choice_takes_one_click(player, borin, fight):
    player.post("declare_quickly", fight, borin, choice="defend")
    assert places(player)[borin.name].numbers.doing == "fights, defending"
    assert player.post("declare_quickly", fight, borin, choice="dance").status_code == 422


def test_the_gm_declares_for_many_and_players_learn_nothing(gm, player, fight):
    before = drawn(player)
    gm.post(
        "declare_for_many",
        fight,
        characters=[named(f"Orc {n}").pk for n in (1, 2)],
        act="fight",
        ways="defend",
    )
    assert Combatant.objects.filter(declaration__defend=True).count() == 2
    assert drawn(player) == before


def test_a_hidden_monster_is_in_no_players_panel(gm, player, borin, fight):
    gm.do(add_foes, fight, "Lurker 10", "hidden")
    assert "Lurker" in gm.get("declare", fight, borin).text
    assert "Lurker" not in player.get("declare", fight, borin).text


def test_a_typed_total_stands_for_the_roll(gm, borin, fight):
    gm.post("roll_round", fight, 1)
    gm.post("type_total", fight, borin, total=77)
    assert places(gm)[borin.name].numbers.roll.total.value == 77


def test_several_rounds_are_run_from_one_panel(gm, fight):
    assert "1 to 100" in gm.post("run_rounds", fight, 1, rounds=0).text
    gm.post("run_rounds", fight, 1, rounds=1)
    assert Fight.objects.get().round == 2


@pytest.mark.parametrize(
    "route", ["declare", "declare_quickly", "declare_spell", "fight_charm", "keep_fight_roll"]
)
def test_nobody_declares_for_anothers_character(group, borin, fight, route):
    assert group.friend.post(route, fight, borin).status_code == 403


def test_a_potion_is_declared_and_drunk_when_the_round_is_applied(group, gm, player):
    borin = group.hero("borin", items=(tnt.Item("Restorative Potion", attribute="CON", power=1),))
    fight, potion = gm.do(start_fight, [borin], "Rat 1"), Item.objects.get()
    assert str(potion) in player.get("declare", fight, borin).text
    assert player.post("declare", fight, borin, act="potion").json()["errors"] == {"potion": ["Choose one."]}
    player.post("declare", fight, borin, act="potion", potion=potion.pk)
    gm.post("roll_round", fight, 1)
    assert Item.objects.exists()
    gm.post("apply_round", fight, 1)
    assert not Item.objects.exists()


@pytest.mark.parametrize(("route", "charms"), [("fight_charm", 0), ("keep_fight_roll", 1)])
def test_a_charm_is_offered_on_the_board_until_it_is_answered(group, gm, player, route, charms):
    borin = group.hero("borin", items=(tnt.Item("Disposable Lucky Charm", tnt.Where.WORN, power=1),))
    fight = gm.do(start_fight, [borin], "Rat 1")
    gm.post("roll_round", fight, 1)
    assert "Keep the roll" in drawn(player)
    player.post(route, fight, borin)
    assert "Keep the roll" not in drawn(player)
    assert Item.objects.count() == charms
