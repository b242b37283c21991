from dataclasses import replace

import pytest

from campaign.engine.refusal import Refusal
from characters.gear import ammunition
from characters.gear.item_forms import ItemForm
from rules import tnt
from rules.tnt import Item, Where
from tests.cast import sample

BOOK = tnt.standard_book()
GEM = Item("Plate", quantity=2, loot=True, weight=7, worth=12_50, note="Silver, for dinner")


def owned(group, who):
    return {(item.counted, item.where.value) for item in group.loaded(who).hero.items}


def row(group, who, name):
    return next(item for item in group.loaded(who).items if item.name == name)


def test_full_hands_offer_a_swap_that_keeps_the_shield(group):
    held = (Item("Mace", Where.WIELDED), Item("Buckler", Where.WIELDED))
    who = group.hero("borin", items=(*held, Item("Club")))
    club = row(group, who, "Club")
    refusal = group.player.post("place_item", club, where="wielded").json()
    assert "Put away Mace first" in refusal["errors"][""][0]
    assert "Put away Mace" in group.player.client.get(refusal["panel"]).text
    group.player.post("swap_item", club, where="wielded")
    assert owned(group, who) == {("Mace", "worn"), ("Buckler", "wielded"), ("Club", "wielded")}


def test_a_kit_unpacks_a_stack_splits_and_a_suit_is_cut_down(group):
    who = group.hero(
        "borin", items=(Item("Adventurer's Kit"), Item("Torch", quantity=4), Item("Mail", Where.WORN))
    )
    group.player.post("unpack_kit", row(group, who, "Adventurer's Kit"))
    assert len(owned(group, who)) == 20
    group.player.post("split_item", row(group, who, "Torch"), quantity=2, where="stored")
    group.player.post("use_item", row(group, who, "Torch"))
    group.player.post("cut_down", row(group, who, "Mail"))
    assert {("Torch × 2", "pack"), ("Torch × 2", "stored"), ("Cut-down Mail", "worn")} <= owned(group, who)


def test_a_dropped_pack_is_out_of_reach_and_only_its_owner_handles_it(group):
    who = group.hero("borin", items=(Item("Dagger"),), pack_dropped=True)
    dagger = row(group, who, "Dagger")
    assert "out of reach" in group.player.post("place_item", dagger, where="wielded").text
    assert group.friend.post("discard_item", dagger).status_code == 403
    assert group.gm.post("place_item", dagger, where="wielded", overrule="Near").status_code == 200


def test_giving_one_gold_piece_away_at_load_240_returns_a_point_of_dex(group):
    scores = {**sample("borin").attributes, "STR": 12, "DEX": 14}
    who = group.hero("borin", attributes=scores, items=(Item("Rope"),), gold=40_00)
    other = group.hero("sefa", group.friend, items=(), gold=0)
    assert group.loaded(who).sheet.current("DEX").value == 12
    group.player.post("give_gold", who, to=other.pk, amount="1 gp")
    sheet = group.loaded(who).sheet
    assert (sheet.current("DEX").value, sheet.move.value, sheet.hard_ground_move.value) == (13, 26, 13)
    group.player.post("give_item", row(group, who, "Rope"), to=other.pk)
    assert (owned(group, other), group.loaded(other).hero.gold) == ({("Rope", "pack")}, 1_00)


def test_arrows_are_spent_one_by_one_and_their_weight_follows(group):
    who = group.hero("borin", items=(Item("Arrows", Where.WORN, 20),), gold=0)

    def shoot(act, who, shots):
        act.say("gear", "Twang.")
        ammunition.spend_ammunition(act, who, "arrows", shots)
        ammunition.add_ammunition(act, who, "arrows", 1)

    group.player.do(shoot, who, 5)
    assert (owned(group, who), group.loaded(who).sheet.load.value) == ({("Arrows × 16", "worn")}, 40)
    with pytest.raises(Refusal, match="has 16 arrows"):
        group.player.do(shoot, who, 17)


def test_variants_change_the_roll_the_range_and_the_price():
    bow = Item("Longbow", Where.WIELDED, built=True, backed=True)
    plain, made = (
        tnt.work_out(replace(sample("sefa"), items=(each,)), BOOK).missile
        for each in (Item("Longbow", Where.WIELDED), bow)
    )
    assert (made.roll.adds.value - plain.roll.adds.value, made.range.value) == (3, 230)
    assert [tnt.item_price(each, BOOK) for each in (bow, replace(bow, built=False))] == [300_00, 225_00]
    assert tnt.item_price(Item("Dagger", plus=3), BOOK) == 220_00
    giant = Item("Javelin", Where.WIELDED, giant=True)
    sheet = tnt.work_out(replace(sample("sefa"), items=(giant,), gold=0), BOOK)
    assert (sheet.melee.dice.value, sheet.load.value, tnt.item_price(giant, BOOK)) == (5, 100, 250_00)


def test_loot_is_only_what_it_says_and_survives_the_character_file():
    typed = {"ware": "*", "name": "Plate", "quantity": "2", "weight": "7", "worth": "12,5", "note": GEM.note}
    form = ItemForm({**typed, "giant": "on", "plus": "hidden"}, BOOK)
    assert form.is_valid()
    assert form.item() == GEM
    hero = replace(
        sample("borin"), items=(replace(GEM, where=Where.WORN), Item("Arrows", quantity=7)), gold=0
    )
    sheet = tnt.work_out(hero, BOOK)
    assert (sheet.load.value, sheet.armour.value, sheet.warnings) == (31, 0, ())
    text = tnt.write_character(hero)
    assert tnt.read_character(text.encode(), BOOK) == hero
    quivers = text.replace('"Arrows"', '"Quiver of 20 Arrows"')
    assert tnt.read_character(quivers.encode(), BOOK).items[1].quantity == 140
