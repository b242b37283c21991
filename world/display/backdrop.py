"""The picture that heads the table: an upload, or else one of the drawings in `static/scenes/`."""

import re
from dataclasses import dataclass

from campaign.access import Seat
from rules.clock import DAY, HOUR, SUNRISE
from world.display.shown import on_table

# Each drawing, with the words that call for it. The first wins a tie.
DRAWINGS = {
    "dungeon": "dungeon door doorway corridor passage room chamber hall stair step wall ceiling floor pillar "
    "arch crypt tomb vault cellar cell temple portcullis",
    "cave": "cave cavern grotto tunnel mine stalactite stalagmite burrow lair chasm",
    "forest": "forest wood woodland tree grove glade thicket jungle swamp",
    "town": "town city village street market square inn tavern alley harbour gate",
    "camp": "camp campfire tent bivouac",
    "road": "road track trail path hill mountain moor valley journey field sky",
}
_CALLS_FOR = {name: re.compile(rf"\b(?:{words.replace(' ', '|')})s?\b") for name, words in DRAWINGS.items()}
_UNDERGROUND = ("dungeon", "cave")
# Each light, and the moment of the day at which it ends.
_LIGHTS = (("night", SUNRISE - HOUR), ("dawn", SUNRISE + HOUR), ("day", 18 * HOUR), ("dusk", 20 * HOUR))


@dataclass(frozen=True)
class Backdrop:
    """All of it may go to players."""

    drawing: str
    now: int
    picture_id: int | None = None
    title: str = ""
    line: str = ""
    # What the picture shows, for someone who cannot see it.
    described: str = ""

    @property
    def file(self) -> str:
        return f"scenes/{self.drawing}.svg"

    @property
    def light(self) -> str:
        if self.drawing in _UNDERGROUND:
            return f"in-{self.drawing}"
        return next((light for light, ends in _LIGHTS if self.now % DAY < ends), "night")


def drawing_for(text: str, otherwise: str) -> str:
    counts = {name: len(words.findall(text.lower())) for name, words in _CALLS_FOR.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else otherwise


def set_by_the_gm(seat: Seat) -> Backdrop:
    """Costs no query. Until a scene is set, the party is on the road."""
    row = on_table(seat)
    drawing = row.scene_drawing
    if drawing not in DRAWINGS:
        drawing = drawing_for(row.scene_title, "") or drawing_for(row.scene_line, "road")
    title = row.scene_title or seat.campaign.name
    return Backdrop(drawing, seat.now, row.scene_picture_id, title, row.scene_line)
