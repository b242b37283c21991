"""Which lines of a random table are its heading, which begin a row, and which carry a row on."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rules.adventures.table_dice import DIE, USUAL_SIDES, Die, read_die
from rules.adventures.table_lines import Line
from rules.adventures.table_numbers import Numbers, numbers_before

_COLUMN = r"(?:results?|roll|die|dice|encounters?|effects?|events?|outcomes?|descriptions?|table|entry|name)"
_HEADER = re.compile(
    rf"[*_(\s]*(?:(?:roll(?: a| on)?|die|dice)[:( ]+)?{DIE.pattern}(?:[*_):.,;\s]|{_COLUMN}\b)*|results?:?",
    re.IGNORECASE,
)
_TITLE = re.compile(rf".*(?::|[(\[](?:roll )?{DIE.pattern}[)\]])[*_]*", re.IGNORECASE)
_UNFINISHED = re.compile(
    r"(?:[,(&]|\b(?:a|an|the|of|with|and|or|by|for|to|in|on|at|from|than|about|worth|are|is|has|have|"
    r"takes?|holds?|holding|contains?|containing|carrying|plus|within|after|every|loses?|deals?))$"
)
_RESULT = re.compile(r"^(?:[0-9]|an? |no )|[{\[]|[.!]$", re.IGNORECASE)
_TOPIC = re.compile(
    r"\b(?:wander\w+|random|tables?|encounters?|monsters|events|rumou?rs|treasures?|loot|finds|names|weather|"
    r"traps|hazards|omens|reactions?|results|effects|complications|mishaps|contents|features|dressing|"
    r"trinkets|items|things|sounds|noises|smells|hooks|quirks|npcs|what|who)\b|\?$",
    re.IGNORECASE,
)
# No page is so narrow that it wraps a shorter line.
_FULL_LINE = 20


@dataclass(frozen=True, slots=True)
class Entry:
    numbers: Numbers
    text: str


@dataclass(frozen=True, slots=True)
class Heading:
    """A die that is not `certain` was only mentioned, and counts if it fits the rows."""

    title: str = ""
    die: Die | None = None
    certain: bool = False


def numbered_rows(lines: Sequence[Line]) -> tuple[Heading, list[Entry]]:
    start = _first_row(lines)
    heading, above = (
        heading_of(lines[:start]),
        {each.whole for each in lines[:start] if DIE.match(each.whole)},
    )
    body = [each for each in lines[start:] if not each.heading and each.whole not in above]
    starts = _row_starts(body, heading.die if heading.certain else None)
    spaced = all(each.after_blank for each in body[1:])
    entries = []
    for at, end in pairwise([*starts, len(body)]):
        if end == len(body) and not spaced:
            # A paragraph below the table is no part of its last row.
            first = at + 1 + (not body[at].text)
            end = next((it for it in range(first, end) if body[it].after_blank), end)
        if numbers := body[at].numbers:
            entries.append(
                Entry(numbers, _unwrapped([body[at].text, *(it.whole for it in body[at + 1 : end])]))
            )
    return heading, _with_zero_as_highest(_side_by_side(entries))


def bare_rows(lines: Sequence[Line]) -> tuple[Heading, list[str]]:
    start = _first_bare_row(lines)
    rows: list[list[str]] = []
    bullets = start < len(lines) and lines[start].bullet
    lazy = is_numbered_lazily(lines)
    for line in (each for each in lines[start:] if not each.heading):
        if lazy and line.numbers:
            rows.append([line.text])
        elif line.bullet or not (rows and (bullets or lazy)):
            rows.append([line.whole])
        elif not line.after_blank:
            rows[-1].append(line.whole)
    return heading_of(lines[:start]), [_unwrapped(each) for each in rows]


def is_numbered_lazily(lines: Sequence[Line]) -> bool:
    """Markdown lets every item of a list begin with "1."."""
    numbered = [each.whole for each in lines if each.numbers]
    return len(numbered) > 2 and all(each.startswith("1. ") for each in numbered)


def heading_of(above: Sequence[Line]) -> Heading:
    words = [each.whole.strip("#*_: ") for each in above]
    titles = (DIE.sub("", it).strip(" ()[]:") for it in words[:1] if not _HEADER.fullmatch(it))
    title = next(titles, "") if words and not DIE.match(words[0]) else ""
    for line in reversed(words):
        if die := DIE.search(line):
            certain = not die.start() or len(line.split()) <= 4 or line.endswith((f"{die[0]})", f"{die[0]}]"))
            return Heading(title, read_die(die[0]), certain)
    return Heading(title)


def _first_row(lines: Sequence[Line]) -> int:
    """A title may begin with a number too, as in "20 things in a pocket"."""
    found = [(at, line.numbers) for at, line in enumerate(lines) if line.numbers]
    if len(found) > 2 and found[0][1].low == found[0][1].high > 1:
        rest = [numbers for _, numbers in found[1:]]
        headed = any(_HEADER.fullmatch(each.whole) for each in lines[found[0][0] : found[1][0]])
        afresh = rest[0].low == 1 and (rest[0].marked or rest[1].low == rest[0].high + 1)
        if (headed and rest[0].low <= found[0][1].low) or (afresh and not found[0][1].marked):
            return found[1][0]
    return found[0][0] if found else len(lines)


def _first_bare_row(lines: Sequence[Line]) -> int:
    bullets = [at for at, each in enumerate(lines) if each.bullet]
    if bullets and len(bullets) >= bullets[0]:
        return bullets[0]
    if is_numbered_lazily(lines):
        return next(at for at, each in enumerate(lines) if each.numbers)
    headers = [
        at for at, it in enumerate(lines[:4]) if _HEADER.fullmatch(it.whole) or _counts_rest(lines, at)
    ]
    if sum(bool(DIE.fullmatch(each.whole)) for each in lines) > 1:
        headers = []
    start = headers[-1] + 1 if headers else 0
    while start < len(lines) and (lines[start].heading or (not headers and lines[start].whole.endswith(":"))):
        start += 1
    apart = len(lines) > 2 and lines[1].after_blank and not any(each.after_blank for each in lines[2:])
    return start or int(apart or _is_title(lines))


def _is_title(lines: Sequence[Line]) -> bool:
    """Whether the first is unlike the rest. A count alone would take a row from every list of five."""
    if len(lines) < 3 or _RESULT.search(lines[0].whole):
        return False
    first, *rest = (each.whole for each in lines)

    def alone(has: Callable[[str], object]) -> bool:
        return bool(has(first)) and not any(map(has, rest))

    if alone(str.isupper) or alone(lambda it: it.startswith("**") and it.endswith("**")):
        return True
    named = _TOPIC.search(first) or alone(lambda it: " " in it and it.istitle() and it.startswith("The "))
    return bool(named) and len(rest) in USUAL_SIDES and len(lines) not in USUAL_SIDES


def _counts_rest(lines: Sequence[Line], at: int) -> bool:
    """Whether it is a title such as "d6 Rumours", and not a row such as "2d6 wolves"."""
    words = lines[at].whole.strip("*_")
    die = DIE.search(words) if at < 2 and len(words) < 200 else None
    if die is None or not re.fullmatch(r"(?i)[1-4]?d(?:[2-9]|[1-9][0-9]|100|%)", die[0]):
        return False
    others = any(DIE.search(each.whole) for each in lines[at + 1 :])
    leads = not die.start() and (die[0][0] in "dD" or words[die.end() :].strip().istitle())
    titled = _TITLE.fullmatch(words) or (leads and not others)
    plainly = die[0][0] in "dD" and words[die.end() :].strip()[:1].isupper()
    return bool(titled) and (plainly or len(read_die(die[0]).ways) == len(lines) - at - 1)


def _row_starts(body: Sequence[Line], die: Die | None) -> list[int]:
    """A line that may be the rest of the one above begins a row only if the table needs its number."""
    found = [(at, line.numbers) for at, line in enumerate(body) if line.numbers]
    doubtful = _doubtful(body, found)
    next_sure: list[Numbers | None] = [None]
    for at, numbers in reversed(found[1:]):
        next_sure.append(next_sure[-1] if at in doubtful else numbers)
    starts, last, top = [], 0, die.high if die else 0
    for (at, numbers), following in zip(found, reversed(next_sure), strict=False):
        if at in doubtful:
            complete = last >= top if die else last in (*USUAL_SIDES, 66) and at == found[-1][0]
            # The numbers are faulty either way, and the refusal should name the rows as they were typed.
            if following:
                closes = numbers.high + 1 == following.low and not _follows(following, last)
            else:
                closes = numbers.high == top > 0
            needed = _follows(numbers, last) or closes
            if not needed or (numbers.high >= following.low > 0 if following else complete):
                continue
        starts.append(at)
        last = numbers.high
    return starts


def _follows(numbers: Numbers, last: int) -> bool:
    return numbers.low == last + 1 or (last % 10 == 6 and numbers.low == last + 5)


def _doubtful(body: Sequence[Line], found: Sequence[tuple[int, Numbers]]) -> set[int]:
    marked = found[0][1].marked and 2 * sum(it.marked for _, it in found) >= len(found) if found else False
    capitals = 2 * sum(not body[at].text[:1].islower() for at, _ in found) >= len(found)
    doubtful = set()
    for index, (at, numbers) in enumerate(found[1:], 1):
        before, above, text = found[index - 1][1], body[at - 1].whole, body[at].text
        if (numbers.marked and text) or body[at].bullet:
            continue
        single, full = numbers.low == numbers.high, len(above) >= _FULL_LINE
        between = any(it.low == before.high + 1 for _, it in found[index + 1 : index + 2])
        stray = not before.low <= numbers.low <= before.high + 1 and not above.endswith((".", "!", "?"))
        if (
            _UNFINISHED.search(above[-12:])
            or (body[at - 1].numbers and not body[at - 1].text)
            or (marked and (single or text[:1].islower()) and (full or between or text[:1].islower()))
            or (capitals and text[:1].islower() and (full or (single and between)))
            or (single and stray and between + full + (numbers.low > 2 * before.high + 6) > 1)
        ):
            doubtful.add(at)
    return doubtful


def _side_by_side(entries: list[Entry]) -> list[Entry]:
    """A page may print a table in two halves, and a PDF then gives "1 Rats 4 Bats" as one line."""
    left: list[Entry] = []
    right: list[Entry] = []
    for entry in entries if len(entries) > 2 else ():
        wanted = (right or entries)[-1].numbers.high + 1
        starts = (it.end() for it in re.finditer(rf" (?=0?{wanted}\b)", entry.text[:200]))
        splits = ((at, *numbers_before(entry.text[at:])) for at in starts)
        found = next(((at, it, rest) for at, it, rest in splits if it and rest[:1].isupper()), None)
        if found is None:
            return entries
        left.append(Entry(entry.numbers, entry.text[: found[0]].strip()))
        right.append(Entry(*found[1:]))
    return left + right or entries


def _unwrapped(pieces: Sequence[str]) -> str:
    """A hyphen at the end of a line stays, since only a dictionary could tell whether it belongs."""
    return re.sub(r"(?<=[^\W\d]-)\n(?=[a-z])", "", "\n".join(filter(None, pieces))).replace("\n", " ")


def _with_zero_as_highest(entries: list[Entry]) -> list[Entry]:
    """Dice show 0 for ten and 00 for a hundred, unless the table counts from 0."""
    highest = max((max(it.numbers.low, it.numbers.high) for it in entries), default=0)
    top, fixed = 10 ** len(str(highest)), []
    for at, entry in enumerate(entries):
        numbers = entry.numbers
        if numbers.high == 0 and (at or numbers.low):
            high = max(top, 100) if numbers.typed.endswith("00") else top
            numbers = replace(numbers, low=numbers.low or high, high=high)
        fixed.append(Entry(numbers, entry.text))
    return fixed
