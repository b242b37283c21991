"""What Ctrl-K can do. A game adds its own with `Game.shortcuts`."""

from dataclasses import dataclass

from campaign.navigation.sections import Who


@dataclass(frozen=True)
class Shortcut:
    """It opens a panel, or else a page, whose route takes only the campaign."""

    route: str
    label: str
    icon: str
    # Other words by which people look for it.
    words: str = ""
    who: Who = Who.GMS
    is_page: bool = False
    query: str = ""
    # Whether it is offered before anything is typed.
    likely: bool = False
    needs_adventures: bool = False
    # Whether what it starts goes on at the table, which then opens.
    to_table: bool = False
    # It is offered to a player for each living character of theirs, whose id the route then takes too.
    for_own: bool = False


_NEW = "add create make write"
_ADVENTURES = (
    ("new_adventure", "New adventure", "plus", f"{_NEW} dungeon module"),
    ("draw_dungeon", "Draw a dungeon", "map", "generate random new adventure"),
    ("upload_adventure", "Upload an adventure", "keep", "importing load file dungeon"),
)

SHORTCUTS = (
    Shortcut(
        "choose_adventure",
        "Start an adventure",
        "keep",
        "begin run play enter dungeon delve",
        likely=True,
        needs_adventures=True,
        to_table=True,
    ),
    Shortcut("show", "Show a handout", "picture", "share reveal display image map page", likely=True),
    Shortcut("pass_time", "Pass time", "clock", "rest sleep wait advance clock hours days", likely=True),
    Shortcut("new_page", "New page", "quill", f"{_NEW} wiki note quest", Who.PLAYING, True, likely=True),
    Shortcut("new_page", "New private note", "hidden", _NEW, Who.PLAYING, True, "?audience=private"),
    Shortcut("people", "Invite players", "people", "invitation add friends join link qr code", is_page=True),
    Shortcut("add_map", "New map", "map", f"{_NEW} upload"),
    Shortcut("propose_nights", "Propose dates", "moon", "schedule plan new game night session poll"),
    Shortcut("add_random_table", "New random table", "dice", _NEW, is_page=True, needs_adventures=True),
    *(Shortcut(*each, needs_adventures=True) for each in _ADVENTURES),
)
