"""Outside a fight, each try at putting out a fire takes a round."""

import pytest

from campaign.clock import advance
from characters.harm import hazards
from characters.models import Effect, PendingRoll
from combat.fights.actions import start_fight
from rules import tnt
from rules.clock import ROUND
from tests.combat.field import play


@pytest.fixture
def burning(group, gm):
    hero = group.hero("borin")
    gm.do(hazards.ignite, hero)
    return hero


def burns(gm):
    return [text for text in gm.reads() if "(fire)" in text]


def test_four_tries_take_four_rounds_and_the_fire_burns_after_each_failure(gm, friend, burning, sefa):
    began = gm.seat.now
    for faces in ("1 1", "1 1", "1 1", "6 5"):
        assert friend.post("put_out", burning, helper=sefa.pk, faces=faces).status_code == 200
    assert gm.seat.now == began + 4 * ROUND
    assert len(burns(gm)) == 3
    assert "The fire on Borin is put out." in gm.reads() and not Effect.objects.exists()


def test_one_undo_takes_back_the_try_its_round_and_its_burn(group, gm, friend, burning, sefa):
    began = gm.seat.now
    friend.post("put_out", burning, helper=sefa.pk, faces="1 1")
    gm.undo()
    assert (gm.seat.now, group.loaded(burning).character.lost) == (began, {})


def test_a_bystander_cannot_move_the_clock_under_a_running_fight(group, gm, friend, burning):
    assert gm.post("quick_fight", line="Orc 20", characters=[burning.pk], shown="named").status_code == 200
    bystander, began = group.hero("sefa", friend), gm.seat.now
    assert (
        "A fight is under way"
        in friend.post("put_out", burning, helper=bystander.pk).json()["errors"]["helper"][0]
    )
    assert gm.post("put_out", burning, helper=bystander.pk, faces="1 1", overrule="Near").status_code == 200
    assert gm.seat.now == began and not burns(gm)


@pytest.fixture
def lucky(group):
    return group.hero("sefa", items=(tnt.Item("Lucky Charm", power=2),))


@pytest.fixture(params=["outside a fight", "in a fight"])
def failed_try(request, gm, player, burning, lucky):
    """Its re-roll is on offer, and its round has passed."""
    if request.param == "in a fight":
        gm.do(start_fight, [lucky, burning], "Troll 1/500")
        player.post("put_out", burning, helper=lucky.pk)
        play(gm, then="1 1")
    else:
        player.post("put_out", burning, helper=lucky.pk, faces="1 1")
    return PendingRoll.objects.get()


@pytest.mark.parametrize(
    ("answer", "faces", "burnt"), [("reroll_save", "6 5", 0), ("reroll_save", "1 1", 1), ("keep_save", "", 1)]
)
def test_the_fire_waits_for_a_charm(gm, player, failed_try, answer, faces, burnt):
    assert not burns(gm)
    assert player.post(answer, failed_try, faces=faces).status_code == 200
    assert len(burns(gm)) == burnt
    assert ("The fire on Borin is put out." in gm.reads()) == (not burnt)


def test_an_offer_that_is_left_open_spares_no_round(gm, failed_try):
    gm.do(advance, ROUND)
    assert len(burns(gm)) == 2 and not PendingRoll.objects.exists()


def test_one_undo_takes_back_the_try_and_the_burn_that_waited(group, gm, player, burning, lucky):
    began = gm.seat.now
    player.post("put_out", burning, helper=lucky.pk, faces="1 1")
    player.post("keep_save", PendingRoll.objects.get())
    gm.undo()
    assert (gm.seat.now, group.loaded(burning).character.lost) == (began, {})


def test_a_second_try_waits_for_the_first(player, burning, lucky):
    player.post("put_out", burning, helper=lucky.pk, faces="1 1")
    assert "re-rolled or kept first" in player.post("put_out", burning, helper=lucky.pk, faces="6 5").text


def test_a_try_in_the_next_round_comes_after_the_burn_that_waited(gm, player, burning, lucky):
    gm.do(start_fight, [lucky, burning], "Troll 1/500")
    for faces in ("1 1", "6 5"):
        player.post("put_out", burning, helper=lucky.pk)
        play(gm, then=faces)
    assert len(burns(gm)) == 1
    assert not Effect.objects.exists() and not PendingRoll.objects.exists()
