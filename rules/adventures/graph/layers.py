"""A graph in rows, so that most arrows point down, few cross, and none passes behind a box."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.adventures.box_layout import Link, outwards

Pair = tuple[int, int]
# A box is its number and 0. A bend in a line is 0 and a count.
_Slot = tuple[int, int]
# The room that a box and a bend each take in a row.
BOX_ROOM, BEND_ROOM = 196, 16
# Past this many bends, the longest lines go straight, behind the boxes.
MOST_BENDS = 12_000
_SWEEPS = 6


@dataclass(frozen=True)
class Layout:
    """A line is known by its upper box and then its lower. It has an x in each row between the two."""

    rows: Mapping[int, int]
    xs: Mapping[int, float]
    bends: Mapping[Pair, Sequence[float]]


def lay_out(numbers: Sequence[int], pairs: Sequence[Pair]) -> Layout:
    """The first of `numbers` is at the top. No pair joins a box to itself."""
    order = outwards(numbers, [Link(*pair) for pair in pairs])
    lines = _downwards(order, pairs)
    rows = _rows(order, lines)
    grid: list[list[_Slot]] = [[] for _ in range(max(rows.values()) + 1)]
    for number in order:
        grid[rows[number]].append((number, 0))
    above, below = defaultdict[_Slot, list[_Slot]](list), defaultdict[_Slot, list[_Slot]](list)
    chains: dict[Pair, list[_Slot]] = {}
    count = 0
    for upper, lower in sorted(lines, key=lambda line: rows[line[1]] - rows[line[0]]):
        between = range(rows[upper] + 1, rows[lower])
        chain = chains[upper, lower] = []
        if count + len(between) <= MOST_BENDS:
            for row in between:
                chain.append((0, count := count + 1))
                grid[row].append(chain[-1])
            for one, other in zip([(upper, 0), *chain], [*chain, (lower, 0)], strict=True):
                below[one].append(other)
                above[other].append(one)
    xs = _spread(grid, above, below)
    bends = {line: [xs[slot] for slot in chain] for line, chain in chains.items()}
    return Layout(rows, {number: xs[number, 0] for number in order}, bends)


def _downwards(order: Sequence[int], pairs: Sequence[Pair]) -> list[Pair]:
    """One line for each two that are joined, turned round where it would close a circle."""
    rank, given = {number: at for at, number in enumerate(order)}, set(pairs)
    onward = defaultdict(list)
    for start, end in pairs:
        if (end, start) not in given or rank[start] < rank[end]:
            onward[start].append(end)
    left: dict[int, int] = {}
    seen = set()
    for first in order:
        stack = [(first, iter(onward[first]))] * (first not in seen)
        seen.add(first)
        while stack:
            other = next((each for each in stack[-1][1] if each not in seen), None)
            if other is None:
                left[stack.pop()[0]] = len(left)
            else:
                seen.add(other)
                stack.append((other, iter(onward[other])))
    left[order[0]] = len(left)
    return list(
        dict.fromkeys(pair if left[pair[0]] > left[pair[1]] else (pair[1], pair[0]) for pair in pairs)
    )


def _rows(order: Sequence[int], lines: Sequence[Pair]) -> dict[int, int]:
    """Each is below all that lead down to it. A full row spills into the next."""
    rank, widest = {number: at for at, number in enumerate(order)}, max(8, math.isqrt(len(order)))
    below, waits = defaultdict(list), Counter(lower for _, lower in lines)
    for upper, lower in lines:
        below[upper].append(lower)
    rows, filled = dict.fromkeys(order, 0), Counter[int]()
    ready = [rank[number] for number in order if not waits[number]]
    while ready:
        number = order[heapq.heappop(ready)]
        while filled[rows[number]] >= widest:
            rows[number] += 1
        filled[rows[number]] += 1
        for lower in below[number]:
            rows[lower] = max(rows[lower], rows[number] + 1)
            waits[lower] -= 1
            if not waits[lower]:
                heapq.heappush(ready, rank[lower])
    return rows


def _spread(
    grid: list[list[_Slot]], above: Mapping[_Slot, list[_Slot]], below: Mapping[_Slot, list[_Slot]]
) -> dict[_Slot, float]:
    """Down and up by turns, each row is sorted and set by where its neighbours are."""
    xs: dict[_Slot, float] = {}
    for row in grid:
        xs |= _packed(row, [0.0] * len(row))
    for sweep in range(_SWEEPS + 3):
        for row in grid[:: -1 if sweep % 2 else 1]:
            wanted = {}
            for slot in row:
                near = (above, below)[sweep % 2][slot] if sweep <= _SWEEPS else above[slot] + below[slot]
                wanted[slot] = sum(xs[each] for each in near) / len(near) if near else xs[slot]
            if sweep <= _SWEEPS:
                row.sort(key=wanted.__getitem__)
            xs |= _packed(row, [wanted[slot] for slot in row])
    return xs


def _packed(row: Sequence[_Slot], wanted: Sequence[float]) -> dict[_Slot, float]:
    """As near as can be to where each is wanted. Those that would overlap move as one block."""
    offsets, edge = [], 0.0
    blocks: list[tuple[float, int]] = []
    for slot, x in zip(row, wanted, strict=True):
        room = BEND_ROOM if slot[1] else BOX_ROOM
        offsets.append(edge + room / 2)
        edge += room
        total, count = x - offsets[-1], 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
            more, others = blocks.pop()
            total, count = total + more, count + others
        blocks.append((total, count))
    shifts = (total / count for total, count in blocks for _ in range(count))
    return {slot: offset + shift for slot, offset, shift in zip(row, offsets, shifts, strict=True)}
