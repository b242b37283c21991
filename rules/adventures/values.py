"""An adventure as a whole: its places, how they join, and its tables."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from rules.adventures.place_text import Exit, PlaceText, read_place
from rules.adventures.shapes import Floor, Outline
from rules.errors import RuleError
from rules.lazy import cached_property
from rules.names import name_key, nearest_name, quoted

Minutes = Annotated[int, Field(ge=0, le=100_000)]
_KEYED = re.compile(r"(?P<key>[0-9]{1,5}[A-Za-z]?)(?:[.):]|(?= [-–—] ) [-–—]|$)(?: +(?P<name>.+))?")


@dataclass(frozen=True)
class Place:
    """`number` is its own for good, and players never get it. Its `heading` is such as "3. Well"."""

    number: int
    heading: str
    text: str = ""
    floor: Floor | None = None
    outline: Outline | None = None

    def __str__(self) -> str:
        return self.heading

    @cached_property
    def key(self) -> str:
        return keyed["key"] if (keyed := _KEYED.fullmatch(self.heading)) else ""

    @cached_property
    def name(self) -> str:
        keyed = _KEYED.fullmatch(self.heading)
        return (keyed["name"] or keyed["key"]) if keyed else self.heading

    @cached_property
    def parts(self) -> PlaceText:
        return read_place(self.text)

    @property
    def is_bare_corridor(self) -> bool:
        """There is nothing to read or do in it, so nobody need stop."""
        return self.floor is not None and self.floor.is_corridor and not self.parts.blocks


@dataclass(frozen=True, slots=True)
class TableText:
    """A random table as it was written, which `random_tables.read_table` may refuse."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Pace:
    """Minutes for a move, for a search and between wandering checks (0 for none), and the chance in six."""

    move: Minutes = 10
    search: Minutes = 10
    check: Minutes = 30
    chance: Annotated[int, Field(ge=1, le=6)] = 1
    # Left empty, the table whose name starts with "Wander".
    table: Annotated[str, Field(max_length=80)] = ""


@dataclass(frozen=True)
class Adventure:
    """The first place is the start. `intro` is the GM's."""

    title: str
    intro: str = ""
    places: tuple[Place, ...] = ()
    tables: tuple[TableText, ...] = ()
    pace: Pace = field(default_factory=Pace)

    @cached_property
    def by_number(self) -> dict[int, Place]:
        return {place.number: place for place in self.places}

    def place(self, link: str) -> Place:
        """By its heading, its name or its key."""
        found = self._named(link)
        if len(found) == 1:
            return found[0]
        if found:
            raise RuleError(
                f"{len(found)} places are called {quoted(link)}. Number them, and link to the number."
            )
        raise RuleError(f"There is no place called {quoted(link)}.")

    def find(self, link: str) -> Place | None:
        found = self._named(link)
        return found[0] if len(found) == 1 else None

    def is_named(self, link: str) -> bool:
        """Whether any place answers to it, even if several do."""
        return bool(self._named(link))

    def hint(self, link: str) -> str:
        """For a link that leads nowhere. It is slow, so ask only for those that are shown."""
        near = nearest_name(link, (place.name for place in self.places), guess=False)
        return f'Did you mean "{near}"?' if near and not self._named(link) else ""

    def link_to(self, place: Place) -> str:
        """The shortest words that lead to it alone."""
        return next((each for each in (place.name, place.key) if self.find(each) is place), place.heading)

    def exits(self, place: Place) -> tuple[Exit, ...]:
        """Each with the number that it leads `to`, or else an `ending` or a `problem`."""
        if place.number not in self._exits:
            self._exits[place.number] = tuple(map(self._followed, place.parts.exits))
        return self._exits[place.number]

    def table(self, name: str) -> TableText | None:
        return find_table(self.tables, name)

    @property
    def wandering_table(self) -> str:
        usual = (each.name for each in self.tables if name_key(each.name).startswith("wander"))
        return self.pace.table or next(usual, "")

    @cached_property
    def hides_things(self) -> bool:
        """Whether a search could be worth making anywhere in it."""
        parts = [place.parts for place in self.places]
        searched = any(cue.steps[0].word == "search" for it in parts for cue in it.cues if cue.steps)
        return searched or any(way.secret for it in parts for way in it.exits)

    @cached_property
    def _exits(self) -> dict[int, tuple[Exit, ...]]:
        return {}

    @cached_property
    def _by_name(self) -> dict[str, list[Place]]:
        headings, others = defaultdict(list), defaultdict(list)
        for place in self.places:
            headings[name_key(place.heading)].append(place)
            for name in {name_key(place.name), name_key(place.key), name_key(place.key + place.name)} - {""}:
                others[name].append(place)
        return others | headings

    def _named(self, link: str) -> list[Place]:
        return self._by_name.get(name_key(link.removeprefix("#")), [])

    def _followed(self, way: Exit) -> Exit:
        try:
            return way if way.ending else replace(way, to=self.place(way.target).number)
        except RuleError as error:
            return replace(way, problem=str(error))


def find_table(tables: Iterable[TableText], name: str) -> TableText | None:
    return next((each for each in tables if name_key(each.name) == name_key(name)), None)
