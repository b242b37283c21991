"""The cast panel says beforehand what then happens."""

import random
import re
from html import unescape

import pytest

from characters.harm import actions as harm, poison
from characters.harm.effects import add_effect
from characters.loaded import load_character
from characters.models import Effect
from combat.fights.actions import start_fight
from magic import outcomes
from magic.casting.results import after
from magic.own_powers.actions import save_power
from rules import tnt
from rules.tnt.powers import Part
from rules.tnt.powers.composition import faults, in_order
from tests.combat.field import says, who
from tests.delvekeep.api.calling import Caller
from tests.magic.casting.test_casting import SCORES, done, ess, refused
from tests.religions.resurrection.test_resurrection import killed

PRINTED = tnt.standard_book().powers


@pytest.fixture
def wizard(group):
    return group.hero("aldric", character_class="Wizard", attributes=SCORES, items=(), lost={})


@pytest.fixture
def cleric(group):
    return group.hero("sefa", character_class="Cleric", god="The Hanged Man", attributes=SCORES, lost={})


def said(person, caster, power, **fields):
    return unescape(person.get("cast", caster, preview=1, power=power, **fields).text)


def invent(gm, *parts, **details):
    power = tnt.Power(name="Invented", description="", lists=("spells",), parts=parts, **details)
    gm.do(save_power, power)


def test_healing_the_unhurt_warns_before_it_takes_ess(group, player, cleric, wizard):
    order = {"power": "Healing", "targets": [wizard.pk]}
    assert "Healing can do nothing as things stand: Aldric is unhurt." in said(player, cleric, **order)
    refused(player, "cast", cleric, **order)
    done(player.post("cast", cleric, **order, even_if_idle="on"))
    assert ess(group, cleric) == 10
    group.gm.do(harm.hurt, wizard, 5)
    assert "Aldric: CON 7 → 12." in said(player, cleric, **order)
    done(player.post("cast", cleric, **order))


def test_a_caster_who_is_their_own_target_is_foreseen_as_having_paid(group, player, cleric):
    order = {"power": "Blessing", "targets": [cleric.pk], "ESS": 12}
    assert "Sefa: ESS 10 → 22." in said(player, cleric, **order)
    done(player.post("cast", cleric, **order))
    assert ess(group, cleric) == 22


def test_a_program_is_refused_an_idle_cast_if_it_asks_to_be(group, player, cleric):
    order, path = {"power": "Healing", "target_ids": [cleric.pk]}, f"/characters/{cleric.pk}/cast"
    assert Caller(player).post(path, order | {"even_if_idle": False}).status_code == 422
    assert Caller(player).post(path, order).status_code == 200


def test_other_casts_that_can_do_nothing_warn_too(group, gm, player, cleric, wizard):
    done(player.post("cast", wizard, power="Magical Armour", targets=[wizard.pk], strength=2))
    knight = group.creature("Knight", armour=16, shown="full")
    for caster, order, why in [
        (cleric, {"power": "Purification", "targets": [wizard.pk]}, "no sign of poison or disease"),
        (wizard, {"power": "Magical Armour", "targets": [wizard.pk]}, "already under one as strong"),
        (wizard, {"power": "Dispel", "effect": Effect.objects.get().pk}, "a keener mind cast"),
        (wizard, {"power": "Magic Missile", "targets": [knight.pk]}, "armour stops it all"),
        (wizard, {"power": "Creation"}, "nothing is named"),
    ]:
        assert why in player.post("cast", caster, **order).text
    gm.do(poison.poison, wizard, 1)
    done(player.post("cast", cleric, power="Purification", targets=[wizard.pk]))


def test_neither_warning_nor_preview_tells_a_secret(group, gm, player, cleric, wizard):
    knight = group.creature("Knight", mr=70, armour=16)
    assert "Knight" not in said(player, wizard, "Magic Missile", targets=[knight.pk])
    assert "Knight" not in said(player, cleric, "Exorcism", targets=[knight.pk])
    done(player.post("cast", cleric, power="Healing", targets=[knight.pk]))
    healthy = said(player, cleric, "Purification", targets=[wizard.pk])
    rot = {"name": "Rot", "secret": True, "attribute": "STR", "ticks": [1], "tick_every": 3600}
    gm.do(lambda act, who: add_effect(act, Effect(character=who, **rot)), wizard)
    assert said(player, cleric, "Purification", targets=[wizard.pk]) == healthy


def test_the_preview_gives_each_targets_share_after_armour(group, gm, wizard):
    foes = [group.creature(name, mr=40, armour=armour) for name, armour in (("A", 0), ("B", 2), ("C", 9))]
    text = said(gm, wizard, "Magic Missile", targets=[foe.pk for foe in foes])
    assert re.findall(r"\w: (?:MR \d+ → \d+|no change)", text) == [
        "A: MR 40 → 34",
        "B: MR 40 → 37",
        "C: no change",
    ]


def test_the_preview_of_a_declared_blast_is_halved_with_the_casters_total(group, gm, player, wizard):
    gm.do(start_fight, [wizard], [tnt.Creature("Orc", 20)])
    orc = who("Orc")
    says(gm, "Aldric", act="fight", unready=True)
    assert "It adds 8 (" in said(player, wizard, "Magic Missile", targets=[orc.pk])


def test_the_preview_gives_uneven_shares_and_a_price_that_depends_on_the_body(group, player, cleric, wizard):
    borin = group.hero("borin", xp=1000)
    text = said(player, wizard, "Ward", strength=3, helpers=[cleric.pk, borin.pk])
    assert "Aldric pays 3 and the helpers, in order, 3 and 2" in text
    killed(group, borin)
    assert "It costs 6 on Borin." in said(player, cleric, "Resurrection")
    assert "loses 100 XP" in said(player, cleric, "Resurrection", targets=[borin.pk])


def test_the_preview_promises_no_more_than_an_invented_power_can_give(gm, player, wizard):
    invent(gm, Part(kind="heal"), duration=3600)
    assert "Duration: instant" in said(player, wizard, "Invented")
    huge = tnt.Power(**vars(PRINTED["Summon"]) | {"parts": (Part(kind="summon", flat=999_999),)})
    assert f"A creature of MR {tnt.MAX_MR:,}" in outcomes.describe(outcomes.Cast(wizard, huge, 1, 16))


def test_a_caster_among_the_targets_does_not_change_the_size_for_the_rest(group, gm, player, wizard, cleric):
    invent(gm, Part(kind="rearrange"), Part(kind="armour", basis="CHA+INT"), targets="many", duration=60)
    done(player.post("cast", wizard, power="Invented", targets=[wizard.pk, cleric.pk], CHA=5, LUC=-5))
    assert [effect.modifiers["armour"] for effect in Effect.objects.all()] == [28, 28]


def test_a_monsters_own_powers_come_first_and_are_marked(group, gm):
    shaman = group.creature("Shaman", powers=("Curse",))
    for page in (gm.get("cast", shaman).text, gm.get("sheet_magic", shaman).text):
        assert page.count("its own") == 1
        assert page.index("Curse") < page.index("its own") < page.index("Alter Size")


@pytest.mark.parametrize("name", ["Transform", "Alter Size", "Dispel", "Enslave"])
def test_the_unwilling_save_on_int(name):
    assert PRINTED[name].save == "INT"


KINDS = ("damage", "heal", "combat", "armour", "raise", "lower", "rearrange", "resize")


def random_power(rng):
    while True:
        parts = [Part(kind=kind, flat=rng.choice([0, 4])) for kind in rng.sample(KINDS, rng.randint(1, 3))]
        power = tnt.Power(name="Hex", description="", lists=("spells",), parts=in_order(parts), duration=60)
        if not any(faults(power)):
            return power


def numbers(now):
    view = now.view
    return [view.state, str(view.melee), view.armour.value, *(view.current(a).value for a in tnt.ATTRIBUTES)]


def test_printed_and_invented_powers_leave_the_sheets_that_were_foreseen(group, gm, wizard):
    rng = random.Random(14)
    targets = [group.hero("borin", lost={"CON": 5}), group.creature(mr=60, armour=3, damage=9)]
    printed = [power for power in PRINTED if power.part(*KINDS)]
    assert len(printed) > 10

    def run(act, caster, targets, power):
        points = {
            name: rng.randint(-4 if power.part("rearrange") else 0, 9) for name in ("STR", "CON", "DEX")
        }
        choices = {"points": points, "size": rng.choice(["grow", "shrink"])}
        cast = outcomes.Cast(caster, power, rng.randint(1, 2), 9, choices)
        foreseen = [numbers(after(act.seat, cast, load_character(act.seat, who), targets)) for who in targets]
        outcomes.take_effect(act, cast, targets)
        assert [numbers(load_character(act.seat, who)) for who in targets] == foreseen, power

    for power in [*printed, *(random_power(rng) for _ in range(15))]:
        gm.do(run, wizard, targets, power)
        if rng.random() < 0.7:
            gm.undo()
