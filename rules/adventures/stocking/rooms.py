"""Choosing what goes in each room, and writing it there as notes and cues."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random
from typing import TypeVar

from rules.adventures.limits import LONGEST_PLACE, MOST_TABLES
from rules.adventures.stocking import words
from rules.adventures.stocking.stores import Band, Haul, Stores
from rules.adventures.values import Adventure, Place, TableText
from rules.errors import RuleError

T = TypeVar("T")


class Filling(Enum):
    BOSS = auto()
    FIGHT = auto()
    GUARDED = auto()
    TRAP = auto()
    WARDED = auto()
    TREASURE = auto()
    SECRET = auto()
    COMFORT = auto()
    QUIET = auto()


# Each run of rooms gets these in a shuffled order. The first few come first in a small dungeon.
_MIX = (
    *(Filling.FIGHT, Filling.TRAP, Filling.TREASURE, Filling.QUIET, Filling.GUARDED, Filling.QUIET),
    *(Filling.FIGHT, Filling.WARDED, Filling.COMFORT, Filling.TRAP, Filling.FIGHT, Filling.QUIET),
)
_BESIDE_A_NOTE = (Filling.GUARDED, Filling.FIGHT, Filling.TREASURE)
_QUIET = "**Quiet.**"
_MOST_ADDED = 1_500
_OPENING_QUOTE = re.compile(r"(?: {0,3}>.*(?:\n|$))*")
_EXIT_LINE = re.compile(r"[-*+] \[\[")


@dataclass(frozen=True)
class Stocked:
    """`filled` is by each place's number."""

    adventure: Adventure
    filled: Mapping[int, Filling]

    def count(self, *fillings: Filling) -> int:
        counts = Counter(self.filled.values())
        return sum(counts[each] for each in fillings)


def stock(adventure: Adventure, stores: Stores, seed: int) -> Stocked:
    """Nothing that is written already is changed or taken away."""
    chance = Random(f"stock {seed}")
    filled, writer = choose_fillings(adventure, chance), Writer(stores, chance)
    if not filled:
        raise RuleError("No room is empty. The start stays safe, and the rest have notes or cues already.")
    places = tuple(
        written(place, *writer.room(filled[place.number])) if place.number in filled else place
        for place in adventure.places
    )
    tables = adventure.tables
    if not adventure.wandering_table and len(tables) < MOST_TABLES:
        tables += (writer.wanderers(),)
    return Stocked(replace(adventure, places=places, tables=tables), filled)


def choose_fillings(adventure: Adventure, chance: Random) -> dict[int, Filling]:
    rooms, safe = [it for it in adventure.places if not it.is_bare_corridor], _safe(adventure)
    rooms = [it for it in rooms if it.number not in safe]
    free = [it for it in rooms if not it.parts.cues and len(it.text) < LONGEST_PLACE - _MOST_ADDED]
    empty = [it for it in free if not it.parts.has_key]
    # A floor plan's notes, as One Page Dungeon writes them, are colour with nothing to play.
    noted = [it for it in free if it.parts.has_key and it.floor and _QUIET not in it.text]
    in_the_open = _reached(adventure, adventure.places[:1], secret=False)
    hidden = _behind_secret_doors(adventure, in_the_open)
    filled = {it.number: Filling.SECRET for it in empty + noted if it.number in hidden}
    if (lair := _lair(rooms, in_the_open)) in free and _QUIET not in lair.text:
        filled[lair.number] = Filling.BOSS
    left = [it.number for it in empty if it.number not in filled]
    filled |= zip(left, _dealt(_MIX, len(left), chance), strict=True)
    spare = [it.number for it in noted if it.number not in filled]
    # No more than a third of the rooms are left with only their note.
    guarded = chance.sample(spare, max(len(spare) - len(rooms) // 3, 0))
    return filled | dict(zip(guarded, _dealt(_BESIDE_A_NOTE, len(guarded), chance), strict=True))


def _safe(adventure: Adventure) -> set[int]:
    """The start and, if that is only a corridor, the first room."""
    order = _reached(adventure, adventure.places[:1], secret=False)
    first = next((it for it in order if not adventure.by_number[it].is_bare_corridor), order[0])
    return {order[0], first}


def _reached(adventure: Adventure, starts: Sequence[Place], secret: bool) -> list[int]:
    """The nearest first."""
    order = [place.number for place in starts]
    known = {0, *order}
    for number in order:
        for way in adventure.exits(adventure.by_number[number]):
            if way.to not in known and (secret or not way.secret):
                known.add(way.to)
                order.append(way.to)
    return order


def _behind_secret_doors(adventure: Adventure, in_the_open: Sequence[int]) -> set[int]:
    """The first room past each that is the only way there."""
    order, known = list(in_the_open), {0, *in_the_open}
    found: set[int] = set()
    # Corridors that lie between a secret door and its room.
    owed: set[int] = set()
    for number in order:
        for way in adventure.exits(adventure.by_number[number]):
            if way.to not in known:
                known.add(way.to)
                order.append(way.to)
                if way.secret or number in owed:
                    (owed if adventure.by_number[way.to].is_bare_corridor else found).add(way.to)
    return found


def _lair(rooms: Sequence[Place], in_the_open: Sequence[int]) -> Place | None:
    by_number = {place.number: place for place in rooms}
    last = (place for place in rooms if place.floor and place.floor.last)
    furthest = (by_number[number] for number in reversed(in_the_open) if number in by_number)
    return next(last, None) or next((it for it in furthest if not (it.floor and it.floor.is_corridor)), None)


def _dealt(mix: Sequence[T], count: int, chance: Random) -> list[T]:
    runs = (mix[: count - dealt] for dealt in range(0, count, len(mix)))
    return [each for run in runs for each in chance.sample(run, len(run))]


def deck(cards: Sequence[T], chance: Random) -> Iterator[T]:
    """Without end, and none again until all have been drawn."""
    while True:
        yield from chance.sample(cards, len(cards))


class Writer:
    """A room's cues can be run in order with no choice made, as a narrator would run them."""

    def __init__(self, stores: Stores, chance: Random) -> None:
        self.stores, self.chance = stores, chance
        self.bands = deck(stores.bands, chance)
        self.hauls = {haul: deck(each, chance) for haul, each in stores.hauls.items()}
        self.sights, self.quiet = deck(words.SIGHTS, chance), deck(words.QUIET, chance)
        self.lairs, self.caches = deck(words.LAIRS, chance), deck(words.CACHES, chance)
        self.traps, self.wards = deck(words.TRAPS, chance), deck(words.WARDS, chance)

    def room(self, filling: Filling) -> tuple[str, str]:
        """What is read aloud, and the GM's note."""
        match filling:
            case Filling.BOSS:
                return self._fight("Boss", self.chance.choice(words.THRONES), self.stores.boss, Haul.HOARD)
            case Filling.FIGHT:
                return self._fight("Monsters", next(self.lairs), next(self.bands), Haul.POCKETS)
            case Filling.GUARDED:
                return self._fight("Guarded treasure", next(self.lairs), next(self.bands), Haul.CACHE)
            case Filling.TRAP:
                hazard, trap = next(self.traps)
                return next(self.sights), f"**Trap.** {trap} {{{self.stores.traps[hazard]}}}"
            case Filling.COMFORT:
                note = f"**Respite.** It is as good as it looks, once. {{{self.stores.comfort}}}"
                return self.chance.choice(words.COMFORTS), note
            case Filling.QUIET:
                return next(self.sights), f"{_QUIET} {next(self.quiet)}"
        return self._treasure(filling)

    def wanderers(self) -> TableText:
        foes = deck(self.stores.wanderers, self.chance)
        ways = ("Coming the other way.", "Following the party.", "Lying in wait.", "Drawn by the noise.")
        rows = [*self.chance.sample(words.OMENS, 2), *(f"{way} {{fight {next(foes)}}}" for way in ways)]
        lines = (f"| {face} | {row} |" for face, row in enumerate(rows, 1))
        return TableText("Wanderers", "\n".join(["| d6 | Met |", "|---|---|", *lines]))

    def _fight(self, label: str, sight: str, band: Band, haul: Haul) -> tuple[str, str]:
        return sight.format(
            band.seen
        ), f"**{label}.** {{fight {band.foes} then loot {next(self.hauls[haul])}}}"

    def _treasure(self, filling: Filling) -> tuple[str, str]:
        sight, where = next(self.caches)
        loot = f"{{loot {next(self.hauls[Haul.HOARD if filling is Filling.SECRET else Haul.CACHE])}}}"
        if filling is not Filling.WARDED:
            return sight, f"**Treasure.** It is {where}. {loot}"
        hazard, ward = next(self.wards)
        return sight, f"**Trapped treasure.** It is {where}. {ward} {{{self.stores.traps[hazard]}}} {loot}"


def written(place: Place, sight: str, note: str) -> Place:
    """The sight follows any that opens the text, and the note comes before any exits that close it."""
    opening = _OPENING_QUOTE.match(place.text)
    assert opening, "The pattern matches nothing too"
    lines = place.text[opening.end() :].split("\n")
    last = next((at for at in range(len(lines), 0, -1) if not _EXIT_LINE.match(lines[at - 1])), 0)
    quote = f"{opening[0].rstrip()}\n>\n> {sight}" if opening[0] else f"> {sight}"
    parts = (quote, "\n".join(lines[:last]).strip("\n"), note, "\n".join(lines[last:]))
    return replace(place, text="\n\n".join(filter(None, parts)))
