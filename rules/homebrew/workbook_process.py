"""The program that `workbook` runs: a workbook on standard input, and its cells as JSON on output.

It imports nothing of the product's, so that it starts quickly.
"""

import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from datetime import date
from itertools import islice

MOST_MEMORY = 400 * 2**20
MOST_UNPACKED = 60 * 2**20
MOST_CHARACTERS = 5 * 2**20
# What stands in a cell whose text cannot be known, after the fashion of a spreadsheet's own #REF!.
DATE, UNCALCULATED = "#DATE!", "#FORMULA!"

# Calamine gives a failed formula, and one that was saved without its result, as an empty cell.
_MADE_VISIBLE = (
    (rb'(<c [^<>]*)t="e"', rb'\1t="str"'),
    (rb' office:string-value="" calcext:value-type="error"', b""),
    (
        rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>',
        rb'<c \1 t="str"><v>' + UNCALCULATED.encode() + b"</v></c>",
    ),
)

Rows = list[tuple[int, list[str]]]


class Unreadable(Exception):
    """Its argument names the cause for `rules.homebrew.workbook`."""


def _repacked(data: bytes) -> io.BytesIO:
    packed, result = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    names = set(packed.namelist())
    if "META-INF/manifest.xml" in names and b"encryption-data" in packed.read("META-INF/manifest.xml"):
        raise Unreadable("password")
    spreadsheet = "mimetype" in names and b"spreadsheet" in packed.read("mimetype")
    if not spreadsheet and "xl/workbook.xml" not in names:
        raise Unreadable("other")
    parts = [each for each in packed.infolist() if each.filename.endswith((".xml", ".rels", "mimetype"))]
    if sum(each.file_size for each in parts) > MOST_UNPACKED:
        raise Unreadable("large")
    with zipfile.ZipFile(result, "w") as plain:
        for each in parts:
            content = packed.read(each)
            for pattern, shown in _MADE_VISIBLE:
                content = re.sub(pattern, shown, content)
            plain.writestr(each.filename, content)
    result.seek(0)
    return result


def _text(cell: object, dates: bool) -> str:
    if dates and isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float):
        # The 15 digits that a spreadsheet shows, so 0.1 + 0.2 is 0.3 and 24.0 is 24.
        return f"{cell:.15g}"
    return cell if isinstance(cell, str) else DATE


def _sheets(data: bytes, most_rows: int, dates: bool) -> list[tuple[str, Rows | None]]:
    """Each sheet's filled rows with their numbers, or None if it is hidden."""
    # Only once memory is capped, and never in the process that imports this module for its names.
    import python_calamine as calamine  # noqa: PLC0415

    book = calamine.CalamineWorkbook.from_filelike(_repacked(data))
    found: list[tuple[str, Rows | None]] = []
    room = MOST_CHARACTERS
    for about in book.sheets_metadata:
        if about.typ != calamine.SheetTypeEnum.WorkSheet:
            continue
        if about.visible != calamine.SheetVisibleEnum.Visible:
            found.append((about.name, None))
            continue
        sheet, rows = book.get_sheet_by_name(about.name), Rows()
        numbered = enumerate(sheet.iter_rows() if sheet.start else (), 1)
        for number, cells in islice((row for row in numbered if row[1].count("") < len(row[1])), most_rows):
            rows.append((number, texts := [_text(cell, dates) for cell in cells]))
            room -= len(texts) + sum(map(len, texts))
            if room < 0:
                raise Unreadable("large")
        found.append((about.name, rows))
    return found


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        # Refused where a lower cap already holds, and on macOS.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main() -> None:
    _cap_memory()
    answer: object
    try:
        answer = _sheets(sys.stdin.buffer.read(), int(sys.argv[1]), "dates" in sys.argv)
    except Unreadable as error:
        answer = str(error)
    except MemoryError:
        answer = "large"
    except ImportError:
        raise
    except Exception as error:
        # A spoilt zip file raises any of a dozen kinds. Calamine does not tell bad XML from too many cells.
        answer = "sprawling" if type(error).__name__ == "CalamineError" else "damaged"
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
