"""The numbers that begin a row of a random table, however they were written."""

import re
from dataclasses import dataclass

from rules.typography import narrow

_N = r"[0-9]{1,5}"
# What a dash becomes when a file is read in another encoding than its own.
_GARBLED = r"(?<=[0-9])(?:[À-ÖØ-öø-ÿ\x96\x97\ufffd?]|â€[“”])(?=[0-9])"
_DASH = rf"(?:--?|[‐‑‒–—−~]|\.\.\.?|…|to\b|{_GARBLED})"
_UP = r"\+|(?:or|and) (?:more|higher|above|over|greater|up)\b"
_DOWN = r"(?:or|and) (?:less|lower|below|under|fewer)\b"
_ONE = (
    rf"(?:≤|<=|up to) ?(?P<most>{_N})|(?:≥|>=) ?(?P<least>{_N})"
    rf"|(?P<low>{_N})(?: ?(?P<up>{_UP})| (?P<down>{_DOWN})|%s)?"
)
_RANGE = rf" ?{_DASH} ?(?P<high>{_N})|(?P<listed>(?:(?:, ?|/| or | & | and ){_N}){{1,9}})"
# Where a dash parts the number from the text, "1 - 2 goblins" is row 1.
_TIGHT_RANGE = rf"(?:{_DASH}| {_DASH} (?={_N} [-–—] ))(?P<high>{_N})"
_LEAD = r"[*_(\[#]{0,3}(?:%s)%%?[*_]{0,2}(?:(?P<mark> ?(?:\.\)|[:)\]=]|\.(?![0-9])|[-–—](?= |[^\W\d]{2})))%s"
_END = r"(?:[*_]{1,2}(?= ))? ?| |$)"
_LINE, _DASHED_LINE = (re.compile(_LEAD % (_ONE % it, _END), re.IGNORECASE) for it in (_RANGE, _TIGHT_RANGE))
DASHED = re.compile(rf"{_N} [-–—] [^\W\d]")

_MONTHS = "jan feb mar|mär|mrz apr|avr may|mai jun jul aug sep oct|okt nov dec|dez"
_MONTH = {name: number for number, names in enumerate(_MONTHS.split(), 1) for name in names.split("|")}
_NAMED_DATE = re.compile(r"(?:([0-9]{1,2})[-. /]{1,2})?([^\W\d]{3})[^\W\d]{0,6}\.?(?:[- /]([0-9]{1,4}))?")
_DATE = re.compile(r"([0-9]{1,4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,4})(?:[ T]0?0:00(?::00)?)?")


@dataclass(frozen=True, slots=True)
class Numbers:
    """`typed` is as it was written. `marked` is whether punctuation or a cell sets it off from the text."""

    typed: str
    low: int
    high: int
    marked: bool = False
    or_less: bool = False
    or_more: bool = False


def numbers_before(line: str, dashed: bool = False) -> tuple[Numbers | None, str]:
    """Those that the line begins with, and the rest of it."""
    found = (_DASHED_LINE if dashed else _LINE).match(line if line.isascii() else narrow(line))
    if found is None:
        return None, line
    parts = found.groupdict()
    low = int(parts["low"] or parts["most"] or parts["least"])
    listed = [int(each) for each in re.findall(_N, parts.get("listed") or "")]
    if listed != list(range(low + 1, low + 1 + len(listed))):
        return None, line
    high = int(parts["high"]) if parts["high"] else low + len(listed)
    typed = found[0].strip(" *_()[]#.:=-–—")
    ends = bool(parts["down"] or parts["most"]), bool(parts["up"] or parts["least"])
    return Numbers(typed, low, high, bool(parts["mark"]), *ends), line[found.end() :]


def numbers_in(cell: str) -> Numbers | None:
    """For a cell that holds nothing else."""
    cell = re.sub(r"^(?:'|=\"(?=.*\"$))|\"$|(?<=[0-9])[.,]0{1,2}$", "", cell) if len(cell) < 40 else ""
    if re.fullmatch(r"[0-9](?:[.,][0-9]+)?[Ee]\+0?[0-4]", cell):
        cell = f"{float(cell.replace(',', '.')):g}"
    if pair := _typed_as_date(cell):
        return Numbers(cell, min(pair), max(pair), marked=True)
    numbers, rest = numbers_before(cell)
    if numbers is None or rest:
        return None
    return Numbers(numbers.typed, numbers.low, numbers.high, True, numbers.or_less, numbers.or_more)


def _typed_as_date(cell: str) -> tuple[int, int] | None:
    """A spreadsheet takes 1-2 for a day and a month, and 11-50 for a month and a year.

    A range rises, so it does not matter which of the two it took for the month.
    """
    if named := _NAMED_DATE.fullmatch(cell):
        month, other = _MONTH.get(named[2].lower()), named[1] or named[3]
        return (month, int(other) % 100 or 100) if month and other else None
    if date := _DATE.fullmatch(cell):
        first, second, third = map(int, date.groups())
        year, pair = (first, (second, third)) if first > 31 else (third, (first, second))
        if len(date[1]) < 4 and len(date[3]) < 4 and (second, third) == (first + 1, first + 2):
            return None
        no_day = min(pair) == 1 and (max(pair) == 1 or 1900 < year <= 2000 or 50 <= year < 100)
        return (max(pair), year % 100 or 100) if no_day else pair
    return None
