"""Outside a fight, each try at putting out a fire takes a round."""

import pytest

from characters.actions import hazards
from characters.models import Effect
from rules.clock import ROUND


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
    assert (gm.seat.now, group.figure(burning).character.lost) == (began, {})


def test_a_bystander_cannot_move_the_clock_under_a_running_fight(group, gm, friend, burning):
    assert gm.post("quick_fight", line="Orc 20", characters=[burning.pk], shown="named").status_code == 200
    bystander, began = group.hero("sefa", friend), gm.seat.now
    assert (
        "A fight is under way"
        in friend.post("put_out", burning, helper=bystander.pk).json()["errors"]["helper"][0]
    )
    assert gm.post("put_out", burning, helper=bystander.pk, faces="1 1", overrule="Near").status_code == 200
    assert gm.seat.now == began and not burns(gm)
