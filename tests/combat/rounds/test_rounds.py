import pytest

from campaign.engine.refusal import Refusal
from characters.harm.actions import heal, hurt
from characters.models import Character
from combat.fights.actions import add_foes, start_fight
from combat.fights.board import board
from combat.rounds.apply import apply_round
from combat.rounds.roll import roll_round
from tests.cast import sample
from tests.combat.scene import losses, named, places, roll, totals


def lost():
    """What each has lost, beyond the wound that the sample Aldric comes with."""
    already = {"Aldric": sample("aldric").lost["CON"]}
    points = {
        each.name: each.lost.get("CON", 0) - already.get(each.name, 0) for each in Character.objects.all()
    }
    return {name: amount for name, amount in points.items() if amount}


def against(gm, party, lead):
    """A rolled round against one boss, whose total is `lead` above the party's on dice of 1 and 2."""
    fight = gm.do(start_fight, party, "Rat 1")
    roll(gm, fight, foes=[1])
    wanted = totals(gm)[0] + lead
    gm.undo()
    gm.post("end_fight", fight)
    mr = next(mr for mr in range(10, 999) if mr // 10 + mr // 2 == wanted)
    fight = gm.do(start_fight, party, f"Troll {mr}/{mr}")
    roll(gm, fight, foes=[1])
    return fight


def test_the_three_samples_lose_by_32(gm, party):
    fight = against(gm, party, 32)
    assert board(gm.seat).verdict == "The party loses by 32."
    assert [places(gm)[each.name].numbers.share.damage for each in party] == [10, 11, 11]
    assert lost() == {}
    before = gm.seat.now
    assert gm.post("apply_round", fight, 1).status_code == 200
    assert lost() == {party[1].name: 3, party[2].name: 4}
    assert (gm.seat.now - before, board(gm.seat).round, board(gm.seat).rolled) == (10, 2, False)


def test_a_tie_hurts_nobody(gm, party):
    fight = against(gm, party, 0)
    gm.do(apply_round, fight)
    assert lost() == {}
    assert any("A tie" in line for line in gm.reads())


def test_a_monster_weakens_and_a_boss_does_not(gm, party):
    fight = gm.do(start_fight, party, "Troll 34, Murgo 34/34")
    roll(gm, fight, party=(5, 6))
    gm.post("edit_losses", fight, 1, **{f"loss_{named(name).pk}": 10 for name in ("Troll", "Murgo")})
    gm.do(apply_round, fight)
    assert [str(places(gm)[name].numbers.view.melee) for name in ("Troll", "Murgo")] == ["2d+12", "3d+17"]
    assert lost() == {"Troll": 10, "Murgo": 10}


def test_the_fallen_neither_roll_nor_take_a_share(gm, party):
    fight = gm.do(start_fight, party, "2 orcs 20")
    gm.do(hurt, named("Orc 1"), 20)
    roll(gm, fight)
    ours, theirs = totals(gm)
    assert (theirs, places(gm)["Orc 1"].numbers.roll) == (13, None)
    assert losses(gm) == {"Orc 2": ours - 13}
    assert places(gm)["Orc 2"].numbers.falls
    gm.do(apply_round, fight)
    assert board(gm.seat).decided == "No foe is left standing."
    with pytest.raises(Refusal, match="nobody left standing"):
        gm.do(roll_round, fight)


def test_a_stale_preview_is_worked_out_again_from_the_same_dice(gm, fight):
    roll(gm, fight, foes=(6, 1))
    assert totals(gm)[1] == 6 * 17
    gm.do(hurt, named("Orc 1"), 10)
    assert totals(gm)[1] == 5 * 17 + 6 + 5
    gm.do(heal, named("Orc 1"), 10)
    assert totals(gm)[1] == 6 * 17


def test_latecomers_get_dice_that_hold_from_preview_to_apply(gm, party, fight):
    roll(gm, fight, foes=(6, 5))
    gm.do(add_foes, fight, "Ogre 50")
    previewed = losses(gm)
    assert totals(gm)[1] >= 6 * 21 + 5 + 25
    gm.do(apply_round, fight)
    assert lost() == previewed != {}


def test_a_round_is_undone_as_one_and_redone_with_the_same_dice(gm, fight):
    before = gm.seat.now
    roll(gm, fight, foes=(6, 5))
    gm.post("reroll", fight, 1, characters=[named("Orc 1").pk])
    gm.do(apply_round, fight)
    after = lost()
    gm.undo()
    assert (lost(), gm.seat.now, board(gm.seat).round, board(gm.seat).rolled) == ({}, before, 1, False)
    gm.undo()
    assert (lost(), gm.seat.now, board(gm.seat).round) == (after, before + 10, 2)
    assert after


def test_what_a_bystander_does_never_blocks_undoing_a_round(gm, aldric, sefa):
    assert gm.post("quick_fight", line="Orc 20", shown="named", characters=[aldric.pk]).status_code == 200
    fight = board(gm.seat).fight_id
    gm.post("roll_round", fight, 1)
    gm.post("apply_round", fight, 1)
    applied = gm.last_event()
    gm.do(hurt, sefa, 1)
    gm.undo(applied)
    assert (board(gm.seat).round, lost()) == (1, {sefa.name: 1})


def test_two_gms_applying_at_once_apply_once(gm, fight):
    roll(gm, fight, party=(5, 6))
    gm.post("apply_round", fight, 1)
    after = lost()
    assert after
    gm.post("roll_round", fight, 2)
    assert gm.post("apply_round", fight, 1).json()["errors"] == {"": ["Round 1 has already been applied."]}
    assert gm.post("roll_round", fight, 2).json()["errors"] == {"": ["Round 2 has already been rolled."]}
    assert lost() == after


def test_a_round_cannot_be_applied_before_it_is_rolled(gm, fight):
    assert gm.post("apply_round", fight, 1).json()["errors"] == {"": ["Round 1 has not been rolled yet."]}


def test_real_dice_are_kept_by_the_roll_and_then_closed_to_the_player(gm, player, aldric, fight):
    count = places(gm)[aldric.name].numbers.view.melee.dice.value
    faces = (2, *[3] * (count - 1))
    typed = " ".join(map(str, faces))
    assert "faces" in player.post("fight_dice", fight, aldric, faces="2").json()["errors"]
    assert "faces" in player.post("fight_dice", fight, aldric, faces=f"{typed} 1").json()["errors"]
    assert player.post("fight_dice", fight, aldric, faces=typed).status_code == 200
    gm.post("roll_round", fight, 1)
    assert places(player)[aldric.name].numbers.roll.faces == faces
    assert player.post("fight_dice", fight, aldric, faces=typed).status_code == 422
    assert gm.post("fight_dice", fight, named("Orc 1"), faces="6 6").status_code == 200
    assert places(gm)["Orc 1"].numbers.roll.total.value == 22


def test_an_edited_loss_is_explained_and_can_be_taken_back(gm, sefa, fight):
    roll(gm, fight, foes=(6, 5))
    by_the_rules, field = losses(gm), f"loss_{sefa.pk}"
    assert field in gm.post("edit_losses", fight, 1, **{field: "-1"}).json()["errors"]
    gm.post("edit_losses", fight, 1, **{field: 1})
    assert losses(gm) == {**by_the_rules, sefa.name: 1}
    assert places(gm)[sefa.name].numbers.share.loss.lines[-1].source == "The GM's ruling"
    gm.post("edit_losses", fight, 1, **{field: ""})
    assert losses(gm) == by_the_rules


def test_a_reroll_changes_only_those_chosen(gm, fight):
    roll(gm, fight)
    gm.post("reroll", fight, 1, characters=[named("Orc 2").pk], faces="6 5")
    assert [places(gm)[name].numbers.roll.faces for name in ("Orc 1", "Orc 2")] == [(1, 2), (6, 5)]
