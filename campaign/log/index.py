"""Index each line under its audience, so that a page of the log reads only the Events that it shows."""

from itertools import product, starmap

from campaign.access import Seat
from campaign.models import Event, LogIndexEntry
from plumbing.prepared import insert_rows

# What the log can be filtered by: a label, and the kinds of line that it covers.
FAMILIES = {
    "talk": ("Talk", "chat speech narration whisper question"),
    "dice": ("Rolls", "roll save test ask"),
    "fights": ("Fights", "fight round declare encounter"),
    "health": ("Harm and healing", "harm heal effect"),
    "deaths": ("Deaths and returns", "death resurrection"),
    "magic": ("Magic and faith", "cast potion stone crafting identify faith temple"),
    "goods": ("Loot, gear and money", "loot gear gold stash shop"),
    "growth": ("Experience and levels", "xp level points award"),
    "people": ("Characters and parties", "character creation edit request review party"),
    "world": ("Reveals, quests and the world", "reveal quest wiki page show map"),
    "adventures": ("Adventures", "adventure move search cue point light meal wandering table"),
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


def add(*events: Event) -> None:
    """An Event that is not in the index is on no page of the log."""
    rows = [(event.campaign_id, each, event.number) for event in events for each in sorted(_headings(event))]
    insert_rows(LogIndexEntry, ("campaign_id", "heading", "number"), rows)


def remove(event: Event) -> None:
    """Before its lines change."""
    filed = LogIndexEntry.objects.filter(campaign=event.campaign_id, number=event.number)
    filed.filter(heading__in=_headings(event)).delete()


def _headings(event: Event) -> set[str]:
    found: set[str] = set()
    for line in event.lines:
        to, family = line["to"], _FAMILY_OF.get(line["kind"], "other")
        audiences = [*["gms"] * to["gms"], *["others"] * to["others"], *map(str, to["users"])]
        found.update(starmap(heading, product(audiences, ("", family), (0, *line["about"]))))
    return found
