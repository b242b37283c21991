"""A boss's two MRs in one cell of a spreadsheet."""

import re

import pytest

from rules.tnt.homebrew_sheets import read_spreadsheet
from tests.rules.homebrew.test_workbook import BOOK, with_part


def ratings(data):
    batch = read_spreadsheet(data, BOOK)
    assert batch.faults == []
    monsters = [each.entry for each in batch.entries.values() if each.table == "monsters"]
    return {each.name: (each.mr, each.con_mr) for each in monsters}


@pytest.mark.parametrize(
    "text",
    ["Name,MR\nGrak,80/60", "Name,MR,CON MR\nGrak,80 / 60,", "Name,CON MR,MR\nGrak,60,８０／６０"],
    ids=ascii,
)
def test_two_mrs_in_one_cell_make_a_boss(text):
    assert ratings(text.encode()) == {"Grak": (80, 60)}


@pytest.mark.parametrize(
    ("name", "part", "old", "new"),
    [
        (
            "stock.xlsx",
            "xl/worksheets/sheet2.xml",
            rb'<c (r="\w+")[^>]*><v>24(?:\.0)?</v>',
            rb'<c \1 t="str"><v>80/80</v>',
        ),
        (
            "stock.ods",
            "content.xml",
            rb'office:value-type="float" office:value="24"[^>]*><text:p>24',
            rb'office:value-type="string"><text:p>80/80',
        ),
    ],
    ids=["xlsx", "ods"],
)
def test_a_workbook_holds_them_too(name, part, old, new):
    assert ratings(with_part(name, part, lambda xml: re.sub(old, new, xml)))["Bog Lurcher"] == (80, 80)


@pytest.mark.parametrize(
    ("cells", "fault"),
    [("80/60,90", "CON MR: The column MR gives 60"), ("80/,", "is not an MR"), ("1/2/3,", "is not an MR")],
)
def test_mrs_that_clash_or_are_cut_short_are_refused(cells, fault):
    [said] = read_spreadsheet(f"Name,MR,CON MR\nGrak,{cells}".encode(), BOOK).faults
    assert fault in said
