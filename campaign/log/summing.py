"""Many lines that say the same of a crowd, as one. Lines for different readers are never joined."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby

from campaign.log.lines import Line, readers_of
from rules.names import listed, name_and_number

# Fewer of one kind of monster are told one by one.
CROWD = 3
MOST_ALIKE = 6
# Each of these is news, however many there are.
_NEVER_CUT = frozenset({"harm", "death", "round", "story", "loot", "xp"})
_OF_ONE = re.compile(r"(?P<lead>Round \d+: |)(?P<name>.{1,120}?) (?P<number>\d{1,6})(?P<rest>[ :].*)")
_WHAT_IS_LEFT = re.compile(r", and has \S+ left")
_ONE_VERB = re.compile(r" ([a-z]+s)((?: (?!and )[^\s\d.:]+)*(?:\.|:.*))")
_PLURALS = {
    "is": "are",
    "has": "have",
    "was": "were",
    "does": "do",
    "goes": "go",
    "dies": "die",
    "lies": "lie",
}
_LEAVING = {"fled": "run away", "retreated": "break off", "subdued": "are subdued"}


def summed(lines: Sequence[Line]) -> list[Line]:
    """For a round, in which any kind of line may be cut short."""
    return _cut_short(crowded(lines), lambda line: line["kind"])


def shortened(lines: Sequence[Line]) -> list[Line]:
    """For any other entry, in which only what befalls a crowd is."""
    return _cut_short(crowded(lines), lambda line: (it := _of_one(line)) and (line["kind"], it["name"]))


def crowded(lines: Sequence[Line]) -> list[Line]:
    told = list(lines)
    if len(told) >= CROWD:
        told = _joined(told, _saying, _said_of_all, CROWD)
        told = _joined(told, _harmed_kind, _harm_to_all, CROWD)
        told = _joined(told, _befalling, _befell_many, MOST_ALIKE)
    return told


def _joined(
    lines: list[Line], alike: Callable[[Line], Hashable], words: Callable[[list[Line]], str], fewest: int
) -> list[Line]:
    """Each crowd stands where its first line did, unless there are no `words` for it."""
    crowds: dict[Hashable, list[int]] = {}
    for at, line in enumerate(lines):
        if key := alike(line):
            crowds.setdefault((key, line["kind"], line["folded"], *readers_of(line)), []).append(at)
    told = dict(enumerate(lines))
    for places in crowds.values():
        crowd = [lines[at] for at in places]
        if _count(crowd) >= fewest and (text := words(crowd)):
            told[places[0]] = _instead(crowd, text)
            for at in places[1:]:
                del told[at]
    return list(told.values())


def _of_one(line: Line) -> re.Match[str] | None:
    """A line that begins with a numbered name. An old one holds the name in its text alone."""
    return _OF_ONE.fullmatch(line["text"]) if line["about"] and "post" not in line["data"] else None


def _saying(line: Line) -> tuple[str, str, str] | None:
    if "lost" in line["data"] or line["total"] is not None or line["outcome"] or not (it := _of_one(line)):
        return None
    return it["lead"], it["name"], _WHAT_IS_LEFT.sub("", it["rest"])


def _said_of_all(lines: list[Line]) -> str:
    numbers = {int(it["number"]) for line in lines if (it := _of_one(line))}
    # Otherwise the number is no part of a name.
    if len(numbers) != len({tuple(line["about"]) for line in lines}) or not (said := _saying(lines[0])):
        return ""
    lead, name, rest = said
    who = f"{name} {_runs(numbers)}"
    if simple := _ONE_VERB.fullmatch(rest):
        return f"{lead}{who} {_plural(simple[1])}{simple[2]}"
    return f"{lead}{'' if rest.startswith(':') else 'Each of '}{who}{rest}"


def _plural(verb: str) -> str:
    return _PLURALS.get(verb) or re.sub("(?<=ss|sh|ch)es$|s$", "", re.sub("ies$", "y", verb))


def _runs(numbers: Iterable[int]) -> str:
    """Such as "1–4, 7 and 9–12"."""
    words: list[str] = []
    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        words += [f"{run[0]}–{run[-1]}"] if run[2:] else run
    return listed(words)


def _victim(line: Line) -> tuple[str, int]:
    return name_and_number(line["data"].get("hurt", ""))


def _harmed_kind(line: Line) -> str:
    return _victim(line)[0] if line["kind"] == "harm" else ""


def _harm_to_all(lines: list[Line]) -> str:
    numbers = {_victim(line)[1] for line in lines}
    who = f"{_harmed_kind(lines[0])} {_runs(numbers)}" if len(numbers) == _count(lines) else _count(lines)
    return f"{who} {_harm(lines)}"


def _harm(lines: list[Line]) -> str:
    lost = Counter[str]()
    for data in (line["data"] for line in lines):
        lost[data.get("unit", "")] += data.get("lost", 0)
    losses = " and ".join(f"{points:,} {unit}" for unit, points in lost.items() if points)
    fallen = _count([line for line in lines if "falls" in line["data"]])
    falls = f" {'All' if fallen == _count(lines) else fallen} fall{'s' * (fallen == 1)}." * bool(fallen)
    if losses:
        return f"lose {losses} between them.{falls}"
    unharmed = all(line["data"].get("lost") == 0 for line in lines)
    return f"are {'unharmed' if unharmed else 'hit'}.{falls}"


def _befalling(line: Line) -> str:
    leaves = line["data"].get("leaves", "")
    return leaves if leaves in _LEAVING else ""


def _befell_many(lines: list[Line]) -> str:
    return f"{_count(lines)} {_LEAVING[_befalling(lines[0])]}."


def _count(lines: Sequence[Line]) -> int:
    return len({tuple(line["about"]) for line in lines})


def _cut_short(lines: list[Line], alike: Callable[[Line], Hashable]) -> list[Line]:
    if len(lines) <= MOST_ALIKE:
        return lines
    keys = [None if line["kind"] in _NEVER_CUT else alike(line) for line in lines]
    counts, seen, told = Counter(keys), Counter[Hashable](), []
    for line, key in zip(lines, keys, strict=True):
        seen[key] += 1
        if not key or counts[key] <= MOST_ALIKE or seen[key] <= CROWD:
            told.append(line)
        elif seen[key] == CROWD + 1:
            told.append(_instead([line], f"And {counts[key] - CROWD} more."))
    return told


def _instead(lines: Sequence[Line], text: str) -> Line:
    line = reworded(lines[0], text)
    line["about"] = sorted({pk for each in lines for pk in each["about"]})
    if any("falls" in each["data"] for each in lines):
        line["data"] = {"falls": True}
    return line


def reworded(line: Line, text: str) -> Line:
    return line | {"text": text, "throws": [], "total": None, "outcome": "", "working": [], "data": {}}
