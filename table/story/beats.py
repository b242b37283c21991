"""From Events to what Story shows of them. A move is one beat, however many Events made it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils import timezone
from django.utils.safestring import SafeString

from adventures.play.heard import Reached
from campaign import access
from campaign.access import Seat
from campaign.log import story
from campaign.log.entries import Entry, entries
from campaign.log.lines import Line, visible
from campaign.log.summing import crowded
from campaign.models import Event
from table.story.paging import Thread
from world.wiki import markup

# These stand out from the other outcomes.
_TURNS = frozenset({"fight", "adventure", "scene"})


@dataclass(frozen=True)
class Beat:
    """`kind` is "post", "talk", "round", "place", "turn" or "outcome"."""

    kind: str
    # Its latest Event, and the one that began its move.
    number: int
    move: int
    who: str
    at: datetime
    game_time: int
    parts: list[Line | SafeString]
    # A post or a typed roll is drawn as in the log.
    entry: Entry | None = None
    # A round's one line, and all that opens under it.
    headline: Line | None = None
    inside: Sequence[Line] = ()

    @property
    def day(self) -> str:
        moment = timezone.localtime(self.at)
        return f"{moment:%A} {moment.day} {moment:%B %Y}"


def beats(thread: Thread, numbers: list[int]) -> list[Beat]:
    """A move stands where its latest Event does, so one that goes on after these is left for later."""
    rows = access.events(thread.seat).filter(standing=True)
    groups = set(rows.filter(number__in=numbers).values_list("group", flat=True))
    moves: dict[int, list[Event]] = {}
    # In the order of the index on moves, or SQLite would walk the whole log by number.
    for event in sorted(rows.filter(group__in=groups).order_by(), key=lambda each: each.number):
        moves.setdefault(event.group, []).append(event)
    lines = (line for move in moves.values() for event in move for line in event.lines)
    reached = Reached.among(thread.seat, (line["data"]["place"] for line in lines if "place" in line["data"]))
    found = (_beat(thread, move, reached) for move in moves.values())
    return sorted((each for each in found if each and each.number in numbers), key=lambda each: each.number)


def _beat(thread: Thread, move: list[Event], reached: Reached) -> Beat | None:
    telling = [(event, lines) for event in move if (lines := _told(thread, event))]
    if not telling:
        return None
    last, lines = telling[-1][0], [line for _, each in telling for line in each]
    parts = [part for event, each in telling for part in _with_places(thread.seat, event, each, reached)]
    beat = Beat("outcome", last.number, last.group, last.who, last.at, last.game_time, parts)
    if any(map(story.heads_round, lines)):
        return _round(thread.seat, beat, move, [each for _, each in telling])
    if lines[0]["kind"] == "roll" or any(line["kind"] in story.POSTS for line in lines):
        entry = entries(thread.seat, [last])[0]
        entry = replace(entry, lines=[it for it in entry.lines if _among(it, lines)], undo_verb="")
        kind = "post" if any(line["kind"] in story.POSTS for line in lines) else "outcome"
        return replace(beat, kind="talk" if lines[0]["kind"] == story.TALK else kind, entry=entry)
    if any("place" in line["data"] for event in move for line in event.lines):
        return replace(beat, kind="place")
    return replace(beat, kind="turn") if lines[0]["kind"] in _TURNS else beat


def _round(seat: Seat, beat: Beat, move: list[Event], told: list[list[Line]]) -> Beat:
    """Whoever falls or flees is told beneath its line, and the rest opens under it."""
    headline = next(line for lines in reversed(told) for line in lines if story.heads_round(line))
    lines = (line for each in told for line in each if not story.heads_round(line))
    outside = [line for line in lines if line["kind"] not in ("save", "test", "cast", "roll")]
    whole = _rolls_once([visible(event.lines, seat) for event in move])
    outside = crowded(outside)
    inside = [line for line in whole if not _among(line, [headline, *outside])]
    return replace(beat, kind="round", parts=[*outside], headline=headline, inside=inside)


def _rolls_once(events: list[list[Line]]) -> Iterator[Line]:
    """Dice that are told as they are rolled are told again as the round is applied."""
    rolls = [[_dice_of(line) for line in lines if line["kind"] == "roll"] for lines in events]
    for place, lines in enumerate(events):
        later = next(filter(lambda each: len(each) >= len(rolls[place]), rolls[place + 1 :]), [])
        told_again = all(each in later for each in rolls[place])
        yield from (line for line in lines if not (told_again and line["kind"] == "roll"))


def _dice_of(line: Line) -> object:
    return line["about"], line["throws"], line["total"]


def _told(thread: Thread, event: Event) -> list[Line]:
    return [
        line
        for line in visible(story.told(event.lines), thread.seat)
        if (thread.talk or line["kind"] != story.TALK) and thread.scene in (0, line["data"].get("scene"))
    ]


def _with_places(seat: Seat, event: Event, told: list[Line], reached: Reached) -> Iterator[Line | SafeString]:
    """A place's text follows the lines of its move, one of which is the GMs' and one the players'."""
    if not any("place" in line["data"] for line in event.lines):
        yield from crowded(told)
        return
    text = ""
    for line in event.lines:
        if text and (line["kind"] != "move" or "place" in line["data"]):
            yield markup.render(seat, text)
            text = ""
        if "place" in line["data"]:
            text = reached.text(event.number, line["data"])
        if _among(line, told):
            yield line
    if text:
        yield markup.render(seat, text)


def _among(line: Line, lines: Sequence[Line]) -> bool:
    """Two lines may be alike."""
    return any(line is each for each in lines)
