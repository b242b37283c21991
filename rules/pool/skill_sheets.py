"""Skills, from the rows of a spreadsheet."""

from collections.abc import Callable

from rules.errors import RuleError
from rules.homebrew.amendments import Amendment
from rules.homebrew.file import Batch, checked
from rules.homebrew.spreadsheet import Row, read_sheets
from rules.names import find_name, match_name
from rules.pool.book import Book, Skill
from rules.pool.values import ATTRIBUTES
from rules.tables import Entry

EXAMPLE = """Name,Group,Kind,Attribute,Description
Épée,Combat,skill,Body,"Light, quick and showy."
Haggling,Trade,skill,Social,Getting a better price.
Flight,Magic,ability,Magic,Taking to the air unaided.
"""
_HEADINGS = {column: column for column in ("Name", "Group", "Kind", "Attribute", "Description")} | {
    "Skill": "Name",
    "Type": "Kind",
}


def read_skills(data: bytes, book: Book) -> Batch:
    """A row that names a skill of the Book replaces it, and keeps what the file has no column for."""
    found = read_sheets(data, _HEADINGS)
    batch = Batch(notes=found.notes + [note for sheet in found.sheets for note in sheet.notes])
    groups = list(book.groups)
    readers: dict[str, Callable[[str], str]] = {
        "Group": lambda text: find_name(text, groups) or text,
        "Kind": lambda text: match_name(text, ("skill", "spell", "ability"), "kind"),
        "Attribute": lambda text: match_name(text, ATTRIBUTES, "attribute"),
    }
    for row in (row for sheet in found.sheets for row in sheet.rows):
        faults = row.shape_faults()
        skill = None if faults else _skill(row, book, readers, faults)
        batch.faults += [f"{row.place}, {column}: {fault}" for column, fault in faults.items()]
        if skill and not faults:
            batch.entries[row.place] = Amendment("skills", skill.name, skill)
    return batch


def _skill(
    row: Row, book: Book, readers: dict[str, Callable[[str], str]], faults: dict[str, str]
) -> Entry | None:
    old = book.skills.find(row.cells["Name"])
    values = dict(vars(old)) if old else {}
    for column, text in row.cells.items():
        values.pop(column.lower(), None)
        try:
            if text:
                values[column.lower()] = readers.get(column, str)(text)
        except RuleError as error:
            faults[column] = str(error)
    skill, wrong = checked(Skill, {"description": ""} | values | ({"name": old.name} if old else {}))
    faults.update({field.capitalize(): fault for field, fault in wrong.items()})
    return skill
