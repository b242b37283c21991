"""Many lines that say the same of a crowd, as one. Give it only lines that the reader may see."""

import re
from collections import Counter
from collections.abc import Sequence

from campaign.log.lines import Line

# Fewer of one kind of monster are told one by one.
CROWD = 3
MOST_ALIKE = 6
# Each of these is news, however many there are.
_NEVER_CUT = frozenset({"harm", "death", "round", "story", "loot", "xp"})
_NUMBER = re.compile(r" \d{1,6}$")
_LEAVING = {"fled": "run away", "retreated": "break off", "subdued": "are subdued"}


def summed(lines: Sequence[Line]) -> list[Line]:
    crowds: dict[tuple[str, str], list[Line]] = {}
    for line in lines:
        if crowd := _crowd_of(line):
            crowds.setdefault(crowd, []).append(line)
    crowds = {key: its for key, its in crowds.items() if _count(its) >= (CROWD if key[1] else MOST_ALIKE)}
    told = []
    for line in lines:
        if (crowd := _crowd_of(line)) not in crowds:
            told.append(line)
        elif crowd and line is crowds[crowd][0]:
            told.append(_instead(crowds[crowd], _sentence(*crowd, crowds[crowd])))
    return _cut_short(told)


def _crowd_of(line: Line) -> tuple[str, str] | None:
    """What befell them, and the name that they share. An old line holds no name."""
    data = line["data"]
    if line["kind"] == "harm":
        return "harm", _NUMBER.sub("", data.get("hurt", ""))
    return (data["leaves"], "") if data.get("leaves") in _LEAVING else None


def _count(lines: Sequence[Line]) -> int:
    return len({pk for line in lines for pk in line["about"]})


def _sentence(what: str, name: str, lines: Sequence[Line]) -> str:
    if what in _LEAVING:
        return f"{_count(lines)} {_LEAVING[what]}."
    lost = Counter[str]()
    for data in (line["data"] for line in lines):
        lost[data.get("unit", "")] += data.get("lost", 0)
    who = f"{_count(lines)} × {name}" if name else str(_count(lines))
    losses = " and ".join(f"{points:,} {unit}" for unit, points in lost.items() if points)
    fallen = _count([line for line in lines if "falls" in line["data"]])
    falls = f" {fallen} {'falls' if fallen == 1 else 'fall'}." * bool(fallen)
    if losses:
        return f"{who} lose {losses} in all.{falls}"
    unharmed = all(line["data"].get("lost") == 0 for line in lines)
    return f"{who} are {'unharmed' if unharmed else 'hit'}.{falls}"


def _cut_short(lines: list[Line]) -> list[Line]:
    counts, seen, told = Counter(line["kind"] for line in lines), Counter[str](), []
    for line in lines:
        kind = line["kind"]
        seen[kind] += 1
        if kind in _NEVER_CUT or counts[kind] <= MOST_ALIKE or seen[kind] <= CROWD:
            told.append(line)
        elif seen[kind] == CROWD + 1:
            told.append(_instead([line], f"And {counts[kind] - CROWD} more."))
    return told


def _instead(lines: Sequence[Line], text: str) -> Line:
    line = lines[0].copy()
    line.update({"text": text, "throws": [], "total": None, "outcome": "", "working": [], "data": {}})
    if any("falls" in each["data"] for each in lines):
        line["data"] = {"falls": True}
    return line
