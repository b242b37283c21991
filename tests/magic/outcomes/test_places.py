"""Teleport, Portal, Wall, and the powers that ask the GM."""

import pytest

from characters.models import Effect
from combat.fights.actions import start_fight
from magic.models import CastParticipant
from rules import tnt
from tests.cast import game_tables
from tests.combat.field import play, row, throw
from tests.magic.casting.test_casting import SCORES, done, refused
from tests.magic.own_powers.test_own_powers import filled


@pytest.fixture
def wizard(group):
    return group.hero("aldric", character_class="Wizard", attributes=SCORES, items=(), lost={})


def heard(person):
    return " ".join(person.reads())


@pytest.mark.parametrize(("choices", "fate"), [({}, "teleported"), ({"stay": "on"}, "")])
def test_a_declared_teleport_leaves_the_fight_unless_it_is_a_short_hop(
    group, gm, wizard, borin, choices, fate
):
    gm.do(start_fight, [wizard, borin], [tnt.Creature("Orc", 30)])
    done(group.player.post("cast", wizard, power="Teleport", words="The stairs", **choices))
    assert row("Aldric").left == ""
    play(gm, party=(6, 5))
    assert (row("Aldric").left, row("Borin").left) == (fate, "")


def test_a_banished_hero_leaves_the_fight(group, gm, wizard):
    demon = group.hero("borin", group.friend, nature=("supernatural",))
    gm.do(start_fight, [wizard, demon], [tnt.Creature("Orc", 20)])
    done(gm.post("cast", wizard, power="Banish", targets=[demon.pk], at_once="on"))
    done(group.friend.post("agree_to_casting", CastParticipant.objects.get(reply="asked")))
    assert row("Borin").left == "banished"


def test_players_step_through_a_portal_between_rounds(group, gm, player, friend, wizard, sefa):
    done(player.post("cast", wizard, power="Portal", words="Nurg"))
    portal = Effect.objects.get()
    gm.do(start_fight, [wizard, sefa], [tnt.Creature("Orc", 20)])
    refused(friend, "step_through", portal, who=[wizard.pk])
    before = game_tables()
    done(friend.post("step_through", portal, who=[sefa.pk]))
    assert (row("Sefa").left, row("Aldric").left) == ("teleported", "")
    assert "Sefa steps through the Portal, to “Nurg”." in player.reads()
    friend.undo()
    assert game_tables() == before
    throw(gm)
    refused(friend, "step_through", portal, who=[sefa.pk])


def test_a_portal_that_was_opened_elsewhere_is_the_gms_to_allow(group, gm, player, friend, wizard, sefa):
    done(player.post("cast", wizard, power="Portal"))
    gm.do(start_fight, [sefa], [tnt.Creature("Orc", 20)])
    refused(friend, "step_through", Effect.objects.get(), who=[sefa.pk])
    done(gm.post("step_through", Effect.objects.get(), who=[sefa.pk]))
    assert row("Sefa").left == "teleported"


def test_a_wall_is_breached_only_by_more_than_its_casters_int_and_then_stays(group, gm, player, wizard):
    done(player.post("cast", wizard, power="Wall", words="Ice"))
    wall, orc = Effect.objects.get(), group.creature(mr=20)
    assert player.post("strike_wall", wall, who=[wizard.pk], damage=99).status_code == 403
    done(gm.post("strike_wall", wall, who=[orc.pk], faces="3 3"))
    assert "The Wall holds against Orc: 16 against 16." in gm.reads()
    done(gm.post("strike_wall", wall, who=[orc.pk], faces="3 4"))
    assert Effect.objects.get().summary.startswith("breached")
    assert "The Wall is breached by Orc." in player.reads()
    assert "17" not in heard(player)
    refused(gm, "strike_wall", wall, who=[orc.pk], damage=30)


def test_a_question_waits_for_the_gm_whose_answer_reaches_only_the_caster(gm, player, friend, wizard):
    done(player.post("cast", wizard, power="Detect", words="Gold"))
    question = Effect.objects.get()
    assert gm.url("answer_question", question) in gm.get("campaign").text
    assert player.post("answer_question", question, verdict="Yes.").status_code == 403
    refused(gm, "answer_question", question)
    done(gm.post("answer_question", question, verdict="Yes.", words="Under the altar."))
    assert "The answer to Aldric's Detect “Gold”: Yes. Under the altar." in player.reads()
    assert "altar" not in heard(friend)
    assert not Effect.objects.exists()
    gm.undo()
    assert "altar" not in heard(friend)
    done(gm.post("answer_question", question, words="In the well.", aloud="on"))
    assert "In the well." in heard(friend)


@pytest.mark.parametrize("power", ["Detect", "Creation", "Teleport", "Portal", "Wall"])
@pytest.mark.slow
def test_a_hidden_casters_name_and_words_reach_no_player(group, gm, player, power):
    done(gm.post("cast", group.creature("Lurker", shown="hidden"), power=power, words="Nightshade"))
    for effect in Effect.objects.all():
        assert player.get("step_through", effect).status_code == 404
    page = player.get("campaign").text + heard(player)
    assert ("Lurker" in page, "Nightshade" in page) == (False, False)


def test_the_gm_invents_a_power_that_sends_a_foe_away(group, gm, player, wizard):
    parts = {"part1_kind": "teleport", "part2_kind": "heal", "part3_kind": "wall"}
    refused(gm, "new_power", **filled(name="Send", duration="1 min", **parts))
    done(gm.post("new_power", **filled(name="Send", **parts | {"part3_kind": ""})))
    gm.do(start_fight, [wizard], [tnt.Creature("Orc", 20), tnt.Creature("Ogre", 60)])
    done(gm.post("cast", wizard, power="Send", targets=[row("Orc").character_id], at_once="on", faces="1 1"))
    assert [row(name).left for name in ("Aldric", "Orc", "Ogre")] == ["", "teleported", ""]
