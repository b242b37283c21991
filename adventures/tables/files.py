"""The random tables in a file: text, Markdown, CSV, a workbook or an adventure. It needs no database."""

import csv
import io
import re
from pathlib import PurePath
from typing import IO

from adventures.files.reading import read_file
from rules.adventures.limits import MOST_TABLES
from rules.adventures.random_tables import MOST_LINES
from rules.adventures.values import TableText
from rules.errors import RuleError
from rules.homebrew.spreadsheet import MOST_BYTES, check_size
from rules.homebrew.workbook import is_workbook, read_workbook
from rules.homebrew.workbook_process import Rows
from rules.names import MAX_NAME
from rules.text import decode

_NONE_IN_ADVENTURE = (
    'This adventure has no random tables. Each begins with a line such as "## Table: Wanderers".'
)
_TABLE_HEADING = re.compile(r"^ {0,3}##[^\S\n]+table ?: ?\S", re.IGNORECASE | re.MULTILINE)
_PLACE = re.compile(r"^ {0,3}##[^\S\n]+\S", re.MULTILINE)
_PLAYED = re.compile(r"^ {0,3}(?:>|[-*+] \[\[)", re.MULTILINE)
_JSON = re.compile(r'\s*\{\s*"')
_FOREIGN = re.compile(rb"%PDF-|\{\\rtf|(?i:<\?xml|<!doctype|<html)")
_OFFICE = re.compile(rb"\[Content_Types\]\.xml|xl/work|mimetypeapplication/vnd\.oasis|META-INF/manifest\.xml")
_SECTION = re.compile(r"^#{1,6} ([^\n]{1,80})$", re.MULTILINE)
_STARTS_AFRESH = re.compile(r"^(?:[| *]{0,4}0?1\b|[-| :]{0,9}-\|)", re.MULTILINE)


def tables_in(source: IO[bytes], file_name: str) -> list[TableText]:
    """At least one, as text for `read_table`. One that has no name of its own takes the file's."""
    name = " ".join(re.sub(r"[_\W]", " ", PurePath(file_name).stem).split())[:MAX_NAME]
    name = name[:1].upper() + name[1:]
    data = source.read(MOST_BYTES + 1)
    if _is_adventures_zip(data):
        return _in_adventure(source, file_name)
    check_size(data)
    if is_workbook(data):
        return _in_workbook(data, name)
    if _FOREIGN.match(data):
        raise RuleError("A table cannot be read from this kind of file. Open it, and copy the table's text.")
    text = decode(data).text
    if _JSON.match(text):
        raise RuleError("This is JSON, which has no random tables. Give text, CSV, a workbook or Markdown.")
    if _TABLE_HEADING.search(text):
        # A file of tables alone has no place, and the reader of adventures wants one.
        return _in_adventure(io.BytesIO(f"{text}\n\n## The end of the file\n".encode()), file_name)
    if len(_PLACE.findall(text)) > 1 and _PLAYED.search(text):
        return _in_adventure(io.BytesIO(data), file_name)
    return _in_sections(text) or [TableText(name, text)]


def _is_adventures_zip(data: bytes) -> bool:
    """An office document is a zip too. The names of its parts are not packed, even in one cut short."""
    return data.startswith(b"PK\3\4") and not _OFFICE.search(data)


def _in_adventure(source: IO[bytes], file_name: str) -> list[TableText]:
    read = read_file(source, file_name)
    shared = [TableText(each.name, each.text) for each in read.companion.tables]
    if not (read.adventure.tables or shared):
        raise RuleError(_NONE_IN_ADVENTURE)
    return [*read.adventure.tables, *shared]


def _in_sections(text: str) -> list[TableText]:
    """A page of notes may hold several tables, each under a heading and each counting afresh."""
    parts = _SECTION.split(text, MOST_TABLES)
    found = [
        TableText(name.strip("#* \t"), body) for name, body in zip(parts[1::2], parts[2::2], strict=True)
    ]
    found = [each for each in found if _STARTS_AFRESH.search(each.text)]
    return found if len(found) > 1 else []


def _in_workbook(data: bytes, name: str) -> list[TableText]:
    sheets = [(title, rows) for title, rows in read_workbook(data, MOST_LINES + 1, dates=True) if rows]
    if not sheets:
        raise RuleError("The workbook is empty, or its sheets are hidden.")
    return [
        TableText(name if len(sheets) == 1 and re.fullmatch(r"\w+ ?1", title) else title, _with_tabs(rows))
        for title, rows in sheets
    ]


def _with_tabs(rows: Rows) -> str:
    """As a spreadsheet puts them on the clipboard."""
    filled = [any(cell.strip() for cell in column) for column in zip(*(it for _, it in rows), strict=True)]
    text, last = io.StringIO(), rows[0][0]
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for number, cells in rows:
        text.write("\n" * (number > last + 1))
        writer.writerow(" ".join(cell.split()) for cell, used in zip(cells, filled, strict=True) if used)
        last = number
    return text.getvalue()
