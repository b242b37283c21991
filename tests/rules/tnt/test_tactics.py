from dataclasses import replace

from rules import tnt
from rules.tnt.combat import CombatAction, Declaration, Side, fighter_for
from rules.tnt.combat.tactics import Castable, Tactic, regenerated, tactics

BOOK = tnt.standard_book()
HERO, BRUTE, MAGE = 1, 2, 3
BACK = Declaration(stay_out=True)


def one(id, mr=30, conditions=(), **details):
    creature = tnt.Creature(f"Number {id}", mr, **details)
    side = Side.PARTY if id == HERO else Side.FOES
    return fighter_for(id, creature, side, BOOK, conditions=conditions, shoots=creature.missile_range)


def choice(melee, *powers, under=None):
    played = {each.id: [] for each in melee if each.side == Side.FOES}
    played[MAGE] = [Castable(BOOK.powers[name], 2, 15) for name in powers]
    return tactics(melee, played, under or {}).get(MAGE)


def test_a_shooter_stays_out_only_while_another_holds_the_front():
    archer, shot = one(MAGE, missile_range=50), Declaration(CombatAction.SHOOT)
    assert choice([one(HERO), one(BRUTE), archer]) == Tactic(replace(shot, stay_out=True))
    for others in (
        [],
        [one(BRUTE, damage=30)],
        [one(BRUTE, 20, missile_range=9)],
        [one(BRUTE, conditions=["stunned"])],
    ):
        assert choice([one(HERO), *others, archer]) == Tactic(shot)


def test_shooters_who_outnumber_the_party_put_the_frailer_half_behind():
    def behind(count, heroes):
        party = [replace(one(HERO), id=-id) for id in range(heroes)]
        foes = [one(id, 40 - id, missile_range=9) for id in range(2, 2 + count)]
        chosen = tactics([*party, *foes], {each.id: [] for each in foes}, {})
        return [id for id, tactic in chosen.items() if tactic.declaration.stay_out]

    assert (behind(1, 1), behind(4, 1), behind(4, 3), behind(4, 4)) == ([], [4, 5], [5], [])


def test_a_caster_heals_before_hindering_and_hinders_before_strengthening():
    powers, hero, mage = ("Wrath", "Confusion", "Healing"), one(HERO), one(MAGE, 20)
    assert choice([hero, one(BRUTE, damage=20), mage], *powers) == Tactic(BACK, "Healing", BRUTE)
    assert choice([hero, one(BRUTE), mage], *powers) == Tactic(BACK, "Confusion", HERO)
    assert choice([one(HERO, conditions=["stunned"]), one(BRUTE), mage], *powers) == Tactic(
        BACK, "Wrath", BRUTE
    )


def test_a_power_is_not_cast_where_it_would_do_nothing():
    melee = [one(HERO, armour=15), one(BRUTE), one(MAGE)]
    assert choice(melee, "Magic Missile", "Exorcism", "Rebuke", "Healing", "Light", "Enslave") == Tactic()
    assert choice(melee, "Curse", under={HERO: ["Curse"]}) == Tactic()
    assert choice(melee, "Curse").points == {"STR": 15}
    assert choice(melee, "Harming").power == "Harming"


def test_a_lone_caster_blasts_when_outmatched_and_casts_nothing_that_a_wound_would_break():
    assert choice([one(HERO, 90), one(MAGE)], "Confusion", "Magic Missile").power == "Magic Missile"
    assert choice([one(HERO, 5), one(MAGE)], "Confusion", "Magic Missile") == Tactic()


def test_a_caster_keeps_enough_essence_to_stand_however_it_is_wounded():
    assert choice([one(HERO, 90), one(MAGE, spent_ess=7)], "Magic Missile").power == "Magic Missile"
    assert choice([one(HERO, 90), one(MAGE, spent_ess=8)], "Magic Missile") == Tactic()


def test_the_helpless_have_no_choice():
    assert choice([one(HERO), one(MAGE, conditions=["fleeing"])], "Harming") is None


def test_regeneration_mends_a_twentieth_of_the_living():
    trolls = [one(BRUTE, 100, damage=damage, abilities=("Regeneration",)) for damage in (0, 2, 50, 100)]
    assert [regenerated(each) for each in [*trolls, one(BRUTE, damage=9)]] == [0, 2, 5, 0, 0]
