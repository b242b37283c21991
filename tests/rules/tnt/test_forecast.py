from dataclasses import replace
from itertools import islice
from math import sqrt
from statistics import mean, stdev

import numpy as np
import pytest

from benchmarks.peers import fight_it_out, icepool_lead
from rules import tnt
from rules.dice.rolls import SeededDice
from rules.errors import RuleError
from rules.homebrew.amendments import Amendment, amend
from rules.tnt import Creature, EdgePick, Effect, Item, Modifier, Side, State, Where
from rules.tnt.combat import Carried, CombatAction, Declaration, fighter_for, settle
from rules.tnt.forecast import Entrant, Move, Tactics, match, mr_for, round_odds, simulate, win_curve
from rules.tnt.forecast.throws import throw
from rules.tnt.powers import Part, Power
from tests.cast import sample

BOOK = tnt.standard_book()
GRIM = replace(BOOK, house=tnt.HouseRules(injuries_reduce_adds=True, monster_criticals=True))
THREE = ALDRIC, BORIN, SEFA = [sample(name) for name in ("aldric", "borin", "sefa")]
WIZARD = tnt.Hero(
    name="Mira",
    race="Human",
    character_class="Wizard",
    attributes={"STR": 9, "DEX": 14, "CON": 12, "INT": 18, "LUC": 13, "CHA": 10, "ESS": 9},
)
SHAMAN = Creature("Shaman", 12, powers=("Magic Missile",))


def archer(weapon, ammunition, shots, **changes):
    return replace(SEFA, items=(Item(weapon, Where.WIELDED), Item(ammunition, quantity=shots)), **changes)


def against(party, foes, tactics=Tactics.MELEE, book=BOOK):
    foes = tnt.parse_foes(foes) if isinstance(foes, str) else foes
    return match([*map(Entrant, party)], [*map(Entrant, foes)], book, tactics)


def moves(matchup, count):
    return [step.move for step in islice(matchup.party.plans[0].steps(), count)]


@pytest.mark.parametrize(
    ("foes", "least", "most"), [("6x20", 0.92, 0.945), ("7x20", 0, 0.01), ("125", 0.52, 0.56)]
)
def test_the_three_samples_stand_on_a_cliff(foes, least, most):
    assert least < simulate(against(THREE, foes), seed=1).win < most


@pytest.mark.parametrize(
    ("party", "foes", "book"),
    [
        ([*THREE, BORIN, SEFA], "3x70", BOOK),
        ([tnt.hurt(WIZARD, 8)], "3", GRIM),
        ([WIZARD], [Creature("Rat", 8, effects=(Effect("Curse", (Modifier("combat", -7),)),))], BOOK),
        ([Creature("Giant", 400)], "410", BOOK),
    ],
)
def test_the_next_round_is_as_icepool_has_it(party, foes, book):
    matchup = against(party, foes, book=book)
    lead = icepool_lead(
        *([plan.view for plan in side.plans] for side in (matchup.party, matchup.foes)), depth=12
    )
    odds = round_odds(matchup)
    expected = [float(lead.probability(sign, 0)) for sign in (">", "==", "<")]
    assert [odds.win, odds.tie, odds.lose] == pytest.approx(expected, abs=1e-9)


def test_expected_damage_is_after_each_persons_armour():
    matchup = against([BORIN], [Creature("Knight", 50, armour=3)])
    borin = matchup.party.plans[0].view
    lead = icepool_lead([borin], [matchup.foes.plans[0].view], depth=6)
    odds = round_odds(matchup)
    assert odds.dealt == pytest.approx(float(lead.map(lambda by: max(by - 3, 0)).mean()))
    assert odds.taken == pytest.approx(float(lead.map(lambda by: max(-by - borin.armour.value, 0)).mean()))


@pytest.mark.parametrize("crowd", [3, 20])
def test_damage_is_divided_to_the_point_as_the_real_round_divides_it(crowd):
    rabble = [
        Creature(f"Imp {n}", 5 + n % 4, armour=n % 2, missile_range=10 * (n % 3 == 0)) for n in range(crowd)
    ]
    beings = [*rabble, WIZARD, BORIN]
    side = against(beings, "20", Tactics.ALL_OUT).party
    at_back = [each is WIZARD or getattr(each, "missile_range", 0) for each in beings]
    fighters = [
        fighter_for(
            id,
            each,
            Side.PARTY,
            BOOK,
            declaration=Declaration(CombatAction.CAST if back else CombatAction.FIGHT),
        )
        for id, (each, back) in enumerate(zip(beings, at_back, strict=True))
    ]
    fighters.append(fighter_for(99, Creature("Orc", 20), Side.FOES, BOOK))
    margins = np.arange(1, 260, dtype=np.int32)
    losses = side.losses(side.stance(0), side.health.repeat(len(margins), axis=1), margins, None)
    for margin, ours in zip(margins, losses[np.argsort(side.places)].T, strict=True):
        outcome = settle(fighters, {one.id: 0 for one in fighters} | {99: int(margin)})
        assert ours.tolist() == [share.loss.value for share in outcome.shares]


SNAP_SHOOTER = archer("Longbow", "Arrows", 3, edges=(EdgePick("Snap Shot"),))
CROSSBOWMAN = archer("Heavy Crossbow", "Bolts", 2, attributes={**SEFA.attributes, "STR": 12, "DEX": 24})
OGRE = Creature("Ogre", 44, 25, armour=2)
LANCE = Power(
    name="Lance",
    description="Made up.",
    lists=("spells",),
    save="",
    cost=3,
    parts=(Part(kind="damage", basis="CHA+INT", pierces=True),),
)
WITH_LANCE = amend(BOOK, [Amendment("powers", "Lance", LANCE)])
SCENES = {
    "a monster runs out of ESS": (
        [replace(BORIN, attributes={**BORIN.attributes, "CON": 110})],
        [Creature("Hag", 40, powers=("Lance",)), Creature("Ogre", 20, 40)],
        "all-out",
        WITH_LANCE,
    ),
    "a spell that pierces": (
        [WIZARD, BORIN],
        [Creature("Knight", 50, 64, armour=12)],
        "all-out",
        WITH_LANCE,
    ),
    "melee": (
        [BORIN, tnt.hurt(SEFA, 6), WIZARD],
        [OGRE, Creature("Orc", 26), Creature("Orc", 25)],
        "melee",
        BOOK,
    ),
    "grim melee": ([tnt.hurt(SEFA, 2), Creature("Dog", 15)], "2x23", "melee", GRIM),
    "all-out": ([WIZARD, SNAP_SHOOTER, BORIN], [SHAMAN, Creature("Ogre", 70, 70, armour=2)], "all-out", BOOK),
    "grim all-out": (
        [CROSSBOWMAN, BORIN],
        [Creature("Gnoll", 56, missile_range=50), Creature("Orc", 40)],
        "all-out",
        GRIM,
    ),
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_forecast_agrees_with_the_real_round_code(scene):
    party, foes, tactics, book = SCENES[scene]
    matchup, dice, count = against(party, foes, Tactics(tactics), book), SeededDice(scene), 300
    played = [fight_it_out(matchup, book, dice) for _ in range(count)]
    forecast = simulate(matchup, 30_000, seed=1)

    def agrees(chance, happened):
        return abs(mean(happened) - chance) <= 3.3 * sqrt(chance * (1 - chance) / count) + 1 / count

    assert 0.15 < forecast.win < 0.85, "a one-sided fight would prove little"
    assert agrees(forecast.win, [each.winner == Side.PARTY for each in played])
    rounds = [each.rounds for each in played]
    assert forecast.rounds == pytest.approx(mean(rounds), abs=3.3 * stdev(rounds) / sqrt(count))
    for place, fate in enumerate(forecast.fates):
        assert agrees(fate.falls, [each.party[place] != State.WELL for each in played])
        assert agrees(fate.dies, [each.party[place] in (State.DYING, State.DEAD) for each in played])


@pytest.mark.parametrize("count", [1, 30, 31, 1000])
def test_thrown_dice_have_the_right_mean_and_spread(count):
    totals = throw(np.array([[count]], np.int32), (1, 100_000), False, np.random.default_rng(1))
    spread = sqrt(count * 35 / 12)
    assert totals.mean() == pytest.approx(3.5 * count, abs=spread / 75)
    assert totals.std() == pytest.approx(spread, rel=0.01)


def test_a_wizard_casts_until_another_spell_would_fell_her_and_her_ring_pays_too():
    assert moves(against([WIZARD], "20", Tactics.ALL_OUT), 4) == [*[Move.CAST] * 3, Move.STRIKE]
    ringed = replace(WIZARD, items=(Item("Essence Ring", Where.WORN, power=5, spent=1),))
    assert moves(against([ringed], "20", Tactics.ALL_OUT), 9).count(Move.CAST) == 5
    assert moves(against([WIZARD], "20"), 1) == [Move.STRIKE]


@pytest.mark.parametrize(
    ("ring", "casts"),
    [
        (Item("Essence Ring", Where.WORN, 2, power=4), 7),
        (Item("Essence Ring", Where.WORN, power=8, truths=(Item("Essence Ring", Where.WORN, power=2),)), 4),
    ],
)
def test_each_ring_pays_what_it_really_holds(ring, casts):
    ringed = replace(WIZARD, items=(ring,))
    assert moves(against([ringed], "20", Tactics.ALL_OUT), 9).count(Move.CAST) == casts


def test_a_wound_can_leave_a_monster_too_little_ess_for_its_next_spell():
    side = against([SHAMAN], "20", Tactics.ALL_OUT).party
    health = np.array([[12, 10, 9]], np.int32)
    assert side.plans[0].casts == 5
    assert side.spells(side.stance(3), health, health)[0].tolist() == [13, 13, 12]
    assert side.spells(side.stance(4), health, health)[0].tolist() == [13, 13, 0]


def test_exorcism_is_kept_for_the_undead():
    cleric = replace(
        WIZARD, character_class="Cleric", god="The Spirit", attributes={**WIZARD.attributes, "CHA": 18}
    )
    assert moves(against([cleric], "20", Tactics.ALL_OUT), 1) == [Move.STRIKE]
    assert moves(against([cleric], [Creature("Ghoul", 20, tags=("undead",))], Tactics.ALL_OUT), 1) == [
        Move.CAST
    ]


def test_archers_reload_and_run_out():
    assert moves(against([SNAP_SHOOTER], "20", Tactics.ALL_OUT), 3) == [Move.VOLLEY, Move.SHOOT, Move.STRIKE]
    crossbow = against([CROSSBOWMAN], "20", Tactics.ALL_OUT)
    assert moves(crossbow, 4) == [Move.SHOOT, Move.RELOAD, Move.SHOOT, Move.STRIKE]
    brawler = against([archer("Heavy Crossbow", "Bolts", 9)], "20", Tactics.ALL_OUT)
    assert moves(brawler, 3) == [Move.SHOOT, Move.STRIKE, Move.STRIKE]


def test_last_rounds_stunt_counts_against_the_next():
    foe = [Entrant(Creature("Ogre", 40))]
    winded = match([Entrant(BORIN, carried=Carried(stunted=True))], foe, BOOK, Tactics.ALL_OUT)
    assert round_odds(winded).win < round_odds(match([Entrant(BORIN)], foe, BOOK)).win


def test_armour_that_neither_side_can_pierce_is_a_stalemate():
    wall = Creature("Wall", 10, armour=50)
    forecast = simulate(against([wall], [wall]), 50, seed=1)
    assert (forecast.win, forecast.lose, forecast.stall, forecast.rounds) == (0, 0, 1, 200)


def test_the_largest_fight_runs_fewer_times_and_says_so():
    giants = [Creature("Giant", 10_000, armour=9_000)] * 100
    matchup = against(giants, giants)
    forecast = simulate(matchup, seed=1, work=1_000_000)
    assert (forecast.cut_short, forecast.fights, forecast.asked) == (True, 25, 10_000)
    odds = round_odds(matchup)
    assert odds.win == pytest.approx(odds.lose)
    assert odds.win == pytest.approx(0.5, abs=0.001)


@pytest.mark.parametrize(
    ("party", "foes", "message"),
    [
        (THREE, "198x5", "at most 200"),
        (THREE, [Creature("God", 10_001)], "10,000"),
        ([tnt.hurt(SEFA, 13)], "20", "Nobody in the party"),
        (THREE, [Creature("Orc", 20, damage=20)], "No foe"),
    ],
)
def test_what_cannot_be_forecast_is_refused(party, foes, message):
    with pytest.raises(RuleError, match=message):
        against(party, foes)


# The boss gains a die at MR 100, where the chance drops from about 98% to under a half.
@pytest.mark.parametrize(("foes", "nearest"), [("6x20", 0.75), ("80/80, 2x10", 0.98)])
def test_the_curve_spans_the_slope_and_finds_the_mr_for_a_chance(foes, nearest):
    matchup = against(THREE, foes)
    curve = win_curve(matchup, seed=1)
    assert curve[0].win > 0.97
    assert curve[-1].win < 0.03
    found = mr_for(matchup, curve, 0.75, seed=1)
    now = tnt.parse_foes(foes)
    scaled = [replace(foe, mr=mr, con_mr=foe.con_mr and mr) for foe, mr in zip(now, found.mrs, strict=True)]
    assert sum(found.mrs) == found.total_mr
    assert simulate(against(THREE, scaled), seed=2).win == pytest.approx(found.win, abs=0.05)
    assert found.win == pytest.approx(nearest, abs=0.07)
