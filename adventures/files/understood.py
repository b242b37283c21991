"""What was understood of a pasted text, to be shown before anything is kept."""

from collections import defaultdict
from dataclasses import dataclass

from adventures.cues.scope import scope_of
from adventures.files.reading import AdventureFile
from adventures.prepare.overview import KINDS
from campaign.access import Seat
from rules.adventures import check
from rules.adventures.place_text import Exit
from rules.adventures.stories.notes import by_heading
from rules.adventures.stories.writing import as_shown, shortened

MOST_PLACES_SHOWN = 200
MOST_LISTED = 30
LONGEST_EXCERPT = 300


@dataclass(frozen=True)
class Listing:
    heading: str
    lines: list[str]
    count: int

    @property
    def more(self) -> int:
        return self.count - len(self.lines)


@dataclass(frozen=True)
class Outline:
    """A place in brief. All of it is plain text."""

    heading: str
    aloud: str
    cues: list[str]
    exits: tuple[Exit, ...]


@dataclass(frozen=True)
class Understood:
    title: str
    count: int
    exits: int
    nowhere: int
    places: list[Outline]
    faults: list[Listing]
    notes: list[Listing]

    @property
    def more(self) -> int:
        return self.count - len(self.places)


def understood(seat: Seat, file: AdventureFile) -> Understood:
    adventure, faults = file.adventure, defaultdict(list)
    for found in check.findings(adventure, scope_of(seat, adventure)):
        where = getattr(found.where, "heading", found.where.name)
        what = f"{found.what} " * (found.kind == "bad_cue")
        faults[KINDS[found.kind]].append(
            where if found.kind in ("stuck", "unreachable") else f"{where}: {what}{found.cause}"
        )
    ways = [way for place in adventure.places for way in adventure.exits(place)]
    places = [
        Outline(
            place.heading,
            shortened(as_shown(place.parts.read_aloud), LONGEST_EXCERPT),
            [f"{{{cue.text}}}" for cue in place.parts.cues[:MOST_LISTED]],
            adventure.exits(place)[:MOST_LISTED],
        )
        for place in adventure.places[:MOST_PLACES_SHOWN]
    ]
    notes = {heading: list(map(str, found)) for heading, found in by_heading(file.notes).items()}
    nowhere = sum(not (way.to or way.ending) for way in ways)
    return Understood(
        adventure.title, len(adventure.places), len(ways), nowhere, places, _listed(faults), _listed(notes)
    )


def _listed(lists: dict[str, list[str]]) -> list[Listing]:
    return [Listing(heading, lines[:MOST_LISTED], len(lines)) for heading, lines in lists.items()]
