import pytest

from rules.dice.rolls import GivenDice
from rules.tnt import Creature, attempt_save, make_save, opposed_save, save_together, work_out
from tests.rules.tnt.cast import BOOK, sheet


def attempt(strength, *faces):
    return attempt_save(sheet(scores={"STR": strength}), "STR", GivenDice(faces))


@pytest.mark.parametrize(("target", "success"), [(15, True), (16, False)])
def test_meeting_the_target_succeeds(target, success):
    save = make_save(sheet(scores={"LUC": 14}), "luck", target, GivenDice([3, 3, 2, 5]))
    assert (save.attempt.total.value, save.success) == (15, success)


def test_a_botch_fails_whatever_the_adds_and_for_monsters_too():
    for view in (sheet(scores={"DEX": 32}), work_out(Creature("Dragon", 200), BOOK)):
        save = make_save(view, "DEX", 5, GivenDice([1, 1]))
        assert (save.attempt.total.value, save.attempt.botch, save.success) == (22, True, False)


def test_the_higher_opposed_roll_wins_unless_it_is_a_botch():
    low, high, botch = attempt(12, 1, 2), attempt(14, 1, 2), attempt(40, 1, 1)
    assert opposed_save(low, high).winner is opposed_save(high, low).winner is high
    assert opposed_save(low, botch).winner is opposed_save(botch, low).winner is low
    assert opposed_save(high, attempt(12, 2, 3)).winner is None
    assert opposed_save(botch, attempt(12, 1, 1)).winner is None


def test_working_together_a_botch_gives_nothing_and_is_flagged():
    attempts = [attempt(14, 4, 5), attempt(40, 1, 1), attempt(12, 1, 3)]
    together = save_together(attempts, 15)
    assert (together.total.value, together.success, together.botches) == (15, True, (attempts[1],))
    assert not save_together(attempts, 16).success
