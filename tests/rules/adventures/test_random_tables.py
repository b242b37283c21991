import random
from fractions import Fraction

import pytest

from rules.adventures.random_tables import MOST_ROWS, Row, read_table
from rules.dice.rolls import GivenDice, SeededDice
from rules.errors import RuleError

D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


def rows(text):
    return [(row.low, row.high, row.text) for row in read_table(text).rows]


def texts(text):
    return [row.text for row in read_table(text).rows]


@pytest.mark.parametrize(
    "text",
    [
        "1-2 Rats\n3 Bats\n4-6 Cold wind",
        "01–02 Rats\r\n03 Bats\r\n04 — 06 Cold wind\r\n",
        "1-2\tRats\n3.00E+00\tBats\n4-6\tCold wind",
        "d6,Result\r1Ð2,Rats\r3,Bats\r4Ð6,Cold wind\r",
        "1\ufffd2 Rats\n3 Bats\n4â€“6 Cold wind",
        "1-2. Rats\n3) Bats\n4-6: Cold wind",
        "(1-2) Rats\n(3) Bats\n(4 to 6) Cold\u00a0wind",
        "1-2 - Rats\n3 - Bats\n4 - 6 - Cold wind",
        "1,2 Rats\n3 Bats\n4, 5, 6 Cold wind",
        "**d6**\n\n- **1-2** Rats\n- **3** Bats\n- **4-6:** Cold wind",
        "\ufeffd6\tResult\n1-2\tRats\n3\tBats\n4-6\tCold wind\t\n\t\n",
        "1-2\tRats\n3 Bats\n4-6\tCold\nwind",
        'sep=;\nIn the cellar;\n;\nd6;Result\n1-2;Rats\n3;"Bats"\n"4-6";"Cold\nwind"\n',
        ",Roll,Result,\n,1-2,Rats,\n,3.0,Bats,\n,4-6,Cold wind,\n",
        "Result,d6\nRats,1-2\nBats,3\nCold wind,4-6",
        "From,To,Result\n1,2,Rats\n3,,Bats\n4,6,Cold wind",
        "1\t2\tRats\n3\t3\tBats\n4\t6\tCold wind",
        "d6,Result\n2-Jan,Rats\n3,Bats\n6-Apr,Cold wind",
        "d6;Result\n01. Feb;Rats\n3;Bats\n04.06.2026;Cold wind",
        "d6,Result\n1/2/2026,Rats\n3,Bats\n2026-04-06,Cold wind",
        "Roll now.\n\n| d6 | Met |\n|:-:|---|\n|1-2|Rats|\n|3|Bats|\n| 4-6 | Cold wind |\n\nOr not.",
        "d6 | Met\n--- | ---\n1-2 | Rats\n3 | Bats\n4-6 | Cold wind",
        "| 1-2 | Rats |\n|---|---|\n| 3 | Bats |\n| 4-6 | Cold wind |",
        "| 1-2 | Rats |\n| 3 | Bats |\n| 4-6 | Cold wind |",
        "d6\tMet\td6\tMet\n1-2\tRats\t4-6\tCold wind\n3\tBats\t\t",
        "# The cellar\n1D6 Result\n1-2 Rats\n3 Bats\n1D6 Result\n4-6 Cold\nwind\n\nFrom an old book.",
        "20 things in a cellar\n1-2 Rats\n3 Bats\n4-6 Cold wind",
        "Check with 1d20 every turn, then roll below.\n1-2 Rats\n3 Bats\n4-6 Cold wind",
        "d6\n1-2\nRats\n3\nBats\n4-6\nCold wind",
        "d6\n2 or less Rats\n3 Bats\n4+ Cold wind",
        "4-6 Cold wind\n3 Bats\n1-2 Rats",
        "d6: 1-2: Rats, 3: Bats, 4-6: Cold wind",
        "> １-２ Rats\n> ３ Bats\n> ４-６ Cold wind",
        "3. The cellar\nd6 Result\n1-2 Rats\n3 Bats\n4-6 Cold wind",
    ],
)
def test_a_table_reads_the_same_however_it_was_pasted(text):
    assert (read_table(text).die, rows(text)) == ("d6", [(1, 2, "Rats"), (3, 3, "Bats"), (4, 6, "Cold wind")])


@pytest.mark.parametrize(
    ("text", "die", "last"),
    [
        ("01-95 Dust\n96-00 Gold", "d100", (96, 100)),
        ("d%\n01-99 Dust\n00 Gold", "d100", (100, 100)),
        ("d100,Find\nJan-50,Dust\n51-99,Bones\n0,Gold", "d100", (100, 100)),
        ("00-49 Dust\n50-99 Gold", "d100-1", (50, 99)),
        ("1-9 Dust\n0 Gold", "d10", (10, 10)),
        ("2-6 Dust\n7-12 Gold", "2d6", (7, 12)),
        ("3 or less Dust\n4-10 Bones\n11+ Gold", "2d6", (11, 12)),
        ("3-10 Dust\n11-18 Gold", "3d6", (11, 18)),
        ("d8+d12 Result\n2-10 Dust\n11-20 Gold", "d8+d12", (11, 20)),
        ("11-36 Dust\n41-66 Gold", "d66", (41, 66)),
        ("d66\n" + "Dust\n" * 36, "d66", (66, 66)),
        ("2d6 Result\n" + "Dust\n" * 11, "2d6", (12, 12)),
        ("d4 Rumours\n" + "Dust\n" * 4, "d4", (4, 4)),
        ("Finds (d4)\n" + "Dust\n" * 4, "d4", (4, 4)),
    ],
)
def test_the_die_comes_from_the_heading_or_the_numbers(text, die, last):
    assert (read_table(text).die, rows(text)[-1][:2]) == (die, last)


@pytest.mark.parametrize(
    "listed",
    [
        ["Rats", "Bats", "A cold wind"],
        ["3 goblins", "2d6 wolves", "A troll", "12 bats"],
        ["2d6 wolves", "1d4 bears", "Nothing"],
        ["1d4 goblins", "A wolf", "A bear", "A rat", "A bat"],
        ["1 ogre", "A troll", "3 goblins", "Nothing"],
        ["1 ogre", "2 orcs", "A troll"],
        ["3 goblins", "5 rats", "12 bats"],
        ["1 ogre", "3 goblins", "5 rats"],
        ["10 GP", "20 GP", "100 GP"],
        ["1d6", "2d6", "3d6"],
        ["2×10 gold", "3×10 silver", "4×10 copper"],
        ["Giant rats", "Bats", "Orcs", "Ogre", "Imp"],
        ["4 Goblins", "2 Orcs", "A troll"],
        ["2-12 wolves", "A troll", "1-3 bears"],
        ["1,000 gold", "A rope, frayed", "10' pole"],
    ],
)
@pytest.mark.parametrize("shape", ["{}", "- {}", "• {}", "1. {}"])
def test_bare_lines_have_one_face_each_even_if_they_begin_with_a_number(listed, shape):
    text = "\n".join(map(shape.format, listed))
    assert rows(text) == [(at, at, each) for at, each in enumerate(listed, 1)]
    assert rows(f"Met on the road:\n{text}") == rows(text)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("1. A chest with\n20 gold\n2. Rats", ["A chest with 20 gold", "Rats"]),
        ("1 A band of\n2 goblins\n2 Rats\n3 Bats", ["A band of 2 goblins", "Rats", "Bats"]),
        (
            "1-2 A pit that is easily over\n10 feet deep\n3-4 Rats",
            ["A pit that is easily over 10 feet deep", "Rats"],
        ),
        ("1-3 Rats\n4 A purse holding\n5 coins", ["Rats", "A purse holding 5 coins"]),
        ("d4\n1-3 A half-\neaten meal and\n2d6 rats\n4 Bats", ["A half-eaten meal and 2d6 rats", "Bats"]),
        ("1 - 2 goblins\n2 - Rats\n3 - 10 bats", ["2 goblins", "Rats", "10 bats"]),
        ("1,2 goblins\n2,You find 1,000 GP\n3,Rats", ["2 goblins", "You find 1,000 GP", "Rats"]),
        ("1 Rats 4 Orcs\n2 Bats 5 Imps\n3 Cats 6 Elves", ["Rats", "Bats", "Cats", "Orcs", "Imps", "Elves"]),
        ("d4\n3 orcs\n5 imps\n6 rats\n9 bats", ["3 orcs", "5 imps", "6 rats", "9 bats"]),
        ("- 1-3 orcs\n- 1-6 imps", ["1-3 orcs", "1-6 imps"]),
        ("MR,Foe,Roll\n4,Rat,1\n9,Bat,2", ["4, Foe: Rat", "9, Foe: Bat"]),
        ("- A long\n  tale\n- Rats", ["A long tale", "Rats"]),
        ("d2,Foe,MR\n1,Rat,4\n2,Bat,", ["Rat, MR: 4", "Bat"]),
    ],
)
def test_a_row_keeps_all_its_text(text, wanted):
    assert texts(text) == wanted


@pytest.mark.parametrize("shape", ["{} {}", "{}\t{}", "{},{}", "{};{}", "| {} | {} |", '{},"{}"'])
def test_cues_and_links_are_never_split(shape):
    wanted = ["{loot 5 GP, rope; xp 5} by [[Well|the well]]", "{harm 1, 2; go [[Pit|down]]}"]
    assert texts("\n".join(shape.format(at, each) for at, each in enumerate(wanted, 1))) == wanted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-2 Rats\n4-6 Bats", 'gap between "1-2 Rats" and "4-6 Bats": no row has 3'),
        ("d6\n1-2 a\n4-6 b", 'gap between "1-2 a" and "4-6 b": no row has 3'),
        ("d6\n1-2 a\n4 b\n5-6 c", 'gap between "1-2 a" and "4 b"'),
        ("d6\n1-3 a\n3-6 b", '"1-3 a" and "3-6 b" overlap'),
        ("d6\n1-2 a\n4-5 b", "gap"),
        ("1 Rats\n2 Bats\n4 Cats", 'gap between "2 Bats" and "4 Cats"'),
        ("1 rats\n2 bats\n4 cats", 'gap between "2 bats" and "4 cats"'),
        ("1-3 Rats\n3-6 Bats", '"1-3 Rats" and "3-6 Bats" overlap: both have 3'),
        ("1-3 Rats\n3 Bats\n4-6 Cats", '"1-3 Rats" and "3 Bats" overlap'),
        ("1. Rats\n2. Bats\n2. Cats", '"2 Bats" and "2 Cats" overlap'),
        ("2-3 Rats\n4-6 Bats", 'gap before "2-3 Rats"'),
        ("d8\n1-3 Rats\n4-6 Bats", 'gap after "4-6 Bats": no row has 7-8'),
        ("d6\n1-3 Rats\n4-7 Bats", '"4-7 Bats" does not fit d6'),
        ("d66\n11-16 Rats\n22-66 Bats", "no row has 21"),
        ("1-3 Rats\n6-4 Bats", "runs backwards"),
        ("1,Rats\n2,\n3,Bats", '"2" has no result'),
        ("1-10 Rats\n11+ Bats", "which die"),
        ("d6\nRats\nBats", "d6 has 6 results, and the list has 2"),
        ("Roll 1d6 to see what comes along\n1-3 Rats\n4-5 Bats", "no row has 6"),
        ("1 Rats\n2 Bats\n9 Cats\n3 Imps", "no row has 4-8"),
        ("1,Rats\n2,Bats\n?,Cats", '"?, Cats" has no number'),
        ("d6," * 101 + "\n1,Rats\n2,Bats", "up to 100 columns"),
        ("1,Rats\n2,#REF!", "#REF!"),
        (" \n", "no rows"),
        ("Rats\n" * (MOST_ROWS + 1), "up to 2,000 rows"),
        ("x" * 200_001, "up to 200,000 characters"),
        ("99d6\n1 Rats\n2 Bats", "up to 10 dice"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(RuleError) as refused:
        read_table(text)
    assert cause in str(refused.value)


def test_each_row_has_its_exact_chance():
    assert read_table("2-6 Rats\n7 Bats\n8-12 Cats").chances == (
        Fraction(5, 12),
        Fraction(1, 6),
        Fraction(5, 12),
    )
    assert read_table("d66\n11-21 Rats\n22-66 Bats").chances == (Fraction(7, 36), Fraction(29, 36))


def test_d66_is_tens_and_units():
    table = read_table("\n".join(f"{face} Find {face}" for face in D66))
    assert [row.low for row in table.rows] == D66
    assert table.roll(GivenDice((3, 5)))[1] == Row(35, 35, "Find 35")


@pytest.mark.parametrize("text", ["Rats", "Rats\n" * 66, "d44\n" + "Rats\n" * 16, "0-4 Rats\n5-9 Bats"])
def test_an_odd_die_reaches_every_row_and_no_more(text):
    table, dice = read_table(text), SeededDice(1)
    assert {table.roll(dice)[1] for _ in range(800)} == set(table.rows)


def test_a_made_up_table_reads_back_in_every_layout():
    chance = random.Random(16)
    words = [
        "Rats",
        "3 goblins",
        "2d6 wolves",
        "A pit, deep",
        "{harm 1d6; xp 5}",
        "[[Well|A well]]",
        "Ægir's ring",
    ]
    for _ in range(400):
        sides = chance.choice([4, 6, 8, 12, 20, 100])
        highs = [*sorted(chance.sample(range(1, sides), chance.randint(1, 3))), sides]
        lows = [1, *(high + 1 for high in highs[:-1])]
        wanted = [(low, high, chance.choice(words)) for low, high in zip(lows, highs, strict=True)]
        shape = chance.choice(
            ["{} {}", "{}. {}", "{}) {}", "{}: {}", "{}\t{}", '{},"{}"', "{};{}", "|{}|{}|"]
        )
        dash = chance.choice("-–")
        lines = [shape.format(f"{a}{dash}{b}" if a < b else a, text) for a, b, text in wanted]
        text = chance.choice(["", f"d{sides}\n", "Finds\n"]) + chance.choice(["\n", "\r\n", "\n\n"]).join(
            lines
        )
        assert rows(text) == wanted, text


def test_any_text_is_refused_or_gives_a_table_that_can_be_rolled():
    chance, dice, read = random.Random(17), SeededDice(17), 0
    pieces = [
        *'1234560\n\n\n\t|,;"-–.:)+ {}#*',
        "d6",
        "2d6",
        "d66",
        "d%",
        "00",
        "Rats",
        "of",
        "\n1 ",
        "\n2. ",
    ]
    pieces += ["\n|---|---|\n", "Jan", " or less", "[[", "]]", "\n- ", "To", "²", "٣"]
    for _ in range(4_000):
        try:
            table = read_table("".join(chance.choices(pieces, k=chance.randint(1, 25))))
        except RuleError:
            continue
        read += 1
        assert sum(table.chances) == 1
        assert table.roll(dice)[1].text
    assert read > 500


@pytest.mark.parametrize("title", ["Wandering monsters", "CELLAR", "Cellar:", "Cellar\n", "**Cellar**"])
def test_a_first_line_that_is_set_off_is_the_title(title):
    table = read_table(f"{title}\nRats\nBats\nOrcs\nOgre")
    assert (table.die, table.rows[0].text, table.title) == ("d4", "Rats", title.strip("*:\n"))
