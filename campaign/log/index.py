"""Index each line under its audience, so that a page of the log reads only the Events that it shows.

A line is filed under the characters that its own words name, never those that its action touched: the
index then tells a reader nothing that the line does not.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet

from campaign.access import Seat
from campaign.log.lines import Line
from campaign.models import Campaign, Event, LogIndexEntry
from plumbing.prepared import insert_rows, prepared

# What the log can be filtered by: a label, and the kinds of line that it covers.
FAMILIES = {
    "talk": ("Talk", "chat whisper"),
    "dice": ("Rolls", "roll save test ask"),
    "fights": ("Fights", "fight round declare encounter"),
    "health": ("Harm and healing", "harm heal effect"),
    "deaths": ("Deaths and returns", "death resurrection"),
    "magic": ("Magic and faith", "cast potion stone crafting identify faith temple"),
    "goods": ("Loot, gear and money", "loot gear gold stash shop"),
    "growth": ("Experience and levels", "xp level points award"),
    "people": ("Characters and parties", "character creation edit request review party"),
    "world": ("Reveals, quests and the world", "reveal quest wiki page show map"),
    "time": ("Time and game nights", "time night recap"),
    "undo": ("Undone and overruled", "undo redo overrule"),
    "other": ("Everything else", ""),
}
_FAMILY_OF = {kind: family for family, (_, kinds) in FAMILIES.items() for kind in kinds.split()}


def heading(audience: str, family: str, character_id: int) -> str:
    """An empty `family` stands for any kind, and a `character_id` of 0 for anyone."""
    return f"{audience}:{family}:{character_id}"


def audiences_of(seat: Seat) -> tuple[str, str]:
    return "gms" if seat.is_gm else "others", str(seat.user.pk)


def mark(campaign: Campaign, events: Iterable[Event]) -> None:
    """Index new Events. One that has no marks is on no page of the log."""
    names = _names(campaign.pk)
    rows = [
        (campaign.pk, each, event.number)
        for event in events
        for each in sorted({each for line in event.lines for each in _headings(line, names)})
    ]
    insert_rows(LogIndexEntry, ("campaign_id", "heading", "number"), rows)


def unmark(campaign: Campaign, event: Event) -> None:
    """Before its lines change. A mark under a name that has since gone stays, and leads to no line."""
    names = _names(campaign.pk)
    headings = {each for line in event.lines for each in _headings(line, names)}
    LogIndexEntry.objects.filter(campaign=campaign, heading__in=headings, number=event.number).delete()


@prepared
def _names(campaign_id: int) -> QuerySet[Model, tuple[int, str]]:
    characters: QuerySet[Any] = apps.get_model("characters", "Character").objects.filter(campaign=campaign_id)
    return characters.filter(dismissed=False).values_list("pk", "name")


def _headings(line: Line, names: Sequence[tuple[int, str]]) -> Iterator[str]:
    to, text = line["to"], line["text"]
    audiences = [*["gms"] * to["gms"], *["others"] * to["others"], *map(str, to["users"])]
    named = [pk for pk, name in names if name in text and _stands_alone(name, text)]
    for parts in product(audiences, ("", _FAMILY_OF.get(line["kind"], "other")), (0, *named)):
        yield heading(*parts)


def _stands_alone(name: str, text: str) -> bool:
    """Al is not named in "Aldric". Scripts that put no spaces between words have no such boundary."""
    return bool(re.search(rf"(?<![0-9A-Za-zÀ-ӿ]){re.escape(name)}(?![0-9A-Za-zÀ-ӿ])", text))


def file_event(event: Event) -> None:
    mark(event.campaign, [event])
