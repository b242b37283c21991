"""Rows of named cells, from CSV as spreadsheets save it."""

import codecs
import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from rules.errors import RuleError
from rules.names import name_key, quoted

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 5_000
WESTERN = "cp1252"
# A file does not say which of these it is in, and nearly any bytes are valid in each.
ALPHABETS = {
    WESTERN: "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp949": "Korean",
    "cp950": "Traditional Chinese",
}
# Below this, a few Western accents are as likely as whatever was detected.
_LEAST_CONFIDENCE = 0.05
_HEADER_WITHIN = 50
_ZIP_OR_OLE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WHOLE = re.compile(r"\+?([0-9]{1,12}|[1-9][0-9]{0,2}(?:[, '’][0-9]{3})+)(?:[.,]0{1,2})?")
_YES, _NO = {"yes", "y", "true", "1", "x"}, {"no", "n", "false", "0"}


@dataclass(frozen=True)
class Row:
    """`number` is as a spreadsheet shows it. `spare` is any text to the right of the header."""

    number: int
    cells: dict[str, str]
    spare: str = ""

    def shape_faults(self) -> dict[str, str]:
        """By column, what shows that this row is no entry."""
        if name_key(self.cells["Name"]).rstrip(":") in ("total", "totals", "grandtotal", "subtotal", "sum"):
            return {"Name": "This looks like a row of totals. Delete it."}
        crowded = "There are more cells than headings. Put quotation marks around text with commas."
        return {"last column": crowded} if self.spare else {}


@dataclass(frozen=True)
class Sheet:
    columns: list[str]
    notes: list[str]
    rows: list[Row]


def read_sheet(data: bytes, headings: Mapping[str, str], alphabet: str = "") -> Sheet:
    """`headings` gives the column that each heading means. The header has Name and one more."""
    text = decode(data, alphabet)
    known = {name_key(heading): column for heading, column in headings.items()}
    found = [header for mark in ",;\t|" if (header := _header(text, mark, known))]
    if not found:
        raise RuleError("No row of headings was found. It needs Name and the others, as in the example file.")
    start, mark, titles = min(found, key=lambda header: header[0])
    columns = [known.get(_key(title), "") for title in titles]
    for column in filter(None, columns):
        if columns.count(column) > 1:
            raise RuleError(f"Row {start}: two columns are both {column}. Remove one.")
    rows = list(islice(_rows(text, mark, start, titles, columns), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise RuleError(f"The file has more than {MOST_ROWS:,} rows. Split it in two.")
    if not rows:
        raise RuleError("The file has headings, and no rows under them.")
    ignored = [title for title, column in zip(titles, columns, strict=True) if title and not column]
    notes = [unused(title) for title in ignored[:20]]
    if not _is_unicode(data):
        read_as = ALPHABETS[alphabet or _likely_alphabet(data)]
        notes.append(f"The file was read as {read_as}. If its letters look wrong, choose another alphabet.")
    return Sheet([column for column in columns if column], notes, rows)


def unused(title: str) -> str:
    return f"The column {quoted(title)} is not used."


def _likely_alphabet(data: bytes) -> str:
    # Few files need it, and every start of the server would pay for it.
    import chardet  # noqa: PLC0415

    guess = chardet.detect(data, include_encodings=ALPHABETS)
    found = codecs.lookup(guess["encoding"] or WESTERN).name
    return found if found in ALPHABETS and guess["confidence"] >= _LEAST_CONFIDENCE else WESTERN


def _is_unicode(data: bytes) -> bool:
    try:
        data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return False
    return True


def decode(data: bytes, alphabet: str = "") -> str:
    """Unicode in any of its forms, or else a Windows encoding: the one named, or the likeliest."""
    if len(data) > MOST_BYTES:
        raise RuleError("The file is larger than the limit of 5 MB.")
    if data.startswith(_ZIP_OR_OLE):
        raise RuleError("This is a workbook or an archive. In a spreadsheet, choose Save as, then CSV.")
    encoding = json.detect_encoding(data) if _is_unicode(data) else alphabet or _likely_alphabet(data)
    text = data.decode(encoding, errors="replace")
    if "\0" in text or "\ufffd" in text:
        raise RuleError("This is not text that can be read. Save the file as UTF-8.")
    if not text.strip():
        raise RuleError("The file is empty.")
    return unicodedata.normalize("NFC", re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff").rstrip("\x1a")))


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


def _records(text: str, mark: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    # Strict, so that an open quotation mark cannot swallow the rows below it. Padding would then be refused.
    text = re.sub(rf'" +(?=[{mark}\n])', '"', text)
    try:
        records = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True, strict=True)
        for number, record in enumerate(records, 1):
            yield number, [" ".join(cell.replace("\u200b", "").split()) for cell in record]
    except csv.Error:
        raise RuleError(
            f"Row {number + 1}: a quotation mark is left open, or a cell is far too long."
        ) from None


def _header(text: str, mark: str, known: Mapping[str, str]) -> tuple[int, str, list[str]] | None:
    try:
        for number, titles in islice(_records(text, mark), _HEADER_WITHIN):
            columns = {known.get(_key(title)) for title in titles} - {None}
            if "Name" in columns and len(columns) > 1:
                return number, mark, titles
    except RuleError:
        # Quotation marks are out of place under the wrong delimiter.
        return None
    return None


def _rows(text: str, mark: str, start: int, titles: list[str], columns: list[str]) -> Iterator[Row]:
    for number, cells in _records(text, mark):
        if number > start and any(cells) and cells != titles:
            named = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
            yield Row(number, dict.fromkeys(filter(None, columns), "") | named, "".join(cells[len(titles) :]))
