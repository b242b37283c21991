import re

from characters.harm.poison import poison
from characters.models import Character
from combat.bands import banded
from combat.conflicts import board as conflicts
from combat.fights.actions import add_foes, show_foes, start_fight
from combat.fights.board import board
from combat.models import Conflict, Contender
from combat.monster_names import roll_call
from combat.rounds.declarations import declare
from rules.tnt.combat import CombatAction, Declaration
from tests.combat.field import row
from tests.combat.scene import drawn, named, places, roll


def foes(person):
    return board(person.seat).ranks[1].bands


def test_a_band_counts_sums_and_singles_out_only_what_its_reader_may_know(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "4 orcs 2, 3 rats 2")
    gm.do(add_foes, fight, "orc 2", "hidden")
    gm.post("declare_quickly", fight, named("Orc 2"), choice="defend")
    roll(gm, fight, party=(6, 5))
    whole, seen = foes(gm)[0], foes(player)[0]
    assert [len(each.members) for each in foes(gm)] == [5, 1, 1, 1]
    assert whole.sums.roll.value == sum(each.numbers.roll.shown.value for each in whole.members) > 0
    assert whole.oddities == ["Orc 2: fights, defending", "Orc 5: hidden"]
    assert (seen.state, seen.oddities, seen.sums.roll, seen.key) == ("4 unhurt", [], None, whole.key)
    assert "×4" in drawn(player) and not re.search("×5|Orc 5", drawn(player))


def test_the_gm_acts_on_a_whole_band_in_one_move(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "4 orcs 2, Ogre")
    ids = [each.character_id for each in foes(gm)[0].members]
    form = gm.get("move_in_fight", fight, characters=ids).text
    assert (form.count(" checked"), form.count("data-all")) == (len(ids) + 1, 1)
    assert "Take out" in gm.get("combatant_menu", fight, ids[0]).text
    assert player.post("take_band_out", fight, characters=ids).status_code == 403
    gm.post("band_changes_sides", fight, characters=ids)
    assert [each.name for each in foes(gm)] == ["Ogre"]
    gm.post("take_band_out", fight, characters=ids)
    assert ([*places(gm)], gm.last_event().lines[0]["text"]) == (
        ["Aldric", "Ogre"],
        "Orc 1–4 leave the fight.",
    )
    gm.undo()
    assert len(places(gm)) == 6


def test_a_conflicts_band_is_shown_moved_and_taken_out_together(pool_group):
    gm, player = pool_group.gm, pool_group.player
    gm.post("begin_conflict", npcs="5 Wreckers, Body 2\nWolf, Body 2", shown="hidden")
    band = list(Contender.objects.filter(character__name__startswith="Wrecker"))
    gm.post("show_npc", band[-1].character, shown="named")
    assert "Wrecker 5" not in player.get("table").text and "×" not in player.get("table").text
    gm.post("show_band", band[0], shown="named")
    assert "×5" in player.get("table").text
    in_sight = Character.objects.filter(shown="named").values_list("name", flat=True)
    assert len(set(in_sight)) == 5
    out = gm.url("contender_out", band[0]) + "?band"
    assert player.client.post(out).status_code == 403
    gm.client.post(out, {"key": "out"})
    assert list(map(str, Conflict.objects.get().contenders.all())) == ["Wolf"]


def opposition(person):
    return banded(conflicts.board(person.seat).sides["The opposition"])


def test_namesakes_of_another_build_are_another_band_for_those_who_know(pool_group):
    gm, player = pool_group.gm, pool_group.player
    gm.post("begin_conflict", npcs="4 Bandit, Body 3\n4 Bandit, Body 5", shown="named")
    weak, strong = opposition(gm)
    assert (weak.usual.dice, strong.usual.dice) == ("3 dice", "5 dice") and weak.key != strong.key
    assert [len(each.members) for each in opposition(player)] == [8]
    gm.post("show_npc", Character.objects.get(name="Bandit 2"), shown="hidden")
    gm.post("show_band", strong.members[0].id, shown="hidden")
    assert [each.secrecy for each in opposition(gm)] == ["1 hidden", "hidden"]


def test_thirty_join_a_conflict_at_once_and_look_unhurt(pool_group):
    gm = pool_group.gm
    gm.post("begin_conflict", npcs="30 Bandit", shown="named")
    assert opposition(gm)[0].pips.count("p4") == 30
    assert set(re.findall(r'bar con"[^>]*><rect width="([^"]*)', gm.get("table").text)) == {"100.0%"}
    gm.post("show_npc", Character.objects.get(name="Bandit 3"), shown="hidden")
    gm.post("join_conflict", Conflict.objects.get(), npcs="2 Bandit", shown="named")
    assert roll_call(each.name for each in opposition(pool_group.player)[0].members) == (
        "Bandit 1, Bandit 2 and Bandit 4–32"
    )


def test_a_closed_band_names_the_grappled_and_the_poisoned(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "5 orcs 20")
    seize = Declaration(CombatAction.GRAPPLE, targets=(row("Orc 2").pk,))
    gm.do(declare, row("Aldric"), seize, overrule="One hand.")
    gm.do(poison, named("Orc 4"), 1)
    assert foes(gm)[0].oddities == ["Orc 2: grappled by Aldric", "Orc 4: Poisoned"]
    assert foes(player)[0].oddities == ["Orc 2: grappled by Aldric"]
    gm.post(
        "declare_for_many",
        fight,
        characters=[each.character_id for each in foes(gm)[0].members],
        act="nothing",
    )
    assert foes(gm)[0].sums.plan == "no roll"


def test_one_that_slips_out_of_sight_keeps_its_number_and_the_gm_sees_it_marked(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "4 orcs 2")
    third = named("Orc 3")
    gm.do(show_foes, fight, [third], "hidden")
    gm.do(add_foes, fight, "orc 2", "hidden")
    gm.do(add_foes, fight, "2 orcs 2")
    offered = re.findall(r"Orc \d(?: \(hidden\))?", gm.get("move_in_fight", fight).text)
    assert offered == ["Orc 1", "Orc 2", "Orc 3 (hidden)", "Orc 4", "Orc 5", "Orc 6", "Orc 7 (hidden)"]
    gm.post("show_foes", fight, characters=[third.pk], shown="named")
    assert named("Orc 3") == third
    gm.post("end_fight", fight)
    assert "1 hidden" in drawn(gm) and "hidden<" not in drawn(player)


def test_a_roll_call_is_in_order_of_number():
    assert roll_call(["Orc 10", "Murgo", "Orc 2", "Orc 1", "Orc 3"]) == "Orc 1–3, Orc 10 and Murgo"
