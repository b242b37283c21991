import pytest

from campaign.engine.refusal import Refusal
from characters.gear import goods
from characters.harm import actions as harm, death, poison
from characters.models import Death, Effect, Item
from rules import tnt


def lost(group, character, attribute="CON"):
    return group.loaded(character).character.lost.get(attribute, 0)


def give(gm, character, name):
    def add(act, who):
        act.say("gear", "A gift.")
        return goods.add_item(Item(purse=who.purse, name=name))

    return gm.do(add, character)


def test_harm_takes_dice_and_armour(group, gm, borin):
    armour = group.loaded(borin).view.armour.value
    gm.post("harm", who=[borin.pk], change="hurt", points="2d+3", attribute="CON", armour="all", faces="6 5")
    assert lost(group, borin) == 14 - armour < 14


@pytest.mark.parametrize("points", ["", "-3", "0d", "2d0", "12,5", "101d", "9" * 25])
def test_bad_points_are_refused(gm, borin, points):
    sent = gm.post("harm", who=[borin.pk], change="hurt", points=points, attribute="CON")
    assert "points" in sent.json()["errors"]


def test_only_magic_softens_a_fall(group, gm):
    knight = group.hero("borin", items=(tnt.Item("Soft Leather", tnt.Where.WORN, plus=1),))
    gm.post("add_effect", who=[knight.pk], name="Padding", modifiers="armour +5")
    gm.post("add_effect", who=[knight.pk], name="Magical Armour", modifiers="+2 armour", magical="on")
    gm.post("fall", who=[knight.pk], feet=21, faces="2 3 4")
    assert lost(group, knight) == 9 - 2 - 1


def test_fire_burns_each_round_until_a_one(group, gm, borin):
    gm.post("ignite", who=[borin.pk])
    gm.post("pass_time", span="1 h", faces="3 2 1")
    assert lost(group, borin) == 6
    assert not Effect.objects.exists()


def test_it_takes_someone_else_and_a_save_to_put_a_fire_out(group, gm, player):
    borin, sefa = group.hero("borin"), group.hero("sefa")
    gm.post("ignite", who=[borin.pk])
    assert player.post("put_out", borin, helper=borin.pk).status_code == 422
    player.post("put_out", borin, helper=sefa.pk, faces="1 1")
    assert Effect.objects.exists()
    player.post("put_out", borin, helper=sefa.pk, faces="6 5")
    assert not Effect.objects.exists()


def test_a_strong_enough_antidote_saves_the_dying_once(group, gm, player):
    borin, sefa = group.hero("borin"), group.hero("sefa")
    gm.post("poison", who=[sefa.pk], strength=3, attribute="CON", faces="6 6 5")
    assert group.loaded(sefa).view.state == tnt.State.DYING
    give(gm, borin, "Antidote 2d")
    assert player.post("give_antidote", sefa, helper=borin.pk).status_code == 422
    give(gm, borin, "Antidote 3d")
    player.post("give_antidote", sefa, helper=borin.pk)
    assert lost(group, sefa) == 9
    assert group.loaded(sefa).able
    assert not Item.objects.filter(name="Antidote 3d").exists()
    assert gm.post("give_antidote", sefa, helper=0).status_code == 422


def test_an_antidote_comes_too_late_after_five_minutes(gm, borin):
    gm.post("poison", who=[borin.pk], strength=1, attribute="DEX")
    gm.post("pass_time", span="5 min")
    assert gm.post("give_antidote", borin, helper=0).status_code == 422


def test_a_coating_poisons_one_foe_through_armour(group, gm, player, borin):
    orc = group.creature(armour=9)
    dose = give(gm, borin, "Poison 2d")
    assert "Coat a weapon" in player.get("table").text
    player.post("coat_weapon", borin, dose=dose.pk, attribute="CON")
    gm.do(poison.spend_coating, Effect.objects.get(), orc, faces="3 4")
    assert (lost(group, orc), Effect.objects.filter(kind="coating").count()) == (7, 0)


def test_the_strongest_of_a_name_counts_and_its_end_never_kills(group, gm, borin):
    whole = group.loaded(borin).view.health.value
    for amount in (3, 10):
        gm.post("add_effect", who=[borin.pk], name="Vigour", modifiers=f"con +{amount}")
    assert group.loaded(borin).view.health.value == whole + 10
    gm.do(harm.hurt, borin, whole + 5)
    for effect in Effect.objects.all():
        gm.post("end_effect", effect)
    assert group.loaded(borin).view.health.value == 1


def test_players_never_get_a_secret_effects_name(gm, player, borin):
    gm.post("add_effect", who=[borin.pk], name="Wolfbite", modifiers="STR +2", secret="on", lasts="1h")
    assert "Wolfbite" in gm.get("table").text
    assert "Wolfbite" not in player.get("table").text + player.get("sheet", borin).text
    gm.post("pass_time", span="1h")
    assert "Wolfbite" not in "".join(player.reads())


def test_the_gm_spares_the_dying_or_confirms_a_death(group, gm, player, borin):
    gm.do(harm.hurt, borin, 50, "CON", "a trap")
    assert "Confirm death" in gm.get("table").text
    assert "Confirm death" not in player.get("table").text
    assert player.post("confirm_death", borin).status_code == 403
    gm.post("spare", borin)
    assert group.loaded(borin).view.health.value == 1
    with pytest.raises(Refusal, match="incapacitated"):
        player.do(harm.must_be_able, borin)
    assert "incapacitated" in player.post("save", borin, attribute="DEX", target=10).text
    gm.post("poison", who=[borin.pk], strength=1, attribute="CON")
    gm.post("confirm_death", borin)
    assert Death.objects.get().cause == "1d poison"
    assert group.loaded(borin).view.state == tnt.State.DEAD

    def revive(act, who):
        act.say("heal", "A miracle.")
        death.make_whole(act, who)

    gm.do(revive, borin)
    assert group.loaded(borin).able


def test_the_injuries_rule_takes_lost_con_off_adds(group, gm, player, borin):
    gm.do(harm.hurt, borin, 4)
    adds = group.loaded(borin).view.melee_adds.value
    assert player.post("set_house_rule", rule="injuries_reduce_adds", value="on").status_code == 403
    gm.post("set_house_rule", rule="injuries_reduce_adds", value="on")
    assert group.loaded(borin).view.melee_adds.value == adds - 4
