"""A random table's text as lines, each with the numbers that it begins with. Columns are joined here."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from rules.adventures.table_dice import DIE
from rules.adventures.table_numbers import DASHED, Numbers, numbers_before, numbers_in
from rules.errors import RuleError
from rules.names import quoted

_BULLET = re.compile(r"[-*+–—] |[•◦▪‣●·\uf0b7] ?")
_RULE = re.compile(r"[-=_*+|:,;\s\"]*|(?:```|~~~)\w*|sep=.")
_BAR_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+")
_UNSEEN = dict.fromkeys((0xAD, 0x200B, 0x2060, 0xFEFF, *range(9), *range(14, 32)))
_KEPT_WHOLE = r"\{[^{}\n\t]{0,1000}\}|\[\[[^\[\]\n\t]{0,700}\]\]|\\\|"
_FAILED = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|FORMULA!)")
_UPPER_BOUND = ("to", "high", "max", "maximum", "end")
_ROLLED = re.compile(
    rf"(?:roll|die|dice|range|no\.?|number|#|from|low|min|{DIE.pattern}|[ ()*])+", re.IGNORECASE
)
_DIE_THEN_ROWS = re.compile(rf"\A\s*({DIE.pattern}):? (?=\(?0?1(?:[-–][0-9]{{1,3}})?[.):] )", re.IGNORECASE)
MOST_COLUMNS = 100
Cells = list[str]


@dataclass(frozen=True, slots=True)
class Line:
    """`text` is what follows the `numbers`, and `whole` is both. A `heading` is never a row."""

    whole: str
    text: str = ""
    numbers: Numbers | None = None
    bullet: bool = False
    heading: bool = False
    after_blank: bool = False


def lines_of(text: str) -> list[Line]:
    text = "\n".join(text.translate(_UNSEEN).splitlines())
    text = _DIE_THEN_ROWS.sub(r"\1\n", re.sub(r"(?m)^>(?: |$)", "", text))
    for mark in "|\t;,":
        if mark in text and (lines := _in_columns(text, mark)):
            return lines
    return _plain(text.split("\n"))


def _plain(typed: list[str]) -> list[Line]:
    filled = [each for each in typed if each.strip()]
    # A spreadsheet pads every line alike.
    padded = len(filled) > 1 and all(each.endswith((",", ";")) for each in filled)
    dashed = any(DASHED.match(each.lstrip("-*• ")) for each in filled)
    lines, blank = [], False
    for each in typed:
        words = " ".join((each.strip(",;") if padded else each).split())
        if _RULE.fullmatch(words):
            blank = True
            continue
        if re.fullmatch(r'"(?:[^"]|"")*+"', words):
            words = words[1:-1].replace('""', '"').strip()
        lines.append(replace(_line(words, dashed), after_blank=blank))
        blank = False
    return lines


def _line(words: str, dashed: bool = False) -> Line:
    if re.match(r"#{1,6} ", words):
        return Line(words, heading=True)
    bullet = _BULLET.match(words)
    words = words[bullet.end() :] if bullet else words
    numbers, rest = numbers_before(words, dashed)
    return Line(words, rest, numbers, bool(bullet))


def _in_columns(text: str, mark: str) -> list[Line]:
    """Nothing, unless `mark` parts a column of numbers from the rest or this is a Markdown table."""
    records = _records(text, mark)
    ruled = next((at for at, it in enumerate(records) if _BAR_RULE.fullmatch("|".join([*it, ""]))), 0)
    if mark == "|" and ruled:
        end = next((at for at in range(ruled, len(records)) if _ends_table(records, at)), None)
        above, records = records[:ruled], [it for it in records[ruled:end] if _filled(it)]
        # A converter makes a heading of the first row where a table has none.
        if _number_column(above[-1:]) is not None:
            records.insert(0, above.pop())
        column = _number_column(records)
        return _numbered([*above, *records], column, mark) if column is not None else _bare(above, records)
    records = [each if _filled(each) else [] for each in records]
    column = _number_column(records)
    if column is None:
        barred = mark == "|" and all(each[0] == "" and len(each) > 2 for each in records if each)
        return _bare([], records) if barred else []
    rows = [each for each in records if _numbers_at(each, column)]
    others = sum(bool(numbers_before(each[0].strip())[0]) for each in records if len(each) == 1)
    below = sum(map(bool, records[records.index(rows[0]) :]))
    if mark in ",;" and (2 * len(rows) <= below or _are_lists_of_faces(rows, column)):
        return []
    return _numbered(records, column, mark) if len(rows) > others else []


def _ends_table(records: list[Cells], at: int) -> bool:
    """Prose may follow a Markdown table. A blank line or a wrapped one in the middle does not end it."""
    return len(records[at]) == 1 and all(len(records[it]) == 1 for it in range(at, min(at + 4, len(records))))


def _filled(cells: Cells) -> bool:
    return not _RULE.fullmatch("".join(cells).strip())


def _are_lists_of_faces(rows: list[Cells], column: int) -> bool:
    """As in "1,2 Goblins", "3,4 Wolves"."""
    found = [numbers_before(",".join(each[column:]))[0] for each in rows]
    spans = [each for each in found if each and each.high > each.low]
    return len(spans) == len(rows) and all(a.high < b.low for a, b in pairwise(spans)) and len(rows[0]) == 2


def _records(text: str, mark: str) -> list[Cells]:
    """A cue or a link is never split. Only a spreadsheet's cells may be in quotation marks."""
    enclosed = "(?P<quoted>(?!))" if mark == "|" else rf' *+"(?P<quoted>(?:[^"]|"")*+)" *(?=[{mark}\n])'
    cell = re.compile(rf"(?:{enclosed}|(?P<plain>(?:{_KEPT_WHOLE}|[^{mark}\n])*+))(?P<end>[{mark}\n])")
    records: list[Cells] = [[]]
    for found in cell.finditer(f"{text}\n"):
        records[-1].append(found["plain"] if found["quoted"] is None else found["quoted"].replace('""', '"'))
        if found["end"] == "\n":
            records.append([])
    if mark == "|":
        return [[each.replace("\\|", "|") for each in cells] for cells in records[:-1]]
    return records[:-1]


def _numbers_at(cells: Cells, column: int) -> Numbers | None:
    return numbers_in(" ".join(cells[column].split())) if len(cells) > max(column, 1) else None


def _number_column(records: list[Cells]) -> int | None:
    """The first column that is not empty, unless only the heading of another names the roll."""
    wide = [cells for cells in records if len(cells) > 1]
    firsts = Counter(next((at for at, it in enumerate(cells) if it.strip()), 0) for cells in wide)
    titles = next((cells for cells in wide if sum(map(bool, cells)) > 1), [])[:MOST_COLUMNS]
    named = [at for at, it in enumerate(titles) if len(it) < 40 and _ROLLED.fullmatch(it.strip())]
    for column in (*named[:1], *sorted(at for at, count in firsts.items() if 4 * count >= len(wide))[:1]):
        if 2 * sum(bool(_numbers_at(cells, column)) for cells in wide) >= max(len(wide) - 3, 1):
            return column
    return None


def _numbered(records: list[Cells], column: int, mark: str) -> list[Line]:
    start = next(at for at, cells in enumerate(records) if _numbers_at(cells, column))
    above = [cells for cells in records[:start] if _filled(cells)]
    titles = _tidy(above[-1]) if above and sum(map(bool, _tidy(above[-1]))) > 1 else []
    _check_width(titles)
    records = [cells for cells in records[start:] if not titles or _tidy(cells) != titles]
    # A long table is printed in halves, side by side.
    if len(titles) > column + 2 and titles[column] and titles[column] in titles[column + 2 :]:
        step = titles.index(titles[column], column + 2) - column
        halves = range(column, len(titles), step)
        records = [it[at : at + step] for at in halves for it in records if _filled(it[at : at + step])]
        titles, column = titles[column : column + step], 0
    rows = [cells for cells in records if _numbers_at(cells, column)]
    if _has_two_bounds(rows, titles, column):
        records, titles = (
            [_bounds_joined(it, column) for it in records],
            titles[:column] + titles[column + 1 :],
        )
    elif mark in ",;":
        # Past the last column, a comma belongs to the text.
        last = max((len(titles) or min(map(len, rows), default=0)) - 1, column + 1)
        records = [[*cells[:last], mark.join(cells[last:]).rstrip(mark)] for cells in records]
    lines = [Line(" ".join(_tidy(cells)).strip(), heading=True) for cells in above]
    for before, cells in pairwise([["start"], *records]):
        if _filled(cells):
            lines.append(replace(_row(cells, titles, column), after_blank=not _filled(before)))
    return lines


def _row(cells: Cells, titles: Cells, column: int) -> Line:
    cells = _tidy(cells)
    if failed := next(filter(_FAILED.fullmatch, cells), None):
        raise RuleError(f"A formula gives {failed} in place of its result. Mend it and save the file again.")
    numbers = _numbers_at(cells, column)
    if numbers is None:
        words = _joined(cells, [])
        if re.fullmatch(r"\S+", "".join(cells[column : column + 1])) and any(cells[column + 1 :]):
            raise RuleError(f"The row {quoted(words)} has no number or range where the others have theirs.")
        return _line(words) if cells[column:] and cells[column] else Line(words, words)
    text = _joined(cells[:column] + cells[column + 1 :], titles[:column] + titles[column + 1 :])
    return Line(f"{numbers.typed} {text}", text, numbers)


def _has_two_bounds(rows: list[Cells], titles: Cells, column: int) -> bool:
    if titles[column + 1 :] and titles[column + 1].casefold() in _UPPER_BOUND:
        return True
    pairs = [(_numbers_at(it, column), _numbers_at(it, column + 1)) for it in rows if it[column + 2 :]]
    spans = [(low.low, high.high) for low, high in pairs if low and high]
    return len(spans) == len(rows) > 1 and all(a[1] + 1 == b[0] for a, b in pairwise(spans))


def _bounds_joined(cells: Cells, column: int) -> Cells:
    bounds = "-".join(filter(None, _tidy(cells[column : column + 2])))
    return [*cells[:column], bounds, *cells[column + 2 :]]


def _bare(above: list[Cells], records: list[Cells]) -> list[Line]:
    titles = _tidy(above[-1]) if above else []
    _check_width(titles)
    rows = (_joined(_tidy(cells), titles) for cells in records if cells)
    headings = [Line(" ".join(_tidy(cells)).strip(), heading=True) for cells in above if _filled(cells)]
    return headings + [replace(_line(each), bullet=True) for each in rows]


def _joined(cells: Cells, titles: Cells) -> str:
    """Each column after the first is named by its heading."""
    filled = [(cell, title.strip("*: ")) for cell, title in zip_longest(cells, titles, fillvalue="") if cell]
    return ", ".join(f"{title}: {it}" if at and title else it for at, (it, title) in enumerate(filled))


def _check_width(titles: Cells) -> None:
    if len(titles) > MOST_COLUMNS:
        raise RuleError(f"A table holds up to {MOST_COLUMNS} columns.")


def _tidy(cells: Cells) -> Cells:
    return [" ".join(re.sub(r"<br ?/?>", " ", cell).split()) for cell in cells]
