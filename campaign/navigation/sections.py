"""The places to go and their pages. A game adds its own pages with `Game.tabs`."""

from dataclasses import dataclass
from enum import Enum


class Who(Enum):
    ALL = "all"
    # GMs and players, but not spectators.
    PLAYING = "playing"
    GMS = "gms"


@dataclass(frozen=True)
class Section:
    """A place in the bar. It leads to the first of its tabs, and is left out for those who have none."""

    label: str
    icon: str


@dataclass(frozen=True)
class Tab:
    section: Section
    rank: int
    route: str
    label: str
    # Other words by which people look for it.
    words: str = ""
    who: Who = Who.ALL
    # It holds every page under its own address, and under these, which start inside the campaign.
    holds: tuple[str, ...] = ()
    needs_adventures: bool = False


HOME = Section("Home", "home")
TABLE = Section("Table", "dice")
PLAY = Section("Play", "dice")
STORY = Section("Story", "quill")
PARTY = Section("Party", "people")
WORLD = Section("World", "map")
PREPARE = Section("Prepare", "pack")
RULES = Section("Rules", "book")
SECTIONS = (HOME, TABLE, PLAY, STORY, PARTY, WORLD, PREPARE, RULES)

TABS = (
    Tab(HOME, 10, "campaign", "Overview", "quests", holds=("changes/",)),
    Tab(HOME, 20, "people", "Players", "people members seats invitations spectators leave"),
    Tab(HOME, 30, "nights", "Game nights", "sessions schedule calendar dates"),
    Tab(HOME, 40, "by_post", "Play by post", "deadlines standing orders away"),
    Tab(HOME, 50, "campaign_settings", "Settings", "options rename approval archive delete", Who.GMS),
    Tab(HOME, 60, "discord", "Discord", "webhook", Who.GMS),
    Tab(HOME, 70, "downloads", "Downloads", "export backup print"),
    Tab(TABLE, 10, "table", "Table", "play chat dice", holds=("parties/", "cues/", "screen/", "fights/")),
    Tab(STORY, 10, "story", "Story", "posts scenes", holds=("log/", "posts/", "scenes/")),
    Tab(
        PARTY,
        10,
        "characters",
        "Characters",
        "sheets heroes pcs npcs",
        holds=("drafts/", "pool/", "portraits/"),
    ),
    Tab(PARTY, 20, "party", "Stash", "loot treasure gold ledger"),
    Tab(WORLD, 10, "wiki", "Wiki", "notes pages lore"),
    Tab(WORLD, 20, "maps", "Maps", "atlas pins"),
    Tab(WORLD, 30, "journal", "Journal", "recaps diary history log"),
    Tab(WORLD, 50, "pictures", "Pictures", "images art gallery", Who.GMS, holds=("pictures/",)),
    Tab(PREPARE, 10, "adventures", "Adventures", "dungeons modules", Who.GMS, ("outings/",), True),
    Tab(PREPARE, 40, "random_tables", "Random tables", "rollable", Who.GMS, needs_adventures=True),
    Tab(PREPARE, 50, "homebrew", "Homebrew", "custom", Who.GMS, holds=("homebrew-files/", "powers/")),
    Tab(PREPARE, 60, "import_notes", "Import notes", "obsidian notion markdown vault upload", Who.GMS),
    Tab(RULES, 10, "rules", "Reference", "rulebook help"),
    Tab(RULES, 20, "rulings", "Rulings"),
    Tab(RULES, 30, "house_rules", "House rules", "options variants"),
)

WITH_NO_GM = (
    Tab(PLAY, 10, "solo", "Play"),
    Tab(STORY, 10, "solo_story", "Story"),
    Tab(RULES, 10, "rules", "Rules"),
)
