"""Spells that are declared for a round, where they meet other people's answers."""

import pytest

from campaign.clock import advance
from characters.harm.actions import hurt
from characters.models import Effect, PendingRoll
from combat.fights.actions import start_fight
from combat.models import Fight
from combat.rounds.declarations import declare_spell
from magic.casting.actions import cast
from magic.casting.begin import Intent
from magic.models import Casting, CastParticipant
from rules import tnt
from tests.cast import sample
from tests.combat.field import fights, now, rolls, row, who

SCORES = {"STR": 10, "DEX": 10, "CON": 30, "INT": 16, "LUC": 10, "CHA": 10, "ESS": 40}


@pytest.fixture
def wizard(group):
    return group.hero("borin", character_class="Wizard", attributes=SCORES, items=())


def casts(person, caster, power, target):
    answer = person.post("declare_spell", Fight.objects.get(), caster, power=power, targets=[target.pk])
    assert answer.status_code == 200, answer.text


@pytest.mark.parametrize(("route", "effects"), [("agree_to_casting", 1), ("decline_casting", 0)])
def test_a_spell_on_another_players_character_waits_for_consent(
    gm, player, friend, wizard, sefa, route, effects
):
    gm.do(start_fight, [wizard, sefa], "Troll 10/500")
    casts(player, wizard, "Magical Armour", sefa)
    fights(gm, Troll=0)
    assert not Effect.objects.exists()
    friend.post(route, CastParticipant.objects.get(character=sefa))
    assert (Effect.objects.count(), Casting.objects.count()) == (effects, 0)


@pytest.mark.parametrize(("person", "target"), [("player", "Aldric"), ("gm", "Sefa")])
def test_ones_own_characters_and_the_gms_spells_need_no_consent(
    group, gm, wizard, aldric, sefa, person, target
):
    gm.do(start_fight, [wizard, aldric, sefa], "Troll 10/500")
    casts(getattr(group, person), wizard, "Magical Armour", who(target))
    fights(gm, Troll=0)
    assert Effect.objects.get().character == who(target)


@pytest.fixture
def offered(group, gm):
    """Borin has failed a save against Command, and holds a charm."""
    charm = tnt.Item("Disposable Lucky Charm", tnt.Where.WORN, power=1)
    borin = group.hero("borin", items=(*sample("borin").items, charm))
    gm.do(start_fight, [borin], "Hag 10/500")
    gm.do(declare_spell, row("Hag"), Intent("Command"), [borin], overrule="She is a witch")
    fights(gm, Borin=0, then="1 3")
    return PendingRoll.objects.get()


def test_a_charm_rerolls_a_save_against_a_rounds_spell(player, offered):
    assert player.post("reroll_save", offered, faces="6 6 6 5").status_code == 200
    assert (Effect.objects.count(), Casting.objects.count()) == (0, 0)


def test_leaving_the_offer_unanswered_does_not_dodge_the_spell(gm, offered):
    refused = gm.post("roll_round", Fight.objects.get(), 2)
    assert "waits for Borin to answer Hag's Command" in refused.json()["errors"][""][0]
    gm.post("keep_save", offered)
    rolls(gm, Hag=0)
    assert now(gm).rolls[row("Borin").pk].plan.idle == "Commanded"


def test_what_is_raised_in_a_round_joins_its_caster(group, gm, borin):
    gm.do(start_fight, [borin], "Hag 90, Rat 1")
    gm.do(hurt, who("Rat"), 1)
    raising = Intent("Animate Undead", choices={"name": "Bones"})
    gm.do(declare_spell, row("Hag"), raising, [who("Rat")], overrule="She is a witch")
    fights(gm, Borin=0)
    assert (row("Bones").side, row("Bones").melee) == ("foes", 1)


def _cut_short(act, bond):
    """The printed summons last until they are ended."""
    bond.ends = act.now + 10
    bond.save()
    act.say("effect", "The bond frays.")


@pytest.mark.parametrize("how", ["expires", "is ended", "is banished"])
def test_no_cast_waits_for_the_save_of_a_servant_that_has_gone(group, gm, wizard, how):
    gm.do(cast, wizard, Intent("Summon", choices={"name": "Imp"}))
    gm.do(advance, Casting.objects.get().ends - gm.seat.now)
    hag, bond = group.creature("Hag", 90), Effect.objects.get(part="summon")
    gm.do(cast, hag, Intent("Confusion"), [who("Imp")], overrule="She is a witch")
    assert Casting.objects.exists()
    if how == "expires":
        gm.do(_cut_short, bond)
        gm.do(advance, 10)
    elif how == "is ended":
        gm.post("end_effect", bond)
    else:
        gm.do(cast, hag, Intent("Banish"), [who("Imp")], overrule="She is a witch")
        gm.post("answer_save", PendingRoll.objects.latest("pk"), faces="1 2")
    assert (who("Imp").dismissed, Casting.objects.count()) == (True, 0)
