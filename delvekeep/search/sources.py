"""What search looks through. Each source starts from its app's `access`, and yields its best hits first."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from django.urls import reverse

from adventures import search as adventure_search
from campaign.access import Seat
from campaign.log import search as log_search
from campaign.log.lines import visible
from characters.access import known, readable
from characters.models import Item, Shown
from delvekeep.reference.search import search as search_rules
from parties.access import parties
from plumbing.words import Piece, Query
from rules.clock import format_time
from table.posts.plain import plain_text
from world.journal import access as journal_access
from world.maps import access as maps_access
from world.wiki import link_names, markup, redaction, search as wiki
from world.wiki.directory import Directory

Row = TypeVar("Row", bound=tuple[Any, ...])


@dataclass(frozen=True)
class Hit:
    title: list[Piece]
    url: str
    note: str
    snippet: list[Piece]
    closeness: int


def _hit(query: Query, title: str, url: str, note: str = "", text: str = "") -> Hit:
    return Hit(query.marked(title), url, note, query.snippet(text), query.closeness(title))


def _sift(query: Query, rows: Iterable[Row], searched: int = 1) -> list[Row]:
    """For what a campaign has too few of to need an index. A row starts with its texts, the title first."""
    found = [row for row in rows if query.matches(" ".join(row[:searched]))]
    return sorted(found, key=lambda row: query.closeness(row[0]))


def characters(seat: Seat, query: Query, most: int) -> Iterator[Hit]:
    rows = known(seat).order_by("npc", "-pk").values_list("name", "pk", "npc", "shown")
    for name, pk, npc, shown in _sift(query, rows):
        # One that is known only by name has no sheet to open.
        route, ids = ("sheet", [pk]) if seat.is_gm or shown == Shown.FULL else ("table", [])
        yield _hit(query, name, reverse(route, args=[seat.campaign.pk, *ids]), "The GM's" if npc else "")


def pages(seat: Seat, query: Query, most: int) -> Iterator[Hit]:
    found = wiki.find(seat, query, most)
    directory = Directory(seat, only_for=[page.body for page in found])
    for page in found:
        text = wiki.plain(link_names.worded(directory, markup.open_text(directory, page)))
        yield _hit(query, page.title, page.get_absolute_url(), page.get_kind_display(), text)


def recaps(seat: Seat, query: Query, most: int) -> Iterator[Hit]:
    rows = journal_access.recaps(seat).values_list("title", "text", "pk")
    directory = Directory(seat, only_for=[text for _, text, _ in rows])
    read = [
        (title, wiki.plain(link_names.worded(directory, redaction.read(directory, text).text)), pk)
        for title, text, pk in rows
    ]
    for title, text, pk in _sift(query, read, searched=2):
        yield _hit(query, title, reverse("recap", args=[seat.campaign.pk, pk]), text=text)


def maps(seat: Seat, query: Query, most: int) -> Iterator[Hit]:
    places = [(chart.name, chart, "Map") for chart in maps_access.maps(seat)]
    places += [(pin.label, pin.map, f"On {pin.map}") for pin in maps_access.pins(seat).order_by("pk")]
    for name, chart, note in _sift(query, places):
        yield _hit(query, name, chart.get_absolute_url(), note)


def adventures(seat: Seat, query: Query, most: int) -> Iterator[Hit]:
    for each in adventure_search.find(seat, query, most):
        yield _hit(query, each.title, each.url, each.note, each.text)


def gear(seat: Seat, query: Query, most: int) -> Iterator[Hit]:
    sheets = readable(seat).values_list("purse_id", "name", "pk")
    holders = {purse: (name, pk) for purse, name, pk in sheets}
    stashes = {party.purse_id: party for party in parties(seat)}
    items = Item.objects.filter(campaign=seat.campaign).order_by("pk").values_list("name", "purse_id")
    for name, purse in _sift(query, dict.fromkeys(items)):
        if purse in holders:
            holder, pk = holders[purse]
            yield _hit(query, name, reverse("sheet", args=[seat.campaign.pk, pk]), holder)
        elif purse in stashes:
            yield _hit(query, name, stashes[purse].get_absolute_url(), stashes[purse].name)


def bestiary(seat: Seat, query: Query, most: int) -> Iterator[Hit]:
    if not (seat.is_gm and "monsters" in seat.game.printed_tables):
        return
    rows = [(each.name, ", ".join([*each.tags, *each.abilities]), each.mr) for each in seat.book.monsters]
    for name, traits, mr in _sift(query, rows, searched=2):
        yield _hit(query, name, reverse("monster", args=[seat.campaign.pk, name]), f"MR {mr}", traits)


def rules(seat: Seat, query: Query, most: int) -> Iterator[Hit]:
    for each in search_rules(seat, " ".join(query.words)):
        name, _, topic = each.title.partition(" · ")
        yield _hit(query, name, each.url, topic, each.snippet)


def log(seat: Seat, query: Query, most: int) -> Iterator[Hit]:
    for event in log_search.find(seat, query, most):
        text = " ".join(plain_text(line) for line in visible(event.lines, seat))
        url = f"{reverse('log', args=[seat.campaign.pk])}?before={event.number + 1}#event-{event.number}"
        yield Hit([(event.who, False)], url, format_time(event.game_time), query.snippet(text), closeness=2)


SOURCES: dict[str, Callable[[Seat, Query, int], Iterator[Hit]]] = {
    "Characters": characters,
    "World": pages,
    "Maps": maps,
    "Adventures": adventures,
    "Journal": recaps,
    "Bestiary": bestiary,
    "Rules": rules,
    "Gear": gear,
    "Log and chat": log,
}
