import pytest

from campaign.log import entries as log
from characters.harm.actions import hurt
from combat.fights.actions import add_foes, show_foes, start_fight
from combat.fights.endings import end_fight
from combat.rounds.apply import apply_round
from tests.combat.scene import drawn, named, places, roll, totals


@pytest.fixture(params=["player", "spectator"])
def watcher(request, group):
    return getattr(group, request.param)


def lines_about(person, name):
    entries = log.page(person.seat).entries
    return [line for entry in entries for line in entry.lines + entry.folded if name in line["text"]]


def test_a_hidden_monster_is_in_nothing_that_the_others_receive(gm, watcher, party):
    fight = gm.do(start_fight, party, "2 lurkers 10", "hidden")
    gm.do(add_foes, fight, "Lurker 10", "hidden")
    gm.post("fight_dice", fight, named("Lurker 1"), faces="1")
    roll(gm, fight)
    gm.post("reroll", fight, 1, characters=[named("Lurker 2").pk])
    gm.post("edit_losses", fight, 1, **{f"loss_{named('Lurker 1').pk}": 1})
    assert "Lurker" in drawn(gm)
    assert "Lurker" not in drawn(watcher)
    gm.do(apply_round, fight)
    gm.undo()
    gm.undo()
    gm.post("take_out", fight, named("Lurker 3"))
    gm.do(end_fight, fight)
    assert len(lines_about(gm, "Lurker")) > 10
    assert "lurker" not in repr(log.page(watcher.seat)).lower()


def test_the_board_is_the_same_with_and_without_hidden_monsters(gm, watcher, fight):
    gm.do(add_foes, fight, "2 orcs 20", "full")
    without = drawn(watcher)
    gm.undo()
    gm.do(add_foes, fight, "3 orcs 50", "hidden")
    gm.do(add_foes, fight, "2 orcs 20", "full")
    assert drawn(watcher) == without
    assert len(places(gm)) == 3 + 11


def test_a_revealed_monsters_number_does_not_count_those_still_hidden(gm, watcher, party):
    fight = gm.do(start_fight, party, "4 ghouls 20", "hidden")
    gm.do(show_foes, fight, [named("Ghoul 3")], "named")
    assert watcher.reads()[-1] == "Ghoul appears!"
    gm.post("show_foes", fight, characters=[named("Ghoul 4").pk], shown="named")
    assert list(places(watcher))[3:] == ["Ghoul", "Ghoul 2"]
    assert len(places(gm)) == 3 + 4


def test_a_named_monster_shows_its_condition_and_the_side_totals_only(gm, watcher, party):
    fight = gm.do(start_fight, party, "Ogre 987/4321")
    gm.do(hurt, named("Ogre"), 2000)
    roll(gm, fight)
    ogre, page = places(watcher)["Ogre"], drawn(watcher)
    assert (ogre.condition, ogre.numbers, ogre.character_id) == ("wounded", None, None)
    assert totals(watcher) == totals(gm)
    for secret in ("987", "2321", "98d", "493"):
        assert secret in drawn(gm)
        assert secret not in page


def test_a_named_monsters_dice_and_loss_stay_out_of_the_log(gm, watcher, party):
    fight = gm.do(start_fight, party, "Ogre 10/500")
    roll(gm, fight)
    gm.do(apply_round, fight)
    opening, harm = lines_about(watcher, "Ogre")
    assert opening["text"].endswith("against Ogre.")
    assert (harm["text"], harm["working"], harm["throws"]) == ("Ogre is hurt.", [], [])


def test_a_monster_shown_in_full_shows_everything(gm, watcher, party):
    fight = gm.do(start_fight, party, "Orc 20", "full")
    roll(gm, fight)
    assert places(watcher)["Orc"].numbers == places(gm)["Orc"].numbers
    assert "2d+10" in drawn(watcher)
    gm.do(apply_round, fight)
    assert lines_about(watcher, "Orc") == lines_about(gm, "Orc")
