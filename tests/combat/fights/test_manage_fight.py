import pytest

from campaign.engine.refusal import Refusal
from characters.access import at_hand
from characters.harm.actions import hurt
from combat.fights.actions import add_foes, start_fight
from combat.models import Combatant, Fight
from magic.models import Casting
from parties.access import party as party_numbered
from parties.hirelings.actions import hire
from rules.tnt import Creature
from tests.combat.scene import drawn, named, roll


def row(name):
    return Combatant.objects.get(character__name=name)


def test_a_split_fight_has_a_panel_for_each_melee_until_it_is_merged(gm, player, borin, fight):
    gm.post("move_in_fight", fight, characters=[borin.pk, named("Orc 1").pk], melee=0, name="The <b>bridge")
    assert drawn(player).count('class="melee"') == 2
    assert "The &lt;b&gt;bridge" in drawn(player)
    gm.post("merge_melees", fight)
    assert drawn(player).count('class="melee"') == 1


def test_a_melee_of_hidden_monsters_is_not_drawn_for_players(gm, player, fight):
    (lurker,) = gm.do(add_foes, fight, "Lurker 10", "hidden")
    before = drawn(player)
    gm.post("move_in_fight", fight, characters=[lurker.pk], melee=0, name="The ambush")
    assert drawn(player) == before
    assert not any("ambush" in line for line in player.reads())


def test_surprise_set_at_the_start_costs_the_foes_one_round(gm, party):
    gm.post("quick_fight", line="Ogre 10/900", shown="full", characters=[party[0].pk], surprised=["foes"])
    fight = Fight.objects.get()
    for number, foes_roll in ((1, False), (2, True)):
        gm.post("roll_round", fight, number)
        assert ("(surprised)" not in drawn(gm)) == foes_roll
        gm.post("apply_round", fight, number)


def test_allies_join_the_party_and_anyone_can_change_sides(gm, fight):
    gm.post("add_foes", fight, line="Dog 8", shown="full", side="party")
    assert row("Dog").side == "party"
    gm.post("change_sides", fight, named("Dog"))
    assert row("Dog").side == "foes"


def test_ready_made_creatures_keep_their_columns_and_are_numbered(gm, party):
    gm.do(start_fight, party, [Creature("Wight", 30, armour=2, tags=("undead",))] * 2)
    assert (named("Wight 2").armour, named("Wight 2").tags) == (2, ["undead"])


def test_no_round_is_rolled_while_a_fight_is_put_by(gm, fight):
    gm.post("pause_fight", fight)
    assert "Resume" in drawn(gm)
    with pytest.raises(Refusal):
        roll(gm, fight)
    gm.post("resume_fight", fight)
    assert gm.post("roll_round", fight, 1).status_code == 200


def test_a_fight_that_is_put_by_waits_through_another(gm, player, aldric):
    first = gm.do(start_fight, [aldric], "Ogre 50")
    gm.do(add_foes, first, "Lurker 10", "hidden")
    assert gm.post("quick_fight", line="Rat 5", characters=[aldric.pk], shown="named").status_code == 422
    gm.post("pause_fight", first)
    assert gm.post("quick_fight", line="Rat 5", characters=[aldric.pk], shown="named").status_code == 200
    second = Fight.objects.latest("pk")
    assert [str(each) for each in at_hand(gm.seat).filter(npc=True)] == ["Rat"]
    assert "Aldric is in another fight" in gm.post("resume_fight", first).text
    assert "put by" in gm.post("end_fight", first, ending="won").text
    assert gm.post("put_fight_away", first).status_code == 422
    gm.post("end_fight", second, ending="won")
    assert "Aldric against Ogre and Lurker" in drawn(gm)
    assert "Lurker" not in drawn(player)
    assert player.post("resume_fight", first).status_code == 403
    gm.post("resume_fight", first)
    assert [str(each) for each in at_hand(gm.seat).filter(npc=True)] == ["Ogre", "Lurker"]
    assert gm.post("roll_round", first, 1).status_code == 200
    gm.post("end_fight", first, ending="fled", rolled="discard")
    assert "The party flees" in drawn(player)


def test_two_fights_take_turns_at_the_table_and_undo_swaps_them_back(gm, aldric, borin):
    def on_table():
        return [name for name in ("Ogre", "Rat") if not row(name).fight.ended]

    first = gm.do(start_fight, [aldric], "Ogre 50")
    gm.post("pause_fight", first)
    second = gm.do(start_fight, [borin], "Rat 5")
    gm.undo()
    assert Fight.objects.get().ended is False
    gm.undo()
    for leaving, coming, before, after in ((second, first, "Rat", "Ogre"), (first, second, "Ogre", "Rat")):
        gm.post("pause_fight", leaving)
        gm.post("resume_fight", coming)
        gm.undo()
        assert on_table() == [before]
        gm.undo()
        assert on_table() == [after]


def test_the_summary_keeps_the_monsters_secrets(gm, player, party):
    fight = gm.do(start_fight, party, "Ogre 987")
    gm.do(add_foes, fight, "Lurker 10", "hidden")
    gm.do(hurt, named("Ogre"), 2000)
    gm.post("end_fight", fight, ending="surrender")
    for secret in ("987", "Lurker"):
        assert secret in drawn(gm)
        assert secret not in drawn(player)
    assert "The foes surrender" in drawn(player)
    gm.post("put_fight_away", fight)
    assert "Ogre" not in drawn(player)


@pytest.mark.parametrize(
    "route",
    ["move_in_fight", "merge_melees", "pause_fight", "resume_fight", "put_fight_away", "declare_for_many"],
)
def test_players_do_not_steer(player, fight, route):
    assert player.post(route, fight).status_code == 403


def test_an_id_too_large_for_the_database_is_not_found(gm, fight):
    assert gm.post("change_sides", fight, 10**20).status_code == 404


def test_a_cast_does_not_wait_for_the_save_of_one_who_is_dismissed(group, gm):
    porter = gm.do(
        lambda act: hire(act, party_numbered(act.seat, 1), Creature("Odo", 12), group.friend.user.pk)
    )
    gm.post("cast", group.creature("Hag", 70, powers=("Confusion",)), power="Confusion", at=porter.pk)
    assert Casting.objects.get().stage == "saving"
    gm.post("dismiss_hireling", porter)
    assert not Casting.objects.exists()


def test_a_ritual_can_be_held_while_the_fight_is_put_by(group, gm, player):
    scores = dict.fromkeys(("STR", "DEX", "CON", "INT", "LUC", "CHA"), 12) | {"ESS": 90}
    wizard = group.hero("borin", character_class="Wizard", attributes=scores, items=())
    fight = gm.do(start_fight, [wizard], "Rat 1")
    assert "fight" in player.post("cast", wizard, power="Ward").text
    gm.post("pause_fight", fight)
    assert player.post("cast", wizard, power="Ward").status_code == 200


def test_a_stale_panel_of_circumstances_keeps_what_another_gm_set(gm, fight):
    version = gm.get("set_scene", fight, 1).context["panel"].form.initial["version"]
    gm.post("set_scene", fight, 1, version=version, surprised=["foes"])
    gm.post("set_scene", fight, 1, version=version, name="The bridge")
    assert Fight.objects.get().melees == {"1": {"name": "The bridge", "surprised": "foes"}}
