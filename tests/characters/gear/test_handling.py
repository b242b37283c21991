import pytest

from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from characters.harm.poison import poison
from characters.models import Character, Item
from characters.models.requests import ChangeRequest
from religions.resurrection.actions import bid_farewell
from rules import tnt
from rules.tnt.entries import Antidote, Poison
from tests.characters.creation.test_existing import BORIN, PAPER, upload


@pytest.fixture
def rich(gm, player):
    gm.post("require_approval", on="on")
    player.post("type_in_character", **PAPER, gold="9000")
    return Character.objects.get(name="Wat")


def test_a_typed_in_character_and_its_gold_wait_for_approval(gm, player, aldric, rich):
    assert "GM's approval" in player.post("give_gold", rich, amount="9000", to=aldric.pk).text
    assert "GM's approval" in player.post("set_standing", rich, standing="active").text
    assert player.post("deposit_gold", 1, character=rich.pk, amount="1").status_code != 200
    request = ChangeRequest.objects.get()
    assert "9,000" in request.summary
    gm.post("approve_request", request)
    rich.refresh_from_db()
    assert rich.standing == "active"
    assert player.post("give_gold", rich, amount="9000", to=aldric.pk).status_code == 200


def test_a_declined_character_stays_out_and_leaves_only_when_removed(gm, player, aldric, rich):
    request = ChangeRequest.objects.get()
    gm.post("decline_request", request)
    assert "GM's approval" in player.post("give_gold", rich, amount="1", to=aldric.pk).text
    player.post("withdraw_request", request)
    assert "GM's approval" in player.post("give_gold", rich, amount="1", to=aldric.pk).text
    player.post("remove_arrival", request)
    assert player.post("give_gold", rich, amount="1", to=aldric.pk).status_code == 404


def test_a_players_upload_waits_and_a_gms_does_not(gm, player):
    gm.post("require_approval", on="on")
    for person in (player, gm):
        upload(person, BORIN.encode())
    assert [each.standing for each in Character.objects.order_by("pk")] == ["benched", "active"]


@pytest.mark.parametrize("state", ["incapacitated", "dying", "dead"])
def test_only_a_gm_moves_the_things_of_the_fallen(group, gm, player, borin, sefa, state):
    con = group.loaded(borin).view.current("CON").value
    gm.do(hurt, borin, con - 1 if state == "incapacitated" else con + 5)
    if state == "dead":
        gm.do(confirm_death, borin)
    axe = Item.objects.get(purse=borin.purse_id, name="Poleaxe")
    for refused in (
        player.post("give_gold", borin, amount="1", to=sefa.pk),
        player.post("give_item", axe, to=sefa.pk),
        player.post("place_item", axe, where="stored"),
        player.post("sell", axe),
    ):
        assert f"is {state}" in refused.text
    assert gm.post("give_item", axe, to=sefa.pk).status_code == 200


def test_poison_and_antidote_are_used_from_the_gear_tab(group, gm, player, sefa):
    venom, cure = (next(iter(player.seat.book.wares(kind))).name for kind in (Poison, Antidote))
    owner = group.hero(
        "borin", items=(tnt.Item(venom), tnt.Item(cure), tnt.Item("Poleaxe", tnt.Where.WIELDED))
    )
    dose, antidote = (Item.objects.get(name=name) for name in (venom, cure))
    tab = player.get("sheet", owner).text
    for link in (("use_poison", dose), ("use_antidote", antidote), ("add_loot", owner), ("edit_gold", owner)):
        assert player.url(*link) in tab
    assert "Nobody has been poisoned" in player.get("use_antidote", antidote).text
    gm.do(poison, sefa, 1, faces="4")
    player.post("use_antidote", antidote, patient=sefa.pk)
    player.post("use_poison", dose, dose=dose.pk, attribute="CON")
    assert [item.item for item in group.loaded(owner).hero.items] == ["Poleaxe"]


def test_the_dead_and_gone_are_not_brought_back_from_the_roster(gm, player, borin):
    gm.do(hurt, borin, 40)
    gm.do(confirm_death, borin)
    gm.do(bid_farewell, borin, overrule="Lost at sea")
    assert "Bring back" not in player.get("characters").text
    assert "must be raised first" in player.post("set_standing", borin, standing="active").text
