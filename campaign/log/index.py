"""Index each line under its audience, so that a page of the log reads only the Events that it shows."""

import re
from collections.abc import Sequence
from itertools import product, starmap

from campaign.access import Seat
from campaign.log import story
from campaign.log.lines import Line, readers_of
from campaign.log.preparation import in_play_for
from campaign.models import Event, LogIndexEntry
from plumbing.prepared import insert_rows

# What the log can be filtered by: a label, and the kinds of line that it covers.
FAMILIES = {
    "talk": ("Talk", "chat speech narration whisper question scene"),
    "dice": ("Rolls", "roll save test ask"),
    "fights": ("Fights", "fight round declare encounter"),
    "health": ("Harm and healing", "harm heal effect"),
    "deaths": ("Deaths and returns", "death resurrection"),
    "magic": ("Magic and faith", "cast potion stone crafting identify faith temple"),
    "goods": ("Loot, gear and money", "loot gear gold stash shop"),
    "growth": ("Experience and levels", "xp level points award"),
    "people": ("Characters and parties", "character creation edit request review party"),
    "world": ("Reveals, quests and the world", "reveal quest wiki page notes show map"),
    "adventures": ("Adventures", "adventure move search cue point light meal wandering table"),
    "time": ("Time and game nights", "time night recap"),
    "undo": ("Undone and overruled", "undo redo overrule"),
    "other": ("Everything else", ""),
}
_FAMILY_OF = {kind: family for family, (_, kinds) in FAMILIES.items() for kind in kinds.split()}
# In place of a family: all but preparation.
PLAY = "play"
OLD_ROUND = "move"
_ROUND = re.compile("[0-9]{1,18}-[0-9]{1,18}")


def heading(audience: str, family: str, character_id: int) -> str:
    """An empty `family` stands for any kind, and a `character_id` of 0 for anyone."""
    return f"{audience}:{family}:{character_id}"


def mentioning(user_id: int) -> str:
    """The posts that mention someone, whether or not they may read them."""
    return f"mention{user_id}"


def holding(picture_id: int) -> str:
    return f"picture{picture_id}"


def pictures_in_posts(campaign_id: int) -> set[int]:
    # Letters and digits sort alike in every collation, so the index serves this range.
    filed = LogIndexEntry.objects.filter(campaign=campaign_id, heading__range=("picture0", "picturez"))
    return {int(each.removeprefix("picture")) for each in filed.values_list("heading", flat=True)}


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
        family = _FAMILY_OF.get(line["kind"], "other")
        found.update(starmap(heading, product(readers_of(line), ("", family), (0, *line["about"]))))
        found.update(holding(each[0]) for each in line["data"].get("pictures", ()))
        found.update(map(mentioning, line["data"].get("mentioned", ())))
        if "scene" in line["data"]:
            found.add(whole_scene(line["data"]["scene"]))
    found |= play_headings(event.lines, event.by_gm)
    if _ROUND.fullmatch(key := round_of(event)):
        found.add(whole_round(key))
    return found | story_headings(event.lines) if event.standing else found


def play_headings(lines: Sequence[Line], by_gm: bool) -> set[str]:
    return {heading(audience, PLAY, 0) for audience in in_play_for(lines, by_gm)}


def round_of(event: Event) -> str:
    """The key of the round that it is a step of, or "". In an old log, only a move holds one together."""
    if not event.lines or event.kind in story.POSTS:
        return ""
    key: str = event.lines[0]["data"].get("round", "")
    if _ROUND.fullmatch(key):
        return key
    joined = event.group != event.number and event.kind == "round"
    return f"{OLD_ROUND}{event.group}" * (joined or any(map(story.heads_round, event.lines)))


def whole_round(key: str) -> str:
    return f"round{key}"


def story_heading(audience: str, talk: bool = False, scene: int = 0) -> str:
    """Table talk is filed apart from the rest of the story. A `scene` of 0 stands for all of it."""
    return heading(audience, f"{'aside' if talk else 'story'}{scene or ''}", 0)


def whole_scene(number: int) -> str:
    """Every Event with a line in this side scene, whoever reads it."""
    return heading("all", f"scene{number}", 0)


def story_headings(lines: Sequence[Line]) -> set[str]:
    return {
        story_heading(audience, line["kind"] == story.TALK, scene)
        for line in story.told(lines)
        for audience in readers_of(line)
        for scene in (0, line["data"].get("scene", 0))
    }


def after_flip(events: Sequence[Event]) -> None:
    """What is undone leaves the story's headings, so that no page of it has to pass over that."""
    filed = [(event, sorted(story_headings(event.lines))) for event in events]
    back = [(it.campaign_id, each, it.number) for it, headings in filed if it.standing for each in headings]
    insert_rows(LogIndexEntry, ("campaign_id", "heading", "number"), back)
    if gone := {each for event, headings in filed if not event.standing for each in headings}:
        numbers = [event.number for event in events if not event.standing]
        rows = LogIndexEntry.objects.filter(campaign=events[0].campaign_id, number__in=numbers)
        rows.filter(heading__in=gone).delete()
