import pytest

from rules import (
    GivenDice,
    RuleError,
    SeededDice,
    SystemDice,
    parse_faces,
    roll_best,
    roll_dice,
    roll_save,
    roll_weapon,
)


@pytest.mark.parametrize(
    ("faces", "total", "notes"),
    [
        ((2, 5), 7, [""]),
        ((3, 3, 2, 5), 13, ["roll-over", ""]),
        ((2, 2, 1, 1, 3, 4), 13, ["roll-over", "roll-over", ""]),
    ],
)
def test_a_save_adds_doubles_and_rolls_over(faces, total, notes):
    rolled = roll_save(GivenDice(faces))
    assert (rolled.total, rolled.botch, rolled.faces) == (total, False, faces)
    assert [throw.note for throw in rolled.throws] == notes


def test_a_first_double_one_botches_and_takes_no_more_dice():
    dice = GivenDice([1, 1, 6, 5])
    rolled = roll_save(dice)
    assert (rolled.total, rolled.botch, rolled.throws[0].note) == (2, True, "botch")
    assert dice.left == (6, 5)


@pytest.mark.parametrize(
    ("count", "faces", "total", "criticals"),
    [
        (3, (4, 4, 4, 1, 2, 3), 18, 1),
        (3, (6, 6, 5), 17, 0),
        (2, (1, 1, 2, 3), 7, 1),
        (1, (6, 6, 2), 14, 2),
        (1, (5,), 5, 0),
        (0, (), 0, 0),
    ],
)
def test_weapon_dice_roll_again_while_they_all_match(count, faces, total, criticals):
    rolled = roll_weapon(count, GivenDice(faces))
    assert (rolled.total, rolled.botch, rolled.faces) == (total, False, faces)
    assert sum(throw.note == "critical" for throw in rolled.throws) == criticals


def test_dropped_dice_stay_listed_in_the_order_thrown():
    rolled = roll_best(4, 3, GivenDice([2, 6, 2, 5]))
    assert (rolled.total, rolled.faces) == (13, (2, 6, 2, 5))
    assert [face.kept for face in rolled.throws[0].faces] == [True, True, False, True]


def test_too_few_faces_ask_for_more():
    with pytest.raises(RuleError, match="more are needed than the 2 given"):
        roll_save(GivenDice([3, 3]))


@pytest.mark.parametrize("face", [0, 7, -1])
def test_an_impossible_face_is_refused(face):
    with pytest.raises(RuleError, match=f"A d6 cannot show {face}"):
        roll_dice(1, GivenDice([face]))


def test_a_seed_decides_the_faces():
    first, again, other = (roll_dice(60, SeededDice(seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert set(first.faces) == {1, 2, 3, 4, 5, 6}


def test_system_dice_show_every_face_and_no_other():
    assert set(roll_dice(1000, SystemDice(), sides=4).faces) == {1, 2, 3, 4}


@pytest.mark.parametrize("text", ["3,3,2,15", " 3 3  2 15 ", "3; 3, 2\t15,"])
def test_faces_are_read_with_any_separator(text):
    assert parse_faces(text) == (3, 3, 2, 15)


@pytest.mark.parametrize(
    "text", ["3,x", "0", "-1", "2.5", "٣", "²", "3\0", "\ud800", "9" * 5000], ids=lambda text: ascii(text[:9])
)
def test_what_is_not_a_face_is_refused_in_printable_words(text):
    with pytest.raises(RuleError, match="is not a face") as refusal:
        parse_faces(text)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("count", [10_001, 1_000_000])
def test_the_number_of_faces_is_bounded(count):
    with pytest.raises(RuleError, match="at most 10,000"):
        parse_faces("1," * count)
