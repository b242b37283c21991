"""LibreOffice Calc wrote the samples, except `sparse.xlsx`, `uncalculated.xlsx` and `locked.xlsx`."""

import io
import zipfile

import pytest

from rules import tnt
from rules.errors import RuleError
from rules.tnt.homebrew_sheets import read_spreadsheet
from tests.cast import SAMPLES

BOOK = tnt.standard_book()
MONSTERS = 'Name,MR,Armour,Description\nChâtelaine,60,4,"Two\nlines"\nBog Lurcher,24,,\n404,1000,3,\n'
GEAR = """Name,Kind,Cost,Weight,Dice,Family,Hands,Slow
Chalk Stick,gear,0.3,1
Horn Bow,ranged weapon,1200.5,40,4d,bows,2,TRUE
"""


def sample(name):
    return (SAMPLES / "workbooks" / name).read_bytes()


def with_part(name, part, change):
    source, result = zipfile.ZipFile(io.BytesIO(sample(name))), io.BytesIO()
    with zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as changed:
        for each in source.namelist():
            changed.writestr(each, change(source.read(each)) if each == part else source.read(each))
    return result.getvalue()


@pytest.mark.parametrize("name", ["stock.xlsx", "stock.ods"])
def test_sheets_with_titles_floats_and_formulas_read_like_their_csv(name):
    read = read_spreadsheet(sample(name), BOOK)
    plain = [
        each for text in (MONSTERS, GEAR) for each in read_spreadsheet(text.encode(), BOOK).entries.values()
    ]
    assert (len(plain), read.faults) == (5, [])
    assert list(read.entries.values()) == plain
    assert next(iter(read.entries)) == 'Sheet "Monsters", row 5'
    assert read.notes == [
        'The sheet "Read me" has no row of headings, and is left out.',
        'The sheet "Old" is hidden, and is left out.',
    ]


@pytest.mark.parametrize(
    ("name", "formulas"),
    [
        ("slips.xlsx", ("#DIV/0!", "#N/A")),
        ("slips.ods", ("#DIV/0!", "#N/A")),
        ("uncalculated.xlsx", ("without its result",) * 2),
    ],
)
def test_dates_and_failed_formulas_are_named_and_never_taken_for_blanks(name, formulas):
    faults = dict(each.split(": ", 1) for each in read_spreadsheet(sample(name), BOOK).faults)
    assert list(faults) == ["Row 2, MR", "Row 3, Armour", "Row 4, Description", "Row 5, Name"]
    for fault, cause in zip(faults.values(), ("a date", *formulas, "a time"), strict=True):
        assert cause in fault


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: sample("locked.xlsx"), "password"),
        (lambda: sample("locked.ods"), "password"),
        (lambda: sample("stock.xlsx")[:3000], "damaged or cut short"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "Save the spreadsheet as .xlsx"),
        (lambda: with_part("stock.ods", "mimetype", lambda _: b"text"), "Save the spreadsheet as .xlsx"),
        (lambda: sample("sparse.xlsx"), "stray cell"),
        (lambda: sample("sparse.ods"), "stray cell"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_with_the_cause(make, cause):
    with pytest.raises(RuleError, match=cause):
        read_spreadsheet(make(), BOOK)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        lambda xml: xml + b" " * 70_000_000,
        # Within Calamine's own limit of cells, and 3 GB in its memory.
        lambda xml: xml.replace(b"XFD1048576", b"CL1048576"),
    ],
    ids=["unpacked", "laid out"],
)
def test_a_small_file_that_would_fill_the_memory_is_refused(change):
    with pytest.raises(RuleError, match="too large once unpacked"):
        read_spreadsheet(with_part("sparse.xlsx", "xl/worksheets/sheet1.xml", change), BOOK)
