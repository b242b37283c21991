"""Every place, and every way from one to another. A table that can move the party is a node too."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from rules.adventures.cue_values import linked
from rules.adventures.cues import Cue, Step, every_step, find_cues
from rules.adventures.random_tables import read_table
from rules.adventures.values import Adventure, Place, TableText
from rules.errors import RuleError
from rules.markdown.links import LINK
from rules.names import name_key

# When a step's `then` follows, and its `else`.
_ROLLED = ("if {} succeeds", "if {} fails")
_BRANCHES = {
    **dict.fromkeys(("save", "test", "search"), _ROLLED),
    "fight": ("if they win", "if they run away"),
    "pay": ("if they {}", "unless they {}"),
    "if": ("{}", "unless {1}"),
}


@dataclass(frozen=True, slots=True)
class Way:
    """`when` is empty if it is always there. An exit has its `wording`."""

    to: int
    kind: Literal["exit", "secret", "go", "table"]
    when: str = ""
    wording: str = ""


@dataclass
class Node:
    """`number` is a place's, and below zero for a table."""

    number: int
    heading: str
    ways: list[Way] = field(default_factory=list)
    endings: list[str] = field(default_factory=list)
    fights: bool = False
    wanders: bool = False

    @property
    def is_table(self) -> bool:
        return self.number < 0


def nodes_of(adventure: Adventure, shared: Sequence[TableText] = ()) -> dict[int, Node]:
    """The places in order, then the tables. `shared` are the campaign's own tables."""
    reader = _Reader(adventure, {name_key(it.name): it for it in reversed((*adventure.tables, *shared))})
    nodes = [reader.place(place) for place in adventure.places]
    if wandering := reader.table_named(adventure.wandering_table):
        wandering.wanders = True
    # Reading one may bring in more.
    for node, table in reader.unread:
        reader.table(node, table)
        nodes.append(node)
    idle = _idle_tables(nodes)
    for node in nodes:
        node.fights |= any(way.to in idle and idle[way.to].fights for way in node.ways)
        node.ways = [way for way in dict.fromkeys(node.ways) if way.to not in idle]
        node.endings = list({word.casefold(): word for word in node.endings}.values())
    return {node.number: node for node in nodes if node.number not in idle}


def _idle_tables(nodes: Sequence[Node]) -> dict[int, Node]:
    """Those from which no `go` or `end` can come, even by way of another."""
    idle = {it.number: it for it in nodes if it.is_table and not it.endings}
    while busy := [it.number for it in idle.values() if any(way.to not in idle for way in it.ways)]:
        for number in busy:
            del idle[number]
    return idle


class _Reader:
    def __init__(self, adventure: Adventure, tables: dict[str, TableText]) -> None:
        self.adventure, self.tables = adventure, tables
        self.named: dict[str, Node] = {}
        self.unread: list[tuple[Node, TableText]] = []

    def place(self, place: Place) -> Node:
        node, exits = Node(place.number, place.heading), self.adventure.exits(place)
        for way in exits:
            if way.ending:
                node.endings.append(way.ending)
            elif way.to:
                when = f"if {way.condition.text}" if way.condition else ""
                node.ways.append(Way(way.to, "secret" if way.secret else "exit", when, way.wording))
        leaving = {key: f"on taking “{way.wording}”" for way in exits for key in way.cues}
        for cue in place.parts.cues:
            self._cue(node, cue, leaving.get(cue.key, ""))
        return node

    def table(self, node: Node, table: TableText) -> None:
        with suppress(RuleError):
            for text in dict.fromkeys(row.text for row in read_table(table.text).rows):
                for cue in find_cues(text):
                    self._cue(node, cue, "if it is rolled")
                for link in LINK.finditer(text):
                    if not self.adventure.find(link["to"]) and (other := self.table_named(link["to"])):
                        node.ways.append(Way(other.number, "table", "if it is rolled"))

    def table_named(self, name: str) -> Node | None:
        key = name_key(name)
        if key in self.tables and key not in self.named:
            self.named[key] = Node(-1 - len(self.named), f"Table: {self.tables[key].name}")
            self.unread.append((self.named[key], self.tables[key]))
        return self.named.get(key)

    def _cue(self, node: Node, cue: Cue, when: str) -> None:
        node.fights |= any(step.word == "fight" for step in every_step(cue.steps))
        for step, why in _with_conditions(cue.steps, "if a GM chooses" if cue.optional else when):
            name = linked(step.what) or step.what
            if step.word == "end" and name:
                node.endings.append(name)
            elif step.word == "go" and (place := self.adventure.find(name)):
                node.ways.append(Way(place.number, "go", why))
            elif step.word == "table" and (table := self.table_named(name)):
                node.ways.append(Way(table.number, "table", why))


def _with_conditions(steps: Sequence[Step], when: str) -> Iterator[tuple[Step, str]]:
    """Each with the nearest thing that it hangs on."""
    for step in steps:
        yield step, when
        if step.word in _BRANCHES:
            passed, failed = (each.format(step.head, step.what) for each in _BRANCHES[step.word])
            yield from _with_conditions(step.then, passed)
            yield from _with_conditions(step.otherwise, failed)
            when = passed if step.word in ("fight", "pay", "search") else when
