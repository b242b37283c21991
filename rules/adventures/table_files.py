"""The random tables in a file: text, Markdown, CSV, a workbook or an adventure."""

import csv
import io
import re
from pathlib import PurePath

from rules.adventures.markdown_file import read_markdown
from rules.adventures.random_tables import MOST_LINES
from rules.adventures.values import TableText
from rules.errors import RuleError
from rules.homebrew.spreadsheet import check_size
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
_FOREIGN = re.compile(r"\s*(?:%PDF-|\{\\rtf|<\?xml|<!doctype|<html)", re.IGNORECASE)


def tables_in(data: bytes, file_name: str) -> list[TableText]:
    """At least one, as text for `read_table`. One that has no name of its own takes the file's."""
    name = " ".join(re.sub(r"[_\W]", " ", PurePath(file_name).stem).split())[:MAX_NAME]
    name = name[:1].upper() + name[1:]
    check_size(data)
    found = _in_workbook(data, name) if is_workbook(data) else _in_text(decode(data).text, name)
    if not found:
        raise RuleError(_NONE_IN_ADVENTURE)
    return found


def _in_text(text: str, name: str) -> list[TableText]:
    if _FOREIGN.match(text):
        raise RuleError("A table cannot be read from this kind of file. Open it, and copy the table's text.")
    if _JSON.match(text):
        raise RuleError("This is JSON, which holds no random tables. Give text, CSV or a workbook.")
    if _TABLE_HEADING.search(text):
        # A file of tables alone has no place, and the reader of adventures wants one.
        return list(read_markdown(f"## Start\n\n{text}").tables)
    if len(_PLACE.findall(text)) > 1 and _PLAYED.search(text):
        return []
    return [TableText(name, text)]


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
