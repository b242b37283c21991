import re

from characters.models import Character
from combat.fights.actions import add_foes, start_fight
from combat.fights.board import board
from combat.models import Conflict, Contender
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
