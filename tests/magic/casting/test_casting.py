import pytest

from campaign.clock import advance
from characters.harm.effects import add_effect
from characters.models import Effect, PendingRoll
from combat.fights.actions import start_fight
from magic.models import Casting, CastParticipant
from rules import tnt
from tests.cast import game_tables

SCORES = {"STR": 12, "DEX": 12, "CON": 12, "INT": 16, "LUC": 12, "CHA": 12, "ESS": 12}


@pytest.fixture
def wizard(group):
    ring = tnt.Item("Essence Ring", tnt.Where.WORN, power=3)
    return group.hero("aldric", character_class="Wizard", attributes=SCORES, items=(ring,), lost={})


@pytest.fixture
def borin(group):
    return group.hero("borin", group.friend)


def ess(group, who):
    return group.loaded(who).view.current("ESS").value


def under(group, who):
    return [effect.name for effect in group.loaded(who).effects]


def asked():
    return CastParticipant.objects.get(reply="asked")


def done(response):
    assert response.status_code == 200, response.content


def refused(person, *route, **data):
    before = game_tables()
    response = person.post(*route, **data)
    assert response.status_code == 422
    assert game_tables() == before
    return str(response.json()["errors"])


def test_rings_pay_part_of_a_stronger_cast(group, wizard):
    done(group.player.post("cast", wizard, power="Magical Armour", at=wizard.pk, strength=2, rings=3))
    assert (ess(group, wizard), group.loaded(wizard).view.armour.value) == (11, 32)
    assert "Sustaining" in group.player.get("sheet_magic", wizard).text


def test_a_kindness_waits_for_consent_and_is_paid_for_only_then(group, wizard, borin):
    done(group.player.post("cast", wizard, power="Magical Armour", at=borin.pk))
    assert (ess(group, wizard), under(group, borin)) == (12, [])
    assert "is asked to accept it" in group.friend.get("table").text
    assert group.player.post("agree_to_casting", asked()).status_code == 403
    done(group.friend.post("agree_to_casting", asked()))
    assert (ess(group, wizard), under(group, borin)) == (10, ["Magical Armour"])


def test_a_missile_at_another_players_character_can_be_declined(group, wizard, borin):
    done(group.player.post("cast", wizard, power="Magic Missile", at=borin.pk))
    done(group.friend.post("decline_casting", asked()))
    assert ess(group, wizard) == 12
    assert not Casting.objects.exists()


@pytest.mark.parametrize(("faces", "effects"), [("1 2", ["Confusion"]), ("6 6 6 6 6 5", [])])
def test_a_player_saves_against_a_hostile_spell(group, wizard, borin, faces, effects):
    done(group.player.post("cast", wizard, power="Confusion", at=borin.pk))
    assert "takes a save" in refused(group.friend, "decline_casting", asked())
    done(group.friend.post("answer_save", PendingRoll.objects.get(), faces=faces))
    assert (ess(group, wizard), under(group, borin), Casting.objects.count()) == (10, effects, 0)


def test_a_willing_player_waives_the_save(group, wizard, borin):
    done(group.player.post("cast", wizard, power="Confusion", at=borin.pk))
    done(group.friend.post("agree_to_casting", asked()))
    assert (under(group, borin), PendingRoll.objects.count()) == (["Confusion"], 0)


def test_a_creature_rolls_at_once_and_its_odds_are_the_gms(group, wizard):
    orc = group.creature()
    query = {"preview": 1, "power": "Confusion", "targets": orc.pk}
    assert "Chance to resist" in group.gm.get("cast", wizard, **query).text
    assert "Chance to resist" not in group.player.get("cast", wizard, **query).text
    done(group.player.post("cast", wizard, power="Confusion", at=orc.pk, faces="1 2"))
    assert under(group, orc) == ["Confusion"]


def test_a_creature_casts_without_giving_its_scores_away(group, borin):
    done(group.gm.post("cast", group.creature("Hag", 70), power="Confusion", at=borin.pk))
    assert PendingRoll.objects.get().target == 19
    page = group.friend.get("table").text
    assert "Waive the save" in page
    assert "against 19" not in page


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"power": "Light", "strength": 4}, "Too little ESS"),
        ({"power": "Light", "strength": 21}, "1 to 20"),
        ({"power": "Light", "strength": 3, "rings": 4}, "hold only 3"),
        ({"power": "Ward", "rings": 1}, "rings cannot pay"),
        ({"power": "Inspiration"}, "does not know"),
        ({"power": "Confusion"}, "Choose a target"),
    ],
)
def test_a_bad_cast_is_refused_and_spends_nothing(group, wizard, data, reason):
    assert reason in refused(group.player, "cast", wizard, **data)


def test_a_cast_that_would_incapacitate_asks_first(group, wizard):
    done(group.player.post("cast", wizard, power="Light", strength=3))
    assert "incapacitated" in refused(group.player, "cast", wizard, power="Light")
    assert "death" in refused(group.player, "cast", wizard, power="Light", strength=2, daring="on")
    done(group.player.post("cast", wizard, power="Light", daring="on"))
    assert "can do nothing" in refused(group.player, "cast", wizard, power="Light", rings=2)


def test_the_stunned_cannot_cast(group, wizard):
    group.gm.do(
        lambda act, who: add_effect(act, Effect(character=who, name="Oath", condition="stunned")), wizard
    )
    assert "stunned" in refused(group.player, "cast", wizard, power="Light")


def test_a_shared_ward_lowers_both_scores_when_the_clock_reaches_its_end(group, wizard, borin):
    score = borin.attributes["ESS"]
    done(group.player.post("cast", wizard, power="Ward", strength=2, helpers=[borin.pk]))
    done(group.friend.post("agree_to_casting", asked()))
    group.gm.do(advance, 40 * 60 - 1)
    assert under(group, wizard) == []
    done(group.gm.post("finish_ritual", Casting.objects.get()))
    assert under(group, wizard) == ["Ward"]
    assert [group.loaded(each).character.attributes["ESS"] for each in (wizard, borin)] == [10, score - 2]


def test_an_abandoned_ritual_costs_nothing(group, wizard):
    done(group.player.post("cast", wizard, power="Transmute"))
    done(group.player.post("abandon_casting", Casting.objects.get()))
    group.gm.do(advance, 1200)
    assert (ess(group, wizard), under(group, wizard)) == (12, [])


def test_a_fight_breaks_a_ritual_and_allows_no_other(group, wizard):
    done(group.player.post("cast", wizard, power="Transmute"))
    group.gm.do(start_fight, [wizard], "1 orc 20", "named")
    group.gm.do(advance, 1200)
    assert (ess(group, wizard), Casting.objects.count()) == (12, 0)
    assert "in a fight" in refused(group.player, "cast", wizard, power="Transmute")


def test_a_ritual_needs_its_victim_held(group, wizard):
    assert "subdued" in refused(group.player, "cast", wizard, power="Enslave", at=group.creature().pk)


def test_the_resurrection_miracle_enters_the_history(group):
    cleric = group.hero("aldric", character_class="Cleric", god="The Virgin")
    fallen = group.hero("borin", dead=True, xp=300)
    assert "is dead" in refused(group.player, "cast", cleric, power="Healing", at=fallen.pk)
    done(group.player.post("cast", cleric, power="Resurrection", at=fallen.pk))
    done(group.gm.post("finish_ritual", Casting.objects.get()))
    risen = group.loaded(fallen).character
    assert (risen.dead, risen.xp, risen.resurrections.count(), ess(group, cleric)) == (False, 200, 1, 10)


def test_every_power_has_a_panel(group):
    orc = group.creature()
    for power in tnt.standard_book().powers:
        assert f"Orc casts {power.name}" in group.gm.get("cast", orc, power=power.name).text
