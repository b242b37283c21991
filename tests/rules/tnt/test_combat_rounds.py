from dataclasses import replace

import pytest

from rules.errors import RuleError
from rules.tnt import Creature, Effect, Item, Modifier
from rules.tnt.combat import Carried, CombatAction, Declaration, Hold, Poisoning, options, repeat
from rules.tnt.values import EdgePick
from tests.rules.tnt.arena import ORC, damage, losses, one, play
from tests.rules.tnt.cast import ALDRIC, BORIN, SEFA, held, hero

TAM = hero()
ARCHER = hero(held("Longbow"), Item("Arrows", quantity=20))
WRESTLER = hero(scores={"STR": 25})
MISSILE = {"spell": "Magic Missile", "damage": 16}
HOLDING, HELD = Carried(holding=2), Carried(held_by=1)


def test_magic_missile_lands_though_the_side_loses_by_5():
    played = play(one(1, TAM, CombatAction.BLAST, **MISSILE), one(2, ORC), typed={2: 21})
    assert (losses(played), played.blasts) == ({1: 5, 2: 16}, (1,))


def test_magic_missile_is_part_of_a_win_by_20_and_goes_to_its_target():
    party = one(1, TAM, CombatAction.BLAST, targets=(4,), **MISSILE), one(2, TAM)
    played = play(*party, one(3, ORC), one(4, replace(ORC, armour=3)), typed={2: 24, 3: 10, 4: 10})
    assert (damage(played), losses(played)) == ({3: 2, 4: 18}, {3: 2, 4: 15})


def test_exorcism_counts_only_against_the_undead():
    priest = one(1, TAM, CombatAction.BLAST, damage=9, only_against=("undead",))
    assert losses(play(priest, one(2, ORC), one(3, ORC, tags=["undead"]), typed={2: 4, 3: 5})) == {3: 9}
    assert losses(play(priest, one(2, ORC), typed={2: 4})) == {1: 4}


def test_a_monster_casts_at_a_chosen_character():
    shaman = one(3, ORC, CombatAction.BLAST, casts=True, damage=14, targets=(2,))
    assert losses(play(one(1, TAM), one(2, TAM), shaman, typed={1: 7, 2: 7})) == {2: 14}


def test_only_damage_past_armour_interrupts_a_spell():
    caster = one(1, SEFA, CombatAction.CAST)
    safe, hurt = (play(caster, one(2, ORC), typed={2: blow}) for blow in (7, 8))
    assert (safe.spells, safe.interrupted, hurt.spells, hurt.interrupted) == ((1,), (), (), (1,))


def test_drinking_takes_the_round_and_the_surprised_do_not_drink():
    played = play(
        one(1, TAM, CombatAction.DRINK),
        one(2, TAM, CombatAction.DRINK, surprised=True),
        one(3, ORC),
        typed={3: 8},
    )
    assert (played.acted, losses(played)) == ((1,), {1: 4, 2: 4})


def test_the_surprised_roll_nothing_and_armour_applies():
    assert losses(play(one(1, SEFA, surprised=True), one(2, ORC), faces={2: (1, 2)})) == {1: 6}


def test_staying_out_is_safe_until_the_enemy_shoots_or_nobody_is_in_front():
    archer, typed = one(2, ARCHER, CombatAction.SHOOT, stay_out=True), {1: 1, 2: 1, 3: 11}
    assert losses(play(one(1, TAM), archer, one(3, ORC), typed=typed)) == {1: 9}
    assert losses(play(one(1, TAM), archer, one(3, ORC, CombatAction.SHOOT, shoots=50), typed=typed)) == {
        1: 5,
        2: 4,
    }
    assert losses(play(archer, one(3, ORC), typed=typed)) == {2: 10}


def test_a_monster_that_stays_out_is_halved_and_takes_no_share():
    sniper = one(3, ORC, CombatAction.SHOOT, shoots=50, stay_out=True)
    played = play(
        one(1, ARCHER, CombatAction.SHOOT), one(2, ORC), sniper, typed={1: 20, 2: 5}, faces={3: (2, 3)}
    )
    assert losses(played) == {2: 8}


def test_a_defenders_roll_counts_toward_not_losing_but_deals_nothing():
    fighters = one(1, TAM, defend=True), one(2, TAM), one(3, ORC)
    assert losses(play(*fighters, typed={1: 10, 2: 15, 3: 12})) == {3: 3}
    assert losses(play(*fighters, typed={1: 10, 2: 5, 3: 12})) == {}


def test_subdual_leaves_1_only_when_all_who_deal_damage_subdue():
    def against_an_orc(**second):
        return play(one(1, TAM, subdue=True), one(2, TAM, **second), one(3, ORC), typed={1: 40, 2: 9, 3: 1})

    for gentle in (against_an_orc(subdue=True), against_an_orc(defend=True)):
        assert (losses(gentle), gentle.subdued) == ({3: 19}, (3,))
    assert (losses(against_an_orc()), against_an_orc().subdued) == ({3: 48}, ())


def test_a_retreat_needs_a_win_and_a_runner_needs_only_to_stay_up():
    fighters = one(1, TAM, retreat=True), one(2, TAM, flee=True), one(3, ORC)
    assert [play(*fighters, typed={1: 5, 2: 5, 3: blow}).leaving for blow in (9, 10, 14, 30)] == [
        (1, 2),
        (2,),
        (2,),
        (),
    ]


def test_a_bodyguard_takes_both_shares_with_armour_once():
    guard = one(2, replace(BORIN, edges=(EdgePick("Bodyguard"),)), guard=3)
    played = play(one(1, ALDRIC), guard, one(3, SEFA), one(4, ORC), typed={1: 1, 2: 1, 3: 1, 4: 35})
    assert (options(guard)["guard"], losses(played)) == ("", {1: 0, 2: 14, 3: 0})


def test_poison_reaches_the_chosen_foe_on_a_win_and_is_wiped_off_otherwise():
    fighters = one(1, TAM, poisoned=True, poison_target=3), one(2, ORC), one(3, ORC)
    results = [play(*fighters, typed={1: roll, 2: 5, 3: 5}).poisonings for roll in (11, 10, 9)]
    assert results == [(Poisoning(1, 3),), (Poisoning(1, None),), (Poisoning(1, None),)]


def test_the_gm_edits_shares_before_armour():
    fighters, typed = (one(1, SEFA), one(2, TAM), one(3, ORC)), {1: 1, 2: 1, 3: 22}
    assert losses(play(*fighters, typed=typed, shares={1: 18, 2: 2})) == {1: 11, 2: 2}
    with pytest.raises(RuleError, match="cannot be negative"):
        play(*fighters, typed=typed, shares={1: -1})


def test_a_holy_shield_counts_only_against_its_kind_of_attacker():
    shield = Effect("Holy Shield", (Modifier("armour", 6),), against=("undead",))
    blessed = one(1, hero(effects=(shield,)))
    hits = [losses(play(blessed, one(2, ORC, tags=tags), typed={1: 1, 2: 9})) for tags in ([], ["undead"])]
    assert hits == [{1: 8}, {1: 2}]


def test_the_stunned_and_confused_give_nothing_and_the_fleeing_run():
    foes = [
        one(id, ORC, conditions=[state]) for id, state in ((2, "stunned"), (3, "confused"), (4, "fleeing"))
    ]
    played = play(one(1, TAM), *foes, typed={1: 13}, faces={4: (2, 3)})
    assert (losses(played), played.leaving, played.roused) == ({2: 2, 3: 2, 4: 2}, (4,), (3,))


def test_an_attack_from_concealment_surprises_and_reveals():
    played = play(one(1, TAM, conditions=["concealed"]), one(2, ORC), faces={1: (4,)})
    assert (losses(played), played.revealed) == ({2: 4}, (1,))


def test_a_concealed_blow_lands_even_when_visible_friends_lose():
    played = play(one(1, TAM, conditions=["concealed"]), one(2, TAM), one(3, ORC), typed={1: 4, 2: 3, 3: 12})
    assert losses(played) == {2: 5, 3: 4}


def test_the_concealed_who_hold_back_stay_hidden_and_unhurt():
    played = play(one(1, TAM, CombatAction.NOTHING, conditions=["concealed"]), one(2, ORC), typed={2: 12})
    assert (losses(played), played.revealed) == ({}, ())


def test_a_won_grapple_pins_in_place_of_damage_and_a_lost_one_hurts():
    fighters = one(1, WRESTLER, CombatAction.GRAPPLE, targets=(2,)), one(2, ORC)
    won = play(*fighters, faces={1: (5,), 2: (1, 2)})
    assert (won.holds_made, losses(won), won.carried) == ((Hold(1, 2),), {}, {1: HOLDING, 2: HELD})
    assert [repeat(Declaration(), won.carried[id]).act for id in (1, 2)] == [
        CombatAction.HOLD,
        CombatAction.ESCAPE,
    ]
    lost = play(*fighters, faces={1: (1,), 2: (4, 5)})
    assert (lost.holds_made, losses(lost)) == ((), {1: 5})


def test_a_grapple_is_settled_apart_from_the_melee_around_it():
    fighters = one(1, WRESTLER, CombatAction.GRAPPLE, targets=(2,)), one(2, ORC), one(3, TAM), one(4, ORC)
    played = play(*fighters, typed={1: 30, 2: 5, 3: 5, 4: 9})
    assert (played.holds_made, losses(played), played.grapples[0].margin) == ((Hold(1, 2),), {3: 4}, 25)


def test_a_hold_ignores_armour_until_an_opposed_str_roll_breaks_it():
    fighters = (
        one(1, WRESTLER, CombatAction.HOLD, HOLDING),
        one(2, replace(ORC, armour=9), CombatAction.ESCAPE, HELD),
    )
    held_fast = play(*fighters, faces={1: (1, 2), 2: (5, 6)})
    assert (losses(held_fast), held_fast.carried[2]) == ({2: 2}, HELD)
    free = play(*fighters, faces={1: (1, 2), 2: (6, 6, 2, 1)})
    assert (losses(free), free.holds_broken, free.carried[1]) == ({}, (Hold(1, 2),), Carried())
    assert play(*fighters, faces=free.faces) == free


def test_a_monster_squeezes_with_its_mr():
    played = play(
        one(1, Creature("Bear", 47), CombatAction.HOLD, HOLDING), one(2, SEFA, CombatAction.NOTHING, HELD)
    )
    assert losses(played) == {2: 4}


def test_a_hold_ends_when_the_holder_lets_go_or_has_fallen():
    pinned = one(2, ORC, CombatAction.ESCAPE, HELD)
    assert play(one(1, WRESTLER, CombatAction.NOTHING, HOLDING), pinned).holds_broken == (Hold(1, 2),)
    fallen = one(1, replace(WRESTLER, lost={"CON": 11}), CombatAction.HOLD, HOLDING)
    played = play(fallen, pinned, faces={2: (1, 2)})
    assert (played.holds_broken, played.carried[2]) == ((Hold(1, 2),), Carried())
