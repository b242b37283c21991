import pytest
from hypothesis import given, settings, strategies as st

from rules import GivenDice, RuleError, SeededDice, parse, roll


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("3d+17", (1, 2, 3), 23),
        ("d20", (20,), 20),
        ("2d6+1d4-1", (6, 6, 4), 15),
        ("-d4+10-2d", (3, 1, 2), 4),
        ("7", (), 7),
        ("save", (3, 3, 2, 5), 13),
        ("save+3", (2, 2, 1, 1, 3, 4), 16),
        ("2d6 + save", (1, 1, 2, 3), 7),
        ("3dcrit+5", (4, 4, 4, 1, 2, 3), 23),
        ("3d6crit", (4, 4, 3), 11),
        ("dcrit", (6, 6, 2), 14),
        ("4d6kh3", (1, 5, 3, 6), 14),
        ("4d6kh", (1, 5, 3, 6), 6),
        ("4d6kl", (1, 5, 3, 6), 1),
        ("4d6dl", (1, 5, 3, 6), 14),
        ("4ddh2", (1, 5, 3, 6), 4),
        ("3d6!", (6, 2, 6, 6, 1, 3), 24),
        ("5d6>=4", (1, 4, 3, 6, 5), 3),
        ("2d10>=8+1", (8, 7), 2),
        ("d66", (3, 5), 35),
        ("2d66", (3, 5, 6, 1), 96),
    ],
)
def test_each_form_scores_its_faces(text, faces, total):
    result = roll(text, GivenDice(faces))
    assert (result.total, result.faces, result.botch, result.label) == (total, faces, False, "")


def test_a_labelled_roll_keeps_its_label():
    result = roll("2d6+3 dex save", GivenDice([2, 5]))
    assert (result.total, result.label) == (10, "dex save")


def test_a_botch_is_flagged_whatever_the_adds():
    result = roll("save+20", GivenDice([1, 1]))
    assert (result.total, result.botch) == (22, True)


def test_successes_and_explosions_are_marked():
    counted, exploded, last = roll("3d>=4+d!", GivenDice([4, 3, 6, 6, 2])).throws
    assert [face.success for face in counted.faces] == [True, False, True]
    assert (exploded.note, last.note) == ("exploded", "")


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        (" 3D + 17 ", "3d6+17", ""),
        ("SAVE − 2", "save-2", ""),
        ("2d6\u00a0–1", "2d6-1", ""),
        ("5d6 >= 4", "5d6>=4", ""),
        ("3d6 !", "3d6!", ""),
        ("4d6 KH3 strength", "4d6kh3", "strength"),
        ("4d6 kh 3 + 1", "4d6kh3+1", ""),
        ("4d6 kh 3 strength", "4d6kh3", "strength"),
        ("2d20kh 2nd try", "2d20kh1", "2nd try"),
        ("2d6 khan", "2d6", "khan"),
        ("3d crit + 5", "3d6crit+5", ""),
        ("3d crit damage", "3d6", "crit damage"),
        ("2d6 + 3 damage", "2d6+3", "damage"),
        ("2d6 d20 check", "2d6", "d20 check"),
        ("2d6 3 orcs", "2d6", "3 orcs"),
        ("2d6 save", "2d6", "save"),
        ("2d6 # ouch", "2d6", "ouch"),
        ("2d6#+3 #1", "2d6", "+3 #1"),
        ("2d6 #", "2d6", ""),
        ("d20 Ловкость 回避 👩‍🚀", "1d20", "Ловкость 回避 👩‍🚀"),
        ("d20 <b>Half−Orc</b>", "1d20", "<b>Half−Orc</b>"),
    ],
)
def test_spelling_is_normalised_and_the_label_set_apart(typed, text, label):
    expression = parse(typed)
    assert (expression.text, expression.label) == (text, label)


REFUSALS = {
    "Type some dice": ["", "  "],
    "explode for ever": ["1d1!"],
    "too many dice": ["999999d6", "2001d", "2000d+d4", "1999d+save", "1001d66", "9" * 490 + "d"],
    "too long": ["d6 " + "a" * 498, "9" * 100_000],
    "Write 5d6>=4 .* or 5d6>=5": ["5d6>4", "5d6 > 4"],
    "count successes": ["2d6+3>8", "save = 10", "5d6<3", "5d6 <= 3", "5d6>"],
    "lowest face": ["5d6>="],
    "sides": ["d0", "d1000001", "d" + "9" * 490],
    "too large": ["d6+" + "9" * 490, "5d6>=99999999", "4d6kh99999999"],
    "at least one": ["0d6", "4d6kh0", "4d6dl4", "4d6dh9"],
    "keeps more": ["4d6kh5"],
    "only one of": ["3d6!!", "4d6kh3!", "3d6! >= 4", "3dcritkh"],
    "six-sided": ["3d8crit", "2d1crit"],
    "tens and units": ["d66!", "2d66kh"],
    "not dice notation": ["2d6x", "2d6+3dex", "saves", "3dcritical", "2d٦", "4d6\u212ah3"],
    "whole numbers": ["2d6.5", "2d6*1.5"],
    "not a roll": ["hello", "damage", "2d6 + damage", "٢d6", "# ouch"],
    'after "[+-]"': ["3d6 +", "3d6++1", "2d6 - ouch", "2d6+٣", "-"],
    "part of the roll": ["2d6 3", "2d6 1d4+1", "2 d6", "2 d6 fire", "3d 6"],
    "cannot be shown": ["2d6\0", "2d6 a\0b", "2d6 \x1b[0m", "2d6 \ud800"],
}


@pytest.mark.parametrize(
    ("text", "reason"),
    [(text, reason) for reason, texts in REFUSALS.items() for text in texts],
    ids=lambda text: ascii(text[:16]),
)
def test_a_bad_roll_is_refused_with_its_reason_before_any_die_is_thrown(text, reason):
    with pytest.raises(RuleError, match=reason):
        parse(text)


def test_rolls_up_to_the_limits_are_allowed():
    assert roll("100d+500", GivenDice([2] * 100)).total == 700
    assert len(roll("2000d", SeededDice(1)).faces) == 2000
    assert parse("d6 " + "a" * 497).label == "a" * 497


PIECES = [
    *"dd D+-−!#>0123 ٣\0x",
    "6",
    "66",
    "2000",
    ">=",
    "kh",
    "kl",
    "dh",
    "dl",
    "crit",
    "save",
    "2d6",
    "+4d",
]
TYPED = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=600)
@given(st.sampled_from(["", "d", "3d6"]), TYPED | st.text(st.characters(exclude_categories=())))
def test_any_text_is_refused_in_words_or_rolls_and_replays(start, rest):
    try:
        expression = parse(start + rest)
    except RuleError as refusal:
        assert str(refusal).endswith(".") and str(refusal).isprintable()
        return
    assert parse(expression.text).terms == expression.terms
    result = roll(expression, SeededDice(1))
    assert roll(expression, GivenDice(result.faces)) == result
