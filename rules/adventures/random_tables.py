"""Random tables, read as they are pasted from a book, a PDF, a blog or a spreadsheet."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import islice, pairwise

from rules.adventures.limits import LONGEST_TABLE
from rules.adventures.table_dice import USUAL_SIDES, Die, even_die, implied_die
from rules.adventures.table_lines import Line, lines_of
from rules.adventures.table_rows import Entry, Heading, bare_rows, is_numbered_lazily, numbered_rows
from rules.dice import notation
from rules.dice.expression import Result
from rules.dice.rolls import Dice
from rules.errors import RuleError
from rules.names import quoted

MOST_ROWS = 2_000
MOST_LINES = 10_000
_MOST_FAULTS = 5
_USE_BULLETS = ' If the numbers are part of the results, begin each line with "- ".'
_NO_ROWS = "The table has no rows. Write one on each line, as in 1-2 Goblins."


@dataclass(frozen=True, slots=True)
class Row:
    low: int
    high: int
    text: str

    @property
    def span(self) -> str:
        return _span(self.low, self.high)


@dataclass(frozen=True, slots=True)
class RandomTable:
    """`die` is in the dice notation, and every total that it can give is in exactly one row.

    `chances` has one for each row, and `title` is any that stood above them.
    """

    die: str
    rows: tuple[Row, ...]
    chances: tuple[Fraction, ...] = field(default=(), compare=False)
    title: str = field(default="", compare=False)

    def roll(self, dice: Dice) -> tuple[Result, Row]:
        result = notation.roll(self.die, dice)
        return result, next(row for row in self.rows if row.low <= result.total <= row.high)


def read_table(text: str) -> RandomTable:
    if len(text) > LONGEST_TABLE or len(text.splitlines()) > MOST_LINES:
        raise RuleError(f"A table holds up to {LONGEST_TABLE:,} characters, on up to {MOST_LINES:,} lines.")
    found = _remembered(text)
    if isinstance(found, str):
        raise RuleError(found)
    return found


def percent(chance: Fraction) -> str:
    return "under 0.01%" if chance < 0.0001 else f"{float(chance) * 100:.3g}%"


@lru_cache(maxsize=512)
def _remembered(text: str) -> RandomTable | str:
    try:
        return _read(lines_of(text))
    except RuleError as error:
        return str(error)


def _read(lines: Sequence[Line]) -> RandomTable:
    if is_numbered_lazily(lines) or not any(each.numbers for each in lines):
        return _one_face_each(*bare_rows(lines))
    heading, entries = numbered_rows(lines)
    try:
        table = _by_numbers(heading, entries)
    except RuleError as error:
        if _is_meant_as_numbered(lines, heading, entries):
            unsure = all(_is_counted(it.text) and not it.numbers.marked for it in entries)
            raise RuleError(f"{error}{_USE_BULLETS * unsure}") from None
    else:
        if heading.certain or not _are_counts(lines, entries):
            return table
    return _one_face_each(*bare_rows(lines))


def _are_counts(lines: Sequence[Line], entries: Sequence[Entry]) -> bool:
    """Whether the numbers are those of a list such as "1 ogre", "2 wolves", "A troll"."""
    numbers = [each.numbers for each in entries]
    if any(each.marked for each in numbers) or (len(numbers) > 1 and any(it.low < it.high for it in numbers)):
        return False
    if len(entries) == 1:
        return numbers[0].low == numbers[0].high or (len(lines) > 1 and entries[0].text[:1].islower())
    first = next(at for at, each in enumerate(lines) if each.numbers)
    fresh = any(not (each.numbers or each.whole[:1].islower()) for each in lines[first:])
    small = all(each.text[:1].islower() for each in entries)
    return lines[first].bullet or (len(entries) < 4 and small and (fresh or first > 1))


def _is_meant_as_numbered(lines: Sequence[Line], heading: Heading, entries: Sequence[Entry]) -> bool:
    """Then a fault in the numbers is refused, and never read as a list of bare lines."""
    numbers = [each.numbers for each in entries]
    if any(each.marked for each in numbers) and 3 * len(entries) >= len(lines) - 3:
        return True
    counted = all(_is_counted(each.text) for each in entries)
    if counted and all(each.bullet for each in lines if each.numbers):
        return False
    if heading.die and heading.certain and numbers[0].low == heading.die.low < numbers[0].high:
        return len(heading.die.ways) != len(bare_rows(lines)[1]) or len(entries) > 1
    joined = sum(b.low == a.high + 1 for a, b in pairwise(numbers))
    if joined >= 3 and 2 * joined >= len(numbers):
        return True
    if counted and all(each.low == each.high for each in numbers):
        if heading.die and heading.certain:
            if len(heading.die.ways) == len(bare_rows(lines)[1]) and numbers[0].low != heading.die.low:
                return False
        elif not joined and len(numbers) > 2:
            return False
    if _are_counts(lines, entries):
        return False
    rising = all(a.low <= b.low for a, b in pairwise(numbers))
    first = next(at for at, each in enumerate(lines) if each.numbers)
    every = all(each.numbers or each.whole[:1].islower() for each in lines[first:])
    ranged, from_one = any(each.low != each.high for each in numbers), numbers[0].low <= 1
    if all(each.text[:1].islower() for each in entries):
        return rising and (every or ranged) and (from_one or heading.certain or (every and ranged))
    if every:
        return ranged or rising or (from_one and joined > 0)
    return rising and len(numbers) > 1 and (ranged or from_one)


def _is_counted(text: str) -> bool:
    """Whether it reads on from a number, as "goblins" and "GP" do."""
    return text[:1].islower() or (text[:2].isalpha() and text[:2].isupper())


def _one_face_each(heading: Heading, texts: Sequence[str]) -> RandomTable:
    _check_count(len(texts))
    die = heading.die
    if die and len(die.ways) != len(texts):
        if heading.certain:
            raise RuleError(
                f"{die.notation} has {len(die.ways)} results, and the list has {len(texts)}. "
                "Number the rows, or take the die out of the heading."
            )
        die = None
    die = die or even_die(1, len(texts))
    return _table(heading, die, [Row(at, at, text) for at, text in zip(die.ways, texts, strict=True)])


def _by_numbers(heading: Heading, entries: Sequence[Entry]) -> RandomTable:
    _check_count(len(entries))
    entries = _run_together(entries[0]) if len(entries) == 1 else entries
    for entry in entries:
        if entry.numbers.low > entry.numbers.high:
            raise RuleError(f"The row {_named(entry)} runs backwards. Put the lower number first.")
        if not entry.text:
            raise RuleError(f'The row {_named(entry)} has no result. Write one, even if it is "Nothing".')
    entries = sorted(entries, key=lambda each: each.numbers.low)
    low, high = entries[0].numbers.low, max(each.numbers.high for each in entries)
    if die := heading.die:
        if die.low == 1 and (low, high) == (0, die.high - 1) and not entries[0].numbers.or_less:
            die = even_die(low, high)
        if heading.certain or (die.low == low and die.high > high and high not in (2, 3, *USUAL_SIDES)):
            return _table(heading, die, _covering(die, entries))
        with suppress(RuleError):
            return _table(heading, die, _covering(die, entries))
    die = implied_die(low, high, any(it.numbers.or_less or it.numbers.or_more for it in entries))
    return _table(heading, die, _covering(die, entries))


def _run_together(entry: Entry) -> Sequence[Entry]:
    """A whole table may be on one line: "1. Rats, 2. Bats, 3. Cats"."""
    pieces = re.split(r"[,;]? (?=\(?[0-9]{1,3}(?:[-–][0-9]{1,3})?[.):] )", entry.text)
    if not entry.numbers.marked or len(pieces) == 1:
        return [entry]
    return [Entry(entry.numbers, pieces[0]), *numbered_rows(lines_of("\n".join(pieces[1:])))[1]]


def _covering(die: Die, entries: Sequence[Entry]) -> list[Row]:
    totals = list(die.ways)
    rows = [
        Row(
            min(totals[0], it.numbers.low) if it.numbers.or_less else it.numbers.low,
            max(totals[-1], it.numbers.high) if it.numbers.or_more else it.numbers.high,
            it.text,
        )
        for it in entries
    ]
    if faults := list(islice(_faults(die, totals, rows, entries), _MOST_FAULTS + 1)):
        raise RuleError(" ".join(faults[:_MOST_FAULTS] + ["There is more."] * (len(faults) > _MOST_FAULTS)))
    return [Row(max(row.low, totals[0]), min(row.high, totals[-1]), row.text) for row in rows]


def _faults(die: Die, totals: list[int], rows: Sequence[Row], entries: Sequence[Entry]) -> Iterator[str]:
    reached, last = 0, ""
    for row, entry in zip(rows, entries, strict=True):
        start, end, name = bisect_left(totals, row.low), bisect_right(totals, row.high), _named(entry)
        if start == end or row.low < totals[0] or row.high > totals[-1]:
            yield f"The row {name} does not fit {die.notation}, which gives {_span(totals[0], totals[-1])}."
        if start > reached:
            where = f"between {last} and {name}" if last else f"before {name}"
            yield f"There is a gap {where}: no row has {_span(totals[reached], totals[start - 1])}."
        elif start < min(reached, end):
            both = _span(totals[start], totals[min(reached, end) - 1])
            yield f"The rows {last} and {name} overlap: both have {both}."
        if end > reached:
            reached, last = end, name
    if reached < len(totals):
        where = f"after {last}" if last else "at the start"
        yield f"There is a gap {where}: no row has {_span(totals[reached], totals[-1])} on {die.notation}."


def _table(heading: Heading, die: Die, rows: Sequence[Row]) -> RandomTable:
    throws = sum(die.ways.values())
    ways = (sum(die.ways.get(total, 0) for total in range(row.low, row.high + 1)) for row in rows)
    return RandomTable(die.notation, tuple(rows), tuple(Fraction(it, throws) for it in ways), heading.title)


def _check_count(count: int) -> None:
    if not count:
        raise RuleError(_NO_ROWS)
    if count > MOST_ROWS:
        raise RuleError(
            f"A table holds up to {MOST_ROWS:,} rows. Split it, and let one table name the others."
        )


def _named(entry: Entry) -> str:
    return quoted(f"{entry.numbers.typed} {entry.text}".strip())


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"
