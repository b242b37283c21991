import json
from dataclasses import replace

import pytest

from rules.dice.rolls import GivenDice, SeededDice
from rules.tnt import Creature, Item
from rules.tnt.combat import (
    Carried,
    CombatAction,
    Declaration,
    Size,
    Spent,
    difficulty_rating,
    options,
    play_round,
    recover_ammunition,
    repeat,
    why_not,
)
from rules.tnt.values import EdgePick
from tests.rules.tnt.arena import ORC, one, play, total
from tests.rules.tnt.cast import ALDRIC, BORIN, SEFA, held, hero, worn

MIGHTY = {"STR": 60}
ARROWS = Item("Arrows", quantity=20)
ARCHER = hero(held("Longbow"), ARROWS, scores={"DEX": 22, "STR": 60})


def test_borin_stunts_for_45_then_rolls_27_and_cannot_stunt():
    stunting = one(1, BORIN, stunt=True)
    dice = {4: (6, 6, 5, 4), 5: (6, 5, 4, 3, 3), 6: (1, 2, 3, 4, 5, 6)}[stunting.view.melee.dice.value]
    first = play(stunting, faces={1: dice})
    assert first.rolls[0].total.value == 45
    tired = one(1, BORIN, carried=first.carried[1])
    assert total(tired, *dice) == 27
    assert options(tired)["stunt"] == "Borin stunted last round."
    assert repeat(stunting.declaration, first.carried[1]) == Declaration()
    assert play(tired, faces={1: dice}).carried[1] == Carried()


def test_a_stunt_leaves_negative_adds_and_flat_bonuses_alone():
    weak = hero(scores={"STR": 7}, edges=(EdgePick("Improved Dodge"),))
    assert total(one(1, weak, stunt=True), 4) == total(one(1, weak, carried=Carried(stunted=True)), 4) == 7


def test_unready_and_fleeing_a_roll_of_45_is_11():
    strong = hero(scores={"STR": 52})
    assert (total(one(1, strong), 5), total(one(1, strong, unready=True, flee=True), 5)) == (45, 11)


@pytest.mark.parametrize("trouble", ["unready", "disadvantaged", "subdue", "flee"])
def test_each_trouble_halves_the_total(trouble):
    assert total(one(1, ORC, **{trouble: True}), 2, 3) == 7


def test_a_tight_place_halves_only_a_polearm():
    assert total(one(1, hero(held("Pike")), tight=True), 1, 2, 3, 4, 5, 6) == 10
    assert total(one(1, hero(held("Dagger")), tight=True), 3, 4) == 7


def test_a_critical_needs_the_off_hand_and_the_spike_to_match_too():
    paired = one(1, hero(held("Dagger", quantity=2)))
    assert (total(paired, 3, 3, 3, 1), total(paired, 3, 3, 3, 3, 1, 1, 1, 2)) == (10, 17)
    spiked = one(1, hero(held("Dagger"), held("Viking Spike Shield"), scores=MIGHTY))
    assert (total(spiked, 2, 2, 1), total(spiked, 2, 2, 2, 1, 1, 2)) == (48 + 5, 48 + 10)


def test_a_hand_and_a_half_weapon_gains_a_die_in_both_hands():
    assert total(one(1, hero(held("Long Sword"))), 1, 2, 3, 4) == 10
    assert total(one(1, hero(held("Long Sword"), held("Buckler"))), 1, 2, 3, 4) == 6


def test_a_javelin_serves_in_the_hand_and_is_spent_when_thrown():
    carrier = hero(held("Javelin", id=7))
    assert total(one(1, carrier), 1, 2, 3) == 6
    assert play(one(1, carrier, CombatAction.SHOOT), faces={1: (1, 2, 3)}).spent == (
        Spent(1, "Javelin", 7, "", 1),
    )


@pytest.mark.parametrize(
    ("yards", "size", "expected"),
    [
        (5, Size.NORMAL, 26),
        (6, Size.NORMAL, 21),
        (50, Size.NORMAL, 21),
        (51, Size.NORMAL, 16),
        (100, Size.NORMAL, 16),
        (101, Size.NORMAL, 11),
        (200, Size.SMALL, 6),
        (200, Size.TINY, 1),
        (201, Size.NORMAL, 0),
    ],
)
def test_range_and_size_come_off_a_shot(yards, size, expected):
    assert total(one(1, ARCHER, CombatAction.SHOOT, yards=yards, size=size), 1, 2, 3) == expected


def test_a_miss_is_0_and_still_costs_the_arrow():
    played = play(one(1, hero(held("Longbow"), ARROWS), CombatAction.SHOOT, yards=200), faces={1: (1, 2, 3)})
    assert (played.rolls[0].total.value, played.spent[0].count) == (0, 1)


def test_far_shot_and_far_throw_widen_the_bands():
    far = replace(ARCHER, edges=(EdgePick("Far Shot"),))
    assert total(one(1, far, CombatAction.SHOOT, yards=100), 1, 2, 3) == 21
    thrower = one(1, hero(held("Javelin"), edges=(EdgePick("Far Throw"),)))
    assert (
        why_not(thrower, Declaration(CombatAction.SHOOT, yards=201)) == "The Javelin reaches only 200 yards."
    )


@pytest.mark.parametrize("rank", [1, 2])
def test_snap_shot_and_quick_throw_spend_two_for_a_bonus(rank):
    edges = (EdgePick("Snap Shot", rank), EdgePick("Quick Throw", rank))
    both = hero(held("Longbow"), ARROWS, worn("Javelin", quantity=2), scores=MIGHTY, edges=edges)
    for weapon in ("Longbow", "Javelin"):
        played = play(one(1, both, CombatAction.SHOOT, weapon=weapon, rapid=True), faces={1: (1, 2, 3)})
        assert (played.rolls[0].total.value, played.spent[0].weapon) == (6 + 5 * rank, weapon)
        assert played.spent[0].count == 2


def test_a_crossbow_shoots_every_other_round_and_never_snaps():
    bowman = hero(held("Light Crossbow"), Item("Bolts", quantity=5), edges=(EdgePick("Snap Shot"),))
    carried, seen = Carried(), []
    for _ in range(3):
        played = play(one(1, bowman, CombatAction.SHOOT, carried), faces={1: (1, 2, 3)})
        carried = played.carried[1]
        seen.append((played.rolls[0].total.value, len(played.spent)))
    assert seen == [(6, 1), (0, 0), (6, 1)]
    assert "Snap Shot with a bow" in options(one(1, bowman))["rapid"]


def test_an_empty_quiver_is_refused_and_scores_nothing():
    archer = one(1, hero(held("Longbow")), CombatAction.SHOOT)
    assert (options(archer)["shoot"], total(archer)) == ("Tam has no arrows left.", 0)


def test_specialisation_follows_the_weapon_in_use():
    master = hero(held("Dagger"), worn("Longbow"), ARROWS, scores=MIGHTY)
    master = replace(master, edges=(EdgePick("Weapon Specialisation", 2, "bows"),))
    assert (total(one(1, master, CombatAction.SHOOT), 1, 2, 3), total(one(1, master), 1, 2)) == (16, 51)


def test_fives_and_sixes_recover_ammunition():
    assert recover_ammunition(4, GivenDice((1, 4, 5, 6))).total == 2


def test_special_abilities_add_a_tenth_each_without_compounding():
    assert [difficulty_rating(50, count).value for count in (0, 1, 3)] == [50, 55, 65]


def test_a_round_plays_the_same_from_its_stored_faces():
    fighters = [one(1, ALDRIC), one(2, BORIN, stunt=True), one(3, SEFA), one(4, Creature("Troll", 90))]
    first = play_round(fighters, {}, SeededDice(1))
    assert play(*fighters, faces=first.faces) == first
    assert play(*fighters, faces=first.faces, typed={2: 9}).faces == first.faces


def test_declarations_and_what_is_carried_survive_json():
    said = Declaration(
        CombatAction.BLAST, size=Size.TINY, damage=3, targets=(1, 2), only_against=("undead",), guard=0
    )
    assert Declaration.from_json(json.loads(json.dumps(said.to_json()))) == said
    carried = Carried(stunted=True, holding=0)
    assert Carried.from_json(json.loads(json.dumps(carried.to_json()))) == carried


def test_what_cannot_be_declared_says_why():
    closed = {name for name, reason in options(one(1, hero(held("Pike")))).items() if reason}
    assert closed == {"blast", "cast", "grapple", "hold", "escape", "rapid", "guard"}
    assert not options(one(1, ORC, casts=True))["blast"]
    assert not options(one(1, ORC, shoots=50))["shoot"]
    stunned = options(one(1, ORC, conditions=["stunned"]))
    assert [name for name, reason in stunned.items() if not reason] == ["nothing"]
