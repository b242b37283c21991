"""Rows of named cells, from a workbook or from CSV as spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from rules.errors import RuleError
from rules.homebrew.workbook import is_workbook, read_workbook
from rules.homebrew.workbook_process import DATE, UNCALCULATED
from rules.names import name_key, quoted
from rules.text import decode

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 5_000
_HEADER_WITHIN = 50
_MOST_NOTES = 20
_NO_HEADINGS = "No row of headings was found. It needs Name and the others, as in the example file."
_FAILED_FORMULA = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
_LOST_CELLS = {
    DATE: "The spreadsheet turned this into a date or a time. Format the cell as text and type it again.",
    UNCALCULATED: "This formula was saved without its result. Open the file and save it again.",
}
_WHOLE = re.compile(r"\+?([0-9]{1,12}|[1-9][0-9]{0,2}(?:[, '’][0-9]{3})+)(?:[.,]0{1,2})?")
_YES, _NO = {"yes", "y", "true", "1", "x"}, {"no", "n", "false", "0"}

Records = Iterable[tuple[int, list[str]]]


@dataclass(frozen=True)
class Row:
    """`place` is such as "Row 4". `spare` is any text to the right of the header."""

    place: str
    cells: dict[str, str]
    spare: str = ""

    def shape_faults(self) -> dict[str, str]:
        """By column, what shows that this row is no entry, or is not what was typed."""
        if name_key(self.cells["Name"]).rstrip(":") in ("total", "totals", "grandtotal", "subtotal", "sum"):
            return {"Name": "This looks like a row of totals. Delete it."}
        if self.spare:
            crowded = "There are more cells than headings. Put quotation marks around text with commas."
            return {"last column": crowded}
        return {
            column: _LOST_CELLS.get(text) or f"The formula here gives the error {text}"
            for column, text in self.cells.items()
            if text in _LOST_CELLS or _FAILED_FORMULA.fullmatch(text)
        }


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: list[str]
    notes: list[str]
    rows: list[Row]


@dataclass
class Spreadsheet:
    sheets: list[Sheet] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_sheets(data: bytes, headings: Mapping[str, str]) -> Spreadsheet:
    """The sheets whose header has Name and one more. `headings` gives the column that each heading means."""
    check_size(data)
    known = {name_key(heading): column for heading, column in headings.items()}
    found = _from_workbook(data, known) if is_workbook(data) else _from_text(data, known)
    if not found.sheets:
        raise RuleError(" ".join([_NO_HEADINGS, *found.notes[:3]]))
    count = sum(len(sheet.rows) for sheet in found.sheets)
    if count > MOST_ROWS:
        raise RuleError(f"The file has more than {MOST_ROWS:,} rows. Split it in two.")
    if not count:
        raise RuleError("The file has headings, and no rows under them.")
    return found


def check_size(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise RuleError("The file is larger than the limit of 5 MB.")


def unused(title: str) -> str:
    return f"The column {quoted(title)} is not used."


def whole(text: str) -> int:
    """`1,000` is a thousand and `12,0` is twelve. `1.000` could be either, and is refused."""
    match = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text))
    if match is None:
        raise RuleError(f"{quoted(text)} is not a plain whole number, such as 0, 12 or 1000.")
    return int(re.sub(r"\D", "", match[1]))


def flag(text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise RuleError(f"Write yes or no, not {quoted(text)}.")
    return text.casefold() in _YES


def _key(title: str) -> str:
    return name_key(title.strip("#*: "))


def _tidy(cells: list[str]) -> list[str]:
    return [" ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split()) for cell in cells]


def _from_workbook(data: bytes, known: Mapping[str, str]) -> Spreadsheet:
    found, usable = Spreadsheet(), []
    # Twice the limit, since rows of blanks and repeated headings are not counted against it.
    most = 2 * MOST_ROWS
    for name, rows in read_workbook(data, most):
        records = [(number, _tidy(cells)) for number, cells in rows or ()]
        if header := _header(records, known):
            if len(records) == most:
                raise RuleError(
                    f"The sheet {quoted(name)} has more than {MOST_ROWS:,} rows. Split it in two."
                )
            usable.append((name, records, header))
        elif rows != [] and len(found.notes) < _MOST_NOTES:
            why = "has no row of headings" if rows else "is hidden"
            found.notes.append(f"The sheet {quoted(name)} {why}, and is left out.")
    for name, records, header in usable:
        found.sheets.append(_sheet(name if len(usable) > 1 else "", records, *header, known))
    return found


def _from_text(data: bytes, known: Mapping[str, str]) -> Spreadsheet:
    decoded, headers = decode(data), []
    for mark in ",;\t|":
        # Quotation marks are out of place under the wrong delimiter.
        with suppress(RuleError):
            if header := _header(_records(decoded.text, mark), known):
                headers.append((header, mark))
    if not headers:
        return Spreadsheet()
    header, mark = min(headers, key=lambda each: each[0][0])
    found = Spreadsheet([_sheet("", _records(decoded.text, mark), *header, known)])
    if not (decoded.text.isascii() or decoded.encoding.lower().startswith("utf")):
        found.notes.append(
            f"The file does not say which alphabet it is in, and was read as {decoded.encoding}. "
            "If its letters look wrong, save it as .xlsx, .ods or CSV UTF-8."
        )
    return found


def _records(text: str, mark: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    # Strict, so that an open quotation mark cannot swallow the rows below it. Padding would then be refused.
    text = re.sub(rf'" +(?=[{mark}\n])', '"', text)
    try:
        records = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True, strict=True)
        for number, record in enumerate(records, 1):
            yield number, _tidy(record)
    except csv.Error:
        raise RuleError(
            f"Row {number + 1}: a quotation mark is left open, or a cell is far too long."
        ) from None


def _header(records: Records, known: Mapping[str, str]) -> tuple[int, list[str]] | None:
    for number, titles in islice(records, _HEADER_WITHIN):
        columns = {known.get(_key(title)) for title in titles} - {None}
        if "Name" in columns and len(columns) > 1:
            return number, titles
    return None


def _sheet(name: str, records: Records, start: int, titles: list[str], known: Mapping[str, str]) -> Sheet:
    """`name` is empty for a file's only sheet."""
    row = f"Sheet {quoted(name)}, row" if name else "Row"
    columns = [known.get(_key(title), "") for title in titles]
    used = [column for column in columns if column]
    for column in used:
        if used.count(column) > 1:
            raise RuleError(f"{row} {start}: two columns are both {column}. Remove one.")
    filled = (each for each in records if each[0] > start and any(each[1]) and each[1] != titles)
    rows, untitled = [], False
    for number, cells in islice(filled, MOST_ROWS + 1):
        named = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
        rows.append(Row(f"{row} {number}", dict.fromkeys(used, "") | named, "".join(cells[len(titles) :])))
        untitled = untitled or any(cell and not title for title, cell in zip(titles, cells, strict=False))
    ignored = [title for title, column in zip(titles, columns, strict=True) if title and not column]
    notes = [unused(title) for title in ignored[:_MOST_NOTES]]
    return Sheet(name, used, notes + ["Cells under no heading are not used."] * untitled, rows)
