"""Where the stretches of a text have got to after an edit."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

_LINES = re.compile(r"[^\n]+\n*|\n+")
_WORDS = re.compile(r"\w+ *|\W *")
# Comparing can take cubic time. Past this many steps, the rest counts as rewritten.
_MOST_STEPS = 5_000_000


class Stretch(NamedTuple):
    """From `start` to `end` in the old text, and from `to` to `until` in the new."""

    start: int
    end: int
    to: int
    until: int
    same: bool = False


class Alignment:
    """By lines, and by words within changed lines that are still half the same."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new, self._steps = old, new, _MOST_STEPS
        self._kept: list[Stretch] = []
        for lines in self._compared(_LINES, Stretch(0, len(old), 0, len(new))):
            words = [lines] if lines.same else list(self._compared(_WORDS, lines))
            if 2 * sum(each.end - each.start for each in words if each.same) >= lines.end - lines.start:
                self._kept += [each for each in words if each.start < each.end]

    def start_of(self, at: int) -> int | None:
        """Where what began at `at` begins now."""
        it = self._holding(at)
        return it.to + at - it.start if it and (it.same or at == it.start) else None

    def end_of(self, at: int) -> int | None:
        """Where what ended at `at` ends now."""
        it = self._holding(at - 1)
        return it.until - (it.end - at) if it and (it.same or at == it.end) else None

    def _holding(self, at: int) -> Stretch | None:
        count = bisect_right(self._kept, at, key=lambda each: each.start)
        return self._kept[count - 1] if count and at < self._kept[count - 1].end else None

    def _compared(self, unit: re.Pattern[str], within: Stretch) -> Iterator[Stretch]:
        old = unit.findall(self.old, within.start, within.end)
        new = unit.findall(self.new, within.to, within.until)
        was = list(accumulate(map(len, old), initial=within.start))
        now = list(accumulate(map(len, new), initial=within.to))
        head = _alike(old, new)
        tail = _alike(old[head:][::-1], new[head:][::-1])
        yield Stretch(was[0], was[head], now[0], now[head], same=True)
        old, new = old[head : len(old) - tail], new[head : len(new) - tail]
        counts = Counter(new)
        steps = len(old) * sum(counts[each] + 1 for each in old)
        if steps <= self._steps:
            self._steps -= steps
            for kind, *ends in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
                start, end, to, until = (head + int(each) for each in ends)
                yield Stretch(was[start], was[end], now[to], now[until], kind == "equal")
        yield Stretch(was[-1 - tail], was[-1], now[-1 - tail], now[-1], same=True)


def _alike(old: list[str], new: list[str]) -> int:
    differing = (count for count, (was, now) in enumerate(zip(old, new, strict=False)) if was != now)
    return next(differing, min(len(old), len(new)))
