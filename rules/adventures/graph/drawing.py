"""The graph of places as SVG, for its author. `static/css/authoring.css` gives it its look."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from rules.adventures import ink
from rules.adventures.chart import Chart, Spot
from rules.adventures.graph.layers import Layout, Pair, lay_out
from rules.adventures.graph.nodes import Node

MOST_ARROWS = 6_000
# Half a box, the width of its button, and the distance from one row to the next.
HALF, _BUTTON, _PITCH = (86, 34), 30, 132
_PENS = {"exit": "exit", "secret": "secret", "go": "go", "table": "go"}
_UNIT, _MARGIN, _LANE = 8, 48, 5


@dataclass(frozen=True, slots=True)
class Arrow:
    """All the ways of one kind from one node to another. It is `sure` if any is always there."""

    start: int
    end: int
    pen: str
    sure: bool


def arrows_of(nodes: Mapping[int, Node]) -> list[Arrow]:
    """Every node's first comes before any node's second, so that the limit leaves none bare."""
    found = []
    for node in nodes.values():
        sure: dict[tuple[int, str], bool] = defaultdict(bool)
        for way in node.ways:
            sure[way.to, _PENS[way.kind]] |= not way.when
        found += [(at, Arrow(node.number, *key, sure[key])) for at, key in enumerate(sure)]
    return [arrow for _, arrow in sorted(found, key=lambda each: each[0])]


def draw_graph(nodes: Mapping[int, Node], arrows: Sequence[Arrow], faults: Mapping[int, str]) -> Chart:
    """`faults` has a word or two for some places. The chart's `centres` are those of the boxes."""
    between = [each for each in arrows if each.start != each.end]
    layout = lay_out(list(nodes), list(dict.fromkeys((each.start, each.end) for each in between)))
    spots = {number: (round(layout.xs[number]), layout.rows[number] * _PITCH) for number in nodes}
    start = next(iter(nodes))
    drawing = [
        *_lines(layout, spots, between),
        *(_circling(each, spots[each.start]) for each in arrows if each.start == each.end),
        *(
            _box(node, spots[number], number == start, faults.get(number, ""))
            for number, node in nodes.items()
        ),
    ]
    edges = [(x - HALF[0], y - HALF[1], x + HALF[0], y + HALF[1]) for x, y in spots.values()]
    edges += [(round(x), 0, round(x), 0) for bends in layout.bends.values() for x in bends]
    areas = {number: _outline(*spot) for number, spot in spots.items()}
    return Chart("".join(drawing), ink.framed(edges, _MARGIN), spots, areas, _UNIT)


def _lines(layout: Layout, spots: Mapping[int, Spot], arrows: Sequence[Arrow]) -> Iterator[str]:
    """Two arrows that are alike and opposite share a line."""
    bundles: dict[Pair, dict[tuple[str, bool], list[Arrow]]] = defaultdict(lambda: defaultdict(list))
    for each in arrows:
        line = (each.start, each.end) if (each.start, each.end) in layout.bends else (each.end, each.start)
        bundles[line][each.pen, each.sure].append(each)
    leaves = _ports(spots, {it: (it[0], [*layout.bends[it], spots[it[1]][0]][0]) for it in bundles})
    enters = _ports(spots, {it: (it[1], [spots[it[0]][0], *layout.bends[it]][-1]) for it in bundles})
    for line, bundle in bundles.items():
        top, bottom = spots[line[0]][1], spots[line[1]][1]
        points = [(leaves[line], top + HALF[1])]
        for at, x in enumerate(layout.bends[line], 1):
            points += [(x, top + at * _PITCH - HALF[1]), (x, top + at * _PITCH + HALF[1])]
        points.append((enters[line], bottom - HALF[1]))
        for lane, alike in enumerate(bundle.values()):
            shift = (2 * lane + 1 - len(bundle)) * _LANE
            yield _line(line, [(x + shift, y) for x, y in points], alike)


def _ports(spots: Mapping[int, Spot], ends: Mapping[Pair, tuple[int, float]]) -> dict[Pair, float]:
    """Lines meet a box side by side. Each comes with its box, and the x that it heads for."""
    sides = defaultdict(list)
    for line, (number, _) in sorted(ends.items(), key=lambda each: each[1][1]):
        sides[number].append(line)
    return {
        line: spots[number][0] + (at - (len(lines) - 1) / 2) * min(30, 150 / len(lines))
        for number, lines in sides.items()
        for at, line in enumerate(lines)
    }


def _line(line: Pair, points: list[Spot], alike: Sequence[Arrow]) -> str:
    (x1, y1), (x2, y2) = points[0], points[-1]
    inner = [(x1, y1 + 11), *points[1:-1], (x2, y2 - 11)]
    data = f"M{x1:.0f} {y1}v11"
    for (xa, ya), (xb, yb) in pairwise(inner):
        middle = f"{(ya + yb) / 2:.0f}"
        data += f"V{yb}" if abs(xa - xb) < 0.5 else f"C{xa:.0f} {middle} {xb:.0f} {middle} {xb:.0f} {yb}"
    down, up = (any(each.start == number for each in alike) for number in line)
    heads = ink.arrowhead(inner[-1], points[-1]) * down + ink.arrowhead(inner[0], points[0]) * up
    # The middle of the stretch that is nearest to where it begins.
    (xa, ya), (xb, yb) = inner[:2] if down else inner[-2:]
    return _way(alike[0], f"{data}v11", heads, ((xa + xb) / 2, (ya + yb) / 2))


def _circling(arrow: Arrow, spot: Spot) -> str:
    x, y = spot[0] + HALF[0], spot[1]
    head = ink.arrowhead((x + 11, y + 17), (x, y + 14))
    return _way(arrow, f"M{x} {y - 14}c24 -10 24 38 0 28", head, (x + 18, y))


def _way(arrow: Arrow, data: str, heads: str, middle: Spot) -> str:
    diamond = f'<path class="maybe" d="M{middle[0] - 6:.0f} {middle[1]:.0f}l6-6 6 6-6 6z"/>' * (
        not arrow.sure
    )
    return (
        f'<g class="graph-way {arrow.pen}" data-joins="{arrow.start} {arrow.end}">'
        f'<path class="line" d="{data}"/><path d="{heads}"/>{diamond}</g>'
    )


def _outline(x: float, y: float, more: int = 0) -> str:
    return ink.rectangle(x - HALF[0] - more, y - HALF[1] - more, 2 * (HALF[0] + more), 2 * (HALF[1] + more))


def _box(node: Node, spot: Spot, is_start: bool, fault: str) -> str:
    marks = ["start"] * is_start + [fault] * bool(fault) + ["fight"] * node.fights
    marks += ["wanderers"] * node.wanders
    ends = ink.wrapped(f"ends: {', '.join(node.endings[:9])}", 25, 2 - bool(marks)) if node.endings else ()
    small = (*ink.wrapped(" · ".join(marks), 26, 1), *ends)
    title, x = ink.wrapped(node.heading, 19, 2), 0 if node.is_table else -_BUTTON / 2
    kinds = {"start": is_start, "fault": fault, "fight": node.fights, "table": node.is_table}
    parts = [
        f'<g class="{" ".join(["graph-node", *filter(kinds.get, kinds)])}" data-node="{node.number}"',
        f' transform="translate({spot[0]} {spot[1]})"><title>{escape(node.heading)}</title>',
        f'<path class="rim" d="{_outline(0, 0, 4)}"/>' * bool(node.endings),
        f'<path class="box" data-place="{node.number}" d="{_outline(0, 0)}"/>',
        ink.lettered(x, -6.5 * len(small), title, 13),
        ink.group([ink.lettered(x, 7.5 * len(title) + 1, small, 11)], 'class="marks"'),
    ]
    if not node.is_table:
        area = ink.rectangle(HALF[0] - _BUTTON, 1 - HALF[1], _BUTTON - 1, 2 * HALF[1] - 2)
        parts.append(f'<path class="play" data-place="play {node.number}" d="{area}"/>')
        parts.append(f'<path class="sign" d="M{HALF[0] - 20} -7l11 7-11 7z"/>')
    return "".join([*parts, "</g>"])
