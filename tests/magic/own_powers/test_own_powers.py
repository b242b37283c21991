from dataclasses import replace

import pytest

from campaign.clock import advance
from campaign.models import Homebrew
from characters.models import Effect
from combat.fights.actions import start_fight
from combat.models import Combatant
from combat.rounds import declarations, roll as rounds
from delvekeep.demo.preparation import GRAVE_CHILL
from magic.casting.begin import Intent
from magic.models import Casting
from magic.own_powers.actions import save_power
from magic.own_powers.forms import BLANK, PowerForm
from rules import tnt
from rules.tnt.forecast.plans import _best_spell
from rules.tnt.powers import Part
from rules.tnt.powers.composition import KINDS
from rules.tnt.powers.schema import Kind
from tests.cast import game_tables

SCORES = {"STR": 12, "DEX": 12, "CON": 12, "INT": 16, "LUC": 12, "CHA": 12, "ESS": 12}
PRINTED = tnt.standard_book().powers


@pytest.fixture
def wizard(group):
    return group.hero("aldric", character_class="Wizard", attributes=SCORES, items=(), lost={})


def filled(power=BLANK, **changes):
    """What a browser sends for the form as it opens, with `changes` typed in."""
    values = {field.name: field.value() for field in PowerForm(None, power)} | changes
    return {name: value for name, value in values.items() if value is not None and value is not False}


def done(response):
    assert response.status_code == 200, response.content


def test_the_form_offers_every_kind_of_part():
    assert set(KINDS) == set(Kind.__args__)


@pytest.mark.parametrize("power", PRINTED, ids=PRINTED.names)
def test_a_printed_power_comes_through_the_form_unchanged(power):
    form = PowerForm(filled(power), power)
    assert form.errors == {}
    assert form.power() == power
    assert PowerForm(filled(power), BLANK, new=True).is_valid()
    assert replace(form.typed(), aliases=power.aliases) == power


def test_saving_a_printed_power_unchanged_stores_nothing(group):
    done(group.gm.post("edit_power", "Ward", **filled(PRINTED["Ward"])))
    assert not Homebrew.objects.exists()


def test_a_spell_of_two_parts_is_previewed_and_then_cast(group, wizard):
    typed = filled(
        name="Iron Temper",
        cost=3,
        duration="10 min",
        hostile=False,
        part1_kind="armour",
        part1_flat=4,
        part2_kind="combat",
        part2_factor=2,
        part3_factor="left over from another kind",
    )
    preview = group.gm.get("new_power", preview=1, **typed | {"name": ""}).text
    assert "With INT 15: +4 armour; +30 to the combat total." in preview
    done(group.gm.post("new_power", **typed))
    done(group.player.post("cast", wizard, power="Iron Temper", at=wizard.pk))
    assert Effect.objects.get().modifiers == {"armour": 4, "combat": 32}
    assert group.loaded(wizard).view.current("ESS").value == 9

    done(group.gm.post("remove_power", "Iron Temper"))
    assert [each.name for each in group.gm.seat.book.powers.archived] == ["Iron Temper"]
    assert [each.name for each in group.loaded(wizard).effects] == ["Iron Temper"]
    assert group.player.post("cast", wizard, power="Iron Temper", at=wizard.pk).status_code == 422


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"part1_kind": "armour"}, "duration"),
        ({"duration": "a while"}, "duration"),
        ({"targets": "none"}, "targets"),
        ({"range": "feet"}, "feet"),
        ({"part1_kind": "resurrect"}, "on_dead"),
        ({"part1_kind": "raise", "part2_kind": "lower", "duration": "1 h"}, "part2_kind"),
        ({"part1_factor": "0"}, "part1_factor"),
        ({"name": "magic missile"}, "name"),
    ],
)
def test_a_power_that_could_not_work_is_refused_beside_its_field(group, typed, field):
    response = group.gm.post("new_power", **filled(**{"name": "Dud"} | typed))
    assert list(response.json()["errors"]) == [field]


def test_the_preview_says_what_does_not_fit_yet(group):
    assert "has to last" in group.gm.get("new_power", preview=1, **filled(part1_kind="armour")).text


def test_only_a_gm_invents(group):
    assert group.player.get("powers").status_code == 403
    assert group.player.post("new_power", **filled(name="Wish")).status_code == 403


def test_an_unused_power_is_deleted(group):
    group.gm.do(save_power, GRAVE_CHILL)
    assert "Grave Chill" in group.gm.get("powers").text
    assert "Grave Chill" in group.gm.get("new_order").text
    done(group.gm.post("remove_power", "Grave Chill"))
    assert not Homebrew.objects.exists()


def test_a_renamed_miracle_stays_cheap_and_one_undo_takes_it_all_back(group):
    god = next(each for each in group.gm.seat.book.gods if each.cheap)
    miracle, before = PRINTED[god.cheap[0]], game_tables()
    done(group.gm.post("edit_power", miracle.name, **filled(miracle, name="Favour")))
    assert group.gm.seat.book.gods[god.name].cheap[0] == "Favour"
    group.gm.undo()
    assert game_tables() == before


def test_a_ritual_ends_well_though_its_power_is_hidden_meanwhile(group, wizard):
    done(group.player.post("cast", wizard, power="Transmute"))
    changed = filled(PRINTED["Transmute"], part1_kind="lock")
    assert "under way" in group.gm.post("edit_power", "Transmute", **changed).text
    done(group.gm.post("archive_power", "Transmute", on="on"))
    group.gm.do(advance, 3600)
    assert (Casting.objects.count(), Effect.objects.get().name) == (0, "Transmute")


def test_an_invented_blast_lands_in_a_fight_though_it_is_hidden_once_declared(group, wizard):
    group.gm.do(save_power, replace(BLANK, name="Lance", save="", parts=(Part(kind="damage", factor=3),)))
    now = group.loaded(wizard)
    assert _best_spell(now.being, now.view, [frozenset()], now.book).name == "Lance"
    fight = group.gm.do(start_fight, [wizard], "Ox 2/400")
    caster, ox = (Combatant.objects.get(character__npc=npc) for npc in (False, True))
    group.gm.do(declarations.declare_spell, caster, Intent("Lance"), [ox.character])
    done(group.gm.post("archive_power", "Lance", on="on"))
    group.gm.do(rounds.roll_round, fight)
    done(group.gm.post("apply_round", fight, 1))
    assert any("casts Lance" in line for line in group.gm.reads())
    assert group.loaded(wizard).view.current("ESS").value == 10
