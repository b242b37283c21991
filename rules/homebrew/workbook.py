"""The cells of an .xlsx or .ods workbook.

Calamine lays a sheet out as one full rectangle and ends the process if it cannot, so a file of 5 kB with a
stray cell could stop the server. It runs in a process of its own, with a cap on memory and time.
"""

import json
import subprocess
import sys

from rules.errors import RuleError
from rules.homebrew import workbook_process
from rules.homebrew.workbook_process import Rows

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_SECONDS = 20
_CAUSES = {
    "password": "This workbook is protected by a password. Save a copy without one.",
    "other": "This kind of file cannot be read. Save the spreadsheet as .xlsx, .ods or CSV.",
    "damaged": "This workbook is damaged or cut short. Open it and save it again.",
    "sprawling": "This workbook has a stray cell far from the rest, or is damaged inside. "
    "Copy the rows that you want into a new one.",
    "large": "This workbook is too large once unpacked, or has a stray cell far from the rest. "
    "Copy the rows that you want into a new one.",
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_workbook(data: bytes, most_rows: int, dates: bool = False) -> list[tuple[str, Rows | None]]:
    """Each sheet's name and its first `most_rows` filled rows, or None for a hidden sheet.

    With `dates`, a date is given as 2026-01-31 and not as `DATE`.
    """
    if data.startswith(_OLE):
        # The container of the old .xls, in which Excel also wraps an .xlsx that has a password.
        raise RuleError(_CAUSES["password" if "EncryptedPackage".encode("utf-16-le") in data else "other"])
    command = [sys.executable, "-P", workbook_process.__file__, str(most_rows), *["dates"] * dates]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise RuleError(_CAUSES["large"]) from None
    if done.returncode == 1 and b"PanicException" not in done.stderr:
        raise RuntimeError(f"The reader of workbooks did not start: {done.stderr[-1000:]!r}")
    answer = "large" if done.returncode else json.loads(done.stdout)
    if isinstance(answer, str):
        raise RuleError(_CAUSES[answer])
    return [(name, rows) for name, rows in answer]
