"""`adventure.json`, which lies beside the Markdown in a zip: the map, and what the cues need."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError

from rules.adventures.limits import LONGEST_TABLE, MOST_PLACES, MOST_TABLES
from rules.adventures.shapes import Floor, Outline, Point
from rules.adventures.values import Adventure, Place
from rules.errors import RuleError
from rules.homebrew.amendments import Amendment, amend
from rules.homebrew.file import read_set
from rules.homebrew.plans import plan
from rules.names import checked_name, name_key, quoted
from rules.tables import adapter_for
from rules.tnt.combat.fighters import MAX_FIGHTERS

NAME = "adventure.json"
FORMAT = "delvekeep-adventure"
VERSION = 1
MOST_PAGES = 200
MOST_ENCOUNTERS = 2_000
# Of a place. It leaves a column room for those that are added later.
_HIGHEST_NUMBER = 999_999


def _one_line(text: str) -> str:
    if not text.strip() or any(letter < " " for letter in text):
        raise ValueError("it must be one line")
    return text


Name = Annotated[str, AfterValidator(checked_name)]
Title = Annotated[str, Field(max_length=120), AfterValidator(_one_line)]
Text = Annotated[str, Field(max_length=LONGEST_TABLE, pattern=r"^[^\x00]*$")]
Pixels = Annotated[int, Field(ge=1, le=100_000)]


@dataclass(frozen=True)
class MapPicture:
    """Its size is the one that the outlines were drawn at."""

    path: str
    width: Pixels
    height: Pixels


@dataclass(frozen=True)
class Spot:
    """`heading` finds its place if an editor has dropped the mark that holds `number`."""

    number: Annotated[int, Field(ge=1, le=_HIGHEST_NUMBER)]
    heading: str
    floor: Floor | None = None
    outline: Outline | None = None


@dataclass(frozen=True)
class Group:
    count: Annotated[int, Field(ge=1, le=MAX_FIGHTERS)]
    side: str
    shown: str
    monster: dict[str, Any]


@dataclass(frozen=True)
class SavedEncounter:
    name: Name
    notes: Text = ""
    groups: Annotated[tuple[Group, ...], Field(max_length=MAX_FIGHTERS)] = ()


@dataclass(frozen=True)
class SharedTable:
    name: Name
    text: Text = ""


@dataclass(frozen=True)
class Handout:
    """A page of the wiki. `called` is what cues call it, where that is not its name."""

    name: Title
    text: Text = ""
    kind: str = "note"
    tags: Annotated[tuple[Name, ...], Field(max_length=40)] = ()
    aliases: Annotated[tuple[Title, ...], Field(max_length=40)] = ()
    called: tuple[str, ...] = ()


@dataclass(frozen=True)
class Companion:
    """`homebrew` is a set, as the homebrew page downloads one. It and `encounters` are for `ruleset`."""

    ruleset: str = ""
    # Of the Markdown as it was written, which is then read to the letter.
    digest: str = ""
    picture: MapPicture | None = None
    places: Annotated[tuple[Spot, ...], Field(max_length=MOST_PLACES)] = ()
    homebrew: dict[str, Any] = field(default_factory=dict)
    encounters: Annotated[tuple[SavedEncounter, ...], Field(max_length=MOST_ENCOUNTERS)] = ()
    tables: Annotated[tuple[SharedTable, ...], Field(max_length=MOST_TABLES)] = ()
    pages: Annotated[tuple[Handout, ...], Field(max_length=MOST_PAGES)] = ()

    @property
    def has_needs(self) -> bool:
        return bool(self.homebrew or self.encounters or self.tables or self.pages)

    def for_game(self, ruleset: str) -> "Companion":
        return self if ruleset == self.ruleset else replace(self, homebrew={}, encounters=())

    def amendments(self, printed: Any) -> list[Amendment]:
        if not self.homebrew:
            return []
        data = json.dumps(self.homebrew).encode()
        found = plan(printed, [], read_set(data, printed, self.ruleset, {self.ruleset: self.ruleset}), ())
        if found.faults:
            raise RuleError(f"The homebrew in {NAME} cannot be used. {found.faults[0]}")
        return [each.amendment for each in found.changes if each.amendment.entry]

    def book(self, printed: Any) -> Any:
        """The Book that the cues were written for."""
        return amend(printed, self.amendments(printed))


def digest_of(markdown: str) -> str:
    return hashlib.sha256(markdown.encode()).hexdigest()


def write_companion(companion: Companion) -> str:
    fields = adapter_for(Companion).dump_python(companion, mode="json", exclude_defaults=True)
    lines = (
        f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False, indent=None if key == 'places' else 2)}"
        for key, value in {"format": FORMAT, "version": VERSION, **fields}.items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_companion(text: str) -> Companion:
    try:
        head = adapter_for(dict).validate_json(text)
        if head.get("format") != FORMAT or type(head.get("version")) is not int:
            raise RuleError(f'In {NAME}, "format" must be "{FORMAT}" and "version" {VERSION}.')
        if head["version"] > VERSION:
            raise RuleError(f"The file is of a later version than {VERSION}, which this Delvekeep reads.")
        companion: Companion = adapter_for(Companion).validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        where = f" at {quoted(' '.join(map(str, fault['loc'])))}" * bool(fault["loc"])
        state = "is past a limit" if fault["type"].endswith("too_long") else "is damaged or cut short"
        raise RuleError(f"{NAME} {state}{where}: {fault['msg'][:120]}.") from None
    if len({spot.number for spot in companion.places}) < len(companion.places):
        raise RuleError(f"In {NAME}, two places have the same number.")
    return companion


def spots_of(adventure: Adventure) -> tuple[Spot, ...]:
    """Nothing if it has no map. Otherwise every place, since a door may lead to one that is not drawn."""
    spots = tuple(Spot(it.number, it.heading, it.floor, it.outline) for it in adventure.places)
    return spots if any(spot.floor or spot.outline for spot in spots) else ()


def on_the_map(adventure: Adventure, marks: Mapping[int, int], spots: tuple[Spot, ...]) -> Adventure:
    """Each place with its number and its shape. One that was added since has a new number, and no shape."""
    if not spots:
        return adventure
    free, found = {spot.number: spot for spot in spots}, {}
    marked = [place for place in adventure.places if marks.get(place.number) in free]
    # A place that was copied has its mark twice.
    for place in sorted(marked, key=lambda it: it.heading != free[marks[it.number]].heading):
        if marks[place.number] in free:
            found[place.number] = free.pop(marks[place.number])
    for part in ("heading", "name", "key"):
        waiting = _by(part, [place for place in adventure.places if place.number not in found])
        for key, was in _by(part, [Place(it.number, it.heading) for it in free.values()]).items():
            if key in waiting:
                found[waiting[key].number] = free.pop(was.number)
    highest = max(number for spot in spots for number in _numbers_in(spot) if number <= _HIGHEST_NUMBER)
    places = (
        replace(place, number=spot.number, floor=spot.floor, outline=spot.outline)
        if (spot := found.get(place.number))
        else replace(place, number=highest + place.number)
        for place in adventure.places
    )
    return replace(adventure, places=tuple(places))


def rescaled(adventure: Adventure, drawn: MapPicture, width: int, height: int) -> Adventure:
    """With its outlines in the pixels of the picture as it is kept."""
    if (width, height) == (drawn.width, drawn.height):
        return adventure

    def moved(points: tuple[Point, ...]) -> tuple[Point, ...]:
        inside = ((min(max(x / drawn.width, 0), 1), min(max(y / drawn.height, 0), 1)) for x, y in points)
        return tuple((round(x * width), round(y * height)) for x, y in inside)

    def fitted(outline: Outline) -> Outline:
        covers = tuple(replace(cover, points=moved(cover.points)) for cover in outline.covers)
        return replace(outline, points=moved(outline.points), covers=covers)

    places = (replace(place, outline=place.outline and fitted(place.outline)) for place in adventure.places)
    return replace(adventure, places=tuple(places))


def _by(part: str, places: list[Place]) -> dict[str, Place]:
    """Those that no other shares this part with."""
    keyed = [(name_key(getattr(place, part)), place) for place in places]
    counts = Counter(key for key, _ in keyed)
    return {key: place for key, place in keyed if key and counts[key] == 1}


def _numbers_in(spot: Spot) -> list[int]:
    doors, covers = spot.floor.doors if spot.floor else (), spot.outline.covers if spot.outline else ()
    return [spot.number, *(door.to for door in doors), *(cover.to for cover in covers)]
