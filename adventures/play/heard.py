"""What was read out at a move, so far as it may still be shown. The log holds only digests of it.

So an undo, starting afresh or an edit takes the text out of Story, and what a GM writes into a place after
the party has left it stays out.
"""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from adventures.models import Marker, Place
from campaign.access import Seat
from campaign.log.lines import LineData
from rules.adventures import values
from rules.adventures.place_text import read_place

# An archive renumbers these.
_PICTURE = re.compile(r"/campaigns/[0-9]+/pictures/[0-9]+/")
_BREAK = re.compile(r"\n[ \t]*\n")


def note_of(place: values.Place) -> LineData:
    """For the GMs' line of a move."""
    return {"place": place.number, "heard": [digest for digest, _ in _paragraphs(place.parts.read_aloud)]}


@dataclass(frozen=True)
class Reached:
    """The texts of some places that parties have reached, in any adventure, by the place's number."""

    texts: dict[int, list[str]]
    # By the Event that brought a party there and the place's number: the text that is on the table.
    present: dict[tuple[int, int], str]

    @classmethod
    def among(cls, seat: Seat, numbers: Iterable[int]) -> "Reached":
        found, wanted = cls({}, {}), set(numbers)
        if not wanted:
            return found
        rows = Marker.objects.filter(campaign=seat.campaign)
        markers = list(rows.values_list("run__adventure", "reached", "moved", "place", "inside"))
        reached = {(adventure, each) for adventure, known, *_ in markers for each in wanted & set(known)}
        moves = {(adventure, place, moved) for adventure, _, moved, place, inside in markers if inside}
        places = Place.objects.filter(
            adventure__in={pk for pk, _ in reached}, number__in={number for _, number in reached}
        )
        for adventure, number, text in places.values_list("adventure", "number", "text"):
            if (adventure, number) in reached:
                found.texts.setdefault(number, []).append(aloud := _read_aloud(text))
                found.present.update(
                    {(it[2], number): aloud for it in moves if it[:2] == (adventure, number)}
                )
        return found

    def text(self, event_number: int, note: LineData) -> str:
        """Markdown that any player may read."""
        if (event_number, note["place"]) in self.present:
            return self.present[event_number, note["place"]]
        heard = note.get("heard", [])
        kept = (
            "\n\n".join(words for digest, words in _paragraphs(text) if digest in heard)
            for text in self.texts.get(note["place"], ())
        )
        return max(kept, key=len, default="")


@lru_cache(maxsize=128)
def _read_aloud(text: str) -> str:
    return read_place(text).read_aloud


def _paragraphs(text: str) -> list[tuple[str, str]]:
    found = (each.strip("\n") for each in _BREAK.split(text) if each.strip())
    return [(hashlib.sha256(_PICTURE.sub("", each).encode()).hexdigest()[:12], each) for each in found]
