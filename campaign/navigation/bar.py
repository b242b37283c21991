"""What one seat is offered, and where it is. Nothing here makes a query."""

from dataclasses import dataclass
from functools import cache

from campaign.access import Seat
from campaign.awaited.waits import own_waits
from campaign.games import Game
from campaign.navigation.sections import HOME, RULES, SECTIONS, TABLE, TABS, WITH_NO_GM, Section, Tab, Who
from campaign.templatetags.ui import address

MOST_IN_BAR = 6


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    # As `aria-current` has it: "page", "true" for what holds this page, or "false".
    current: str
    icon: str = ""
    # Whether it bears the mark when something waits.
    marked: bool = False


@dataclass(frozen=True)
class Bar:
    sections: list[Link]
    # What stands beside the search: a player's sheet, or the rules where the bar has no room for them.
    beside: Link | None
    # The section that holds this page, and its tabs if it has more than one.
    title: str
    tabs: list[Link]


def admitted(seat: Seat) -> frozenset[Who]:
    may = {Who.ALL: True, Who.PLAYING: seat.plays, Who.GMS: seat.is_gm}
    return frozenset(who for who in Who if may[who])


def tabs_for(seat: Seat) -> tuple[Tab, ...]:
    return WITH_NO_GM if seat.campaign.narrated else tabs_of(seat.game, admitted(seat))


@cache
def tabs_of(game: Game, among: frozenset[Who]) -> tuple[Tab, ...]:
    tabs = (tab for tab in (*TABS, *game.tabs) if game.adventuring or not tab.needs_adventures)
    offered = (tab for tab in tabs if tab.who in among)
    return tuple(sorted(offered, key=lambda tab: (SECTIONS.index(tab.section), tab.rank)))


def holder(tabs: tuple[Tab, ...], inside: str) -> Tab | None:
    """The tab with the longest address that `inside` begins with. The home page's holds only itself."""
    held = (tab for start, tab in _starts(tabs) if (inside.startswith(start) if start else not inside))
    return next(held, None)


@cache
def _starts(tabs: tuple[Tab, ...]) -> list[tuple[str, Tab]]:
    root = address("campaign", 0)
    starts = [(at, tab) for tab in tabs for at in (address(tab.route, 0).removeprefix(root), *tab.holds)]
    return sorted(starts, key=lambda pair: -len(pair[0]))


def bar_for(seat: Seat, path: str) -> Bar:
    pk, tabs, marked = seat.campaign.pk, tabs_for(seat), _marked(seat)
    here = holder(tabs, path.removeprefix(address("campaign", pk)))
    sections: dict[Section, Link] = {}
    row = []
    for tab in tabs:
        url, section = address(tab.route, pk), tab.section
        within = here is not None and here.section is section
        if section not in sections:
            current = _current(url == path, within)
            sections[section] = Link(section.label, url, current, section.icon, section is marked)
        if within:
            row.append(Link(tab.label, url, _current(url == path, tab is here)))
    beside = sections.pop(RULES) if len(sections) > MOST_IN_BAR else own_sheet(seat)
    return Bar([*sections.values()], beside, here.section.label if here else "", row if row[1:] else [])


def _current(is_page: bool, holds_page: bool) -> str:
    return "page" if is_page else "true" if holds_page else "false"


def _marked(seat: Seat) -> Section:
    """Both list all that waits. Home is for when none of it is answered at the table."""
    table = address("table", seat.campaign.pk)
    urls = [wait.url or table for wait in own_waits(seat) if wait.counts]
    return HOME if urls and not any(url.startswith(table) for url in urls) else TABLE


def own_sheet(seat: Seat) -> Link | None:
    if seat.is_gm or not seat.plays or seat.campaign.narrated:
        return None
    return Link("My sheet", address("own_sheet", seat.campaign.pk), "false", "shield")
