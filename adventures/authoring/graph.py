"""The graph of an adventure, and the same in words. For GMs only."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from adventures.cues.scope import scope_of
from adventures.loading import load, shared_tables
from adventures.models import Adventure
from campaign.access import Seat
from rules.adventures.chart import Chart
from rules.adventures.check import findings
from rules.adventures.graph.drawing import MOST_ARROWS, arrows_of, draw_graph
from rules.adventures.graph.nodes import Node, Way, nodes_of
from rules.adventures.values import TableText

_FAULTS = {
    "unreachable": "unreachable",
    "stuck": "stuck",
    "loop": "loop",
    "broken": "broken link",
    "bad_cue": "bad cue",
}
_KINDS = {"exit": "Exit to", "secret": "Secret exit to", "go": "Go to", "table": "Roll on"}


@dataclass(frozen=True)
class Entry:
    """`ways` has each with its kind in a word and where it leads, and `more` counts those left out."""

    node: Node
    faults: list[str]
    ways: list[tuple[Way, str, Node]]
    more: int


@dataclass(frozen=True)
class Graph:
    chart: Chart
    entries: list[Entry]
    undrawn: int

    @property
    def start(self) -> Node:
        return self.entries[0].node


def graph_of(seat: Seat, row: Adventure) -> Graph:
    adventure = load(row)
    found = (each for each in findings(adventure, scope_of(seat, adventure)) if each.kind in _FAULTS)
    faults = dict.fromkeys((getattr(each.where, "number", 0), _FAULTS[each.kind]) for each in found)
    return _graph(row, row.edition, tuple(shared_tables(row.campaign_id)), tuple(faults))


@lru_cache(maxsize=4)
def _graph(
    row: Adventure, edition: str, shared: tuple[TableText, ...], found: tuple[tuple[int, str], ...]
) -> Graph:
    nodes, faults = nodes_of(load(row), shared), defaultdict(list)
    for number, word in found:
        faults[number].append(word)
    arrows = arrows_of(nodes)
    chart = draw_graph(nodes, arrows[:MOST_ARROWS], {it: " · ".join(words) for it, words in faults.items()})
    is_crowded = sum(len(node.ways) for node in nodes.values()) > 2 * MOST_ARROWS
    entries = []
    for number, node in nodes.items():
        listed = node.ways[: 2 * MOST_ARROWS // len(nodes)] if is_crowded else node.ways
        ways = [(way, _KINDS[way.kind], nodes[way.to]) for way in listed]
        entries.append(Entry(node, faults[number], ways, len(node.ways) - len(listed)))
    return Graph(chart, entries, len(arrows[MOST_ARROWS:]))
