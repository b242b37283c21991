"""The picture that heads the table: an upload, or else one of the drawings in `static/scenes/`."""

import re
from dataclasses import dataclass
from zlib import crc32

from campaign.access import Seat
from rules.clock import DAY, HOUR, SUNRISE
from world.display.shown import on_table

# Each drawing, with the words that call for it. The first wins a tie.
_SETTINGS = {
    "dungeon": "dungeon door doorway corridor passage room chamber hall stair step wall ceiling floor pillar "
    "arch crypt tomb vault cellar cell temple portcullis",
    "cave": "cave cavern grotto tunnel mine stalactite stalagmite burrow lair chasm",
    "forest": "forest wood woodland tree grove glade thicket jungle swamp",
    "town": "town city village street market square inn tavern alley harbour gate",
    "camp": "camp campfire tent bivouac",
    "road": "road track trail path hill mountain moor valley journey field sky",
}
# Kinds of room, which take the place of the plain dungeon.
_ROOMS = {
    "flooded": "water flood flooded floated floating submerged sunken cistern sewer pool wade",
    "stores": "store storeroom cellar pantry kitchen cook barrel cask crate sack jar box heap peg counter "
    "toll wares shop",
    "crypt": "crypt tomb grave coffin sarcophagus ossuary catacomb skull skeleton bone",
    "library": "library book volume scroll shelf shelves desk ledger archive file pen ink",
    "stairs": "stair staircase stairway step landing",
    "hall": "hall pillar column temple shrine chapel nave aisle altar pew choir stall saint statue idol "
    "throne bell monk priest",
}
DRAWINGS = _SETTINGS | _ROOMS
_CALLS_FOR = {name: re.compile(rf"\b(?:{words.replace(' ', '|')})s?\b") for name, words in DRAWINGS.items()}
_UNDERGROUND = dict.fromkeys(["dungeon", *_ROOMS], "dungeon") | {"cave": "cave", "flooded": "cave"}
# The whole drawing, and a closer look at either side.
_FRAMES = ("0 0 960 400", "0 34 800 333", "160 34 800 333")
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
    # Any number. It mirrors and frames the drawing, so that two places of one kind differ.
    angle: int = 0

    @property
    def frame(self) -> str:
        return _FRAMES[self.angle % len(_FRAMES)]

    @property
    def mirrored(self) -> bool:
        return self.angle % 2 == 1

    @property
    def file(self) -> str:
        return f"scenes/{self.drawing}.svg"

    @property
    def light(self) -> str:
        if self.drawing in _UNDERGROUND:
            return f"in-{_UNDERGROUND[self.drawing]}"
        return next((light for light, ends in _LIGHTS if self.now % DAY < ends), "night")


def drawing_for(text: str, otherwise: str) -> str:
    counts = {name: len(words.findall(text.lower())) for name, words in _CALLS_FOR.items()}
    # A hall with water in it is a flooded one.
    counts["flooded"] *= 2
    setting, room = (max(names, key=counts.__getitem__) for names in (_SETTINGS, _ROOMS))
    if counts[room] and (setting == "dungeon" or not counts[setting]):
        return room
    return setting if counts[setting] else otherwise


def drawn_from(text: str, now: int) -> Backdrop:
    """For a place in an adventure. Give only words that its players have been read."""
    words = " ".join(re.findall(r"[^\W\d_]+", text))
    return Backdrop(drawing_for(words, "dungeon"), now, angle=crc32(words.encode()))


def set_by_the_gm(seat: Seat) -> Backdrop:
    """Costs no query. Until a scene is set, the party is on the road."""
    row = on_table(seat)
    drawing = row.scene_drawing
    if drawing not in DRAWINGS:
        drawing = drawing_for(row.scene_title, "") or drawing_for(row.scene_line, "road")
    title = row.scene_title or seat.campaign.name
    return Backdrop(drawing, seat.now, row.scene_picture_id, title, row.scene_line)
