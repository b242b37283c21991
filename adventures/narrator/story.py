"""A run as it reads: the places that were read out, among the lines of its log that this person may see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from adventures.cues.revealing import as_shown
from adventures.models import Solo
from adventures.narrator.solos import CHOICE, the_delve
from adventures.play.delve import Delve
from adventures.play.scene import read_aloud
from campaign import access
from campaign.access import Seat
from campaign.log.lines import Line, visible
from campaign.log.summing import shortened, summed
from campaign.models import Event
from characters.models import Character
from parties.access import every_member
from rules.clock import FIRST_MORNING, format_span
from rules.names import listed
from world.wiki import markup

LATEST = 12
EVENTS_TO_A_PAGE = 400
# The page itself shows these, or has no use for them.
_UNTOLD = frozenset(
    {
        "move",
        "cue",
        "adventure",
        "vote",
        "declare",
        "ask",
        "chat",
        "speech",
        "whisper",
        "members",
        "character",
    }
)
# What is left of a run once the blow-by-blow is taken out.
_MEMORABLE = frozenset(
    {
        "choice",
        "story",
        "fight",
        "save",
        "test",
        "harm",
        "heal",
        "loot",
        "gold",
        "xp",
        "level",
        "death",
        "stopped",
        "together",
    }
)
# These are kept from a fight's earlier rounds too, which are folded away on the page.
_DEEDS = frozenset({"cast", "potion", "fight", "death"})
_BARE = "The way goes on, bare and silent."
# How often one action may say the same thing, as a loop does.
_MOST_ALIKE = 2
_MOST_UNFOLDED = 40


@dataclass(frozen=True)
class Beat:
    """`kind` is "passage" or "story" for `prose`, and otherwise that of the first of its `lines`."""

    key: str
    kind: str
    prose: str = ""
    lines: Sequence[Line] = ()
    folded: Sequence[Line] = ()


def open_page(delve: Delve, solo: Solo) -> list[Beat]:
    """From the last place that was read out. Of a fight it keeps only the latest round."""
    latest = _latest(delve.seat, solo.page)[::-1]
    opening = [] if latest[0].number == solo.page else _numbered(delve.seat, solo.page)
    rounds = [event for event in latest if event.number != solo.page and _is_round(event)]
    return list(_beats(delve, [*opening, *(event for event in latest if event not in rounds[:-1])]))


@dataclass(frozen=True)
class Tale:
    """The whole of it, from the Event numbered `first`."""

    seat: Seat
    solo: Solo
    first: int = 0

    @cached_property
    def delve(self) -> Delve | None:
        return the_delve(self.seat) if self.solo.stage != Solo.Stage.GATHERING else None

    @cached_property
    def _events(self) -> list[Event]:
        return list(
            _standing(self.seat).filter(number__gte=self.first).order_by("number")[: EVENTS_TO_A_PAGE + 1]
        )

    @property
    def beats(self) -> list[Beat]:
        return list(_beats(self.delve, self._events[:EVENTS_TO_A_PAGE], _MEMORABLE)) if self.delve else []

    @property
    def goes_on_from(self) -> int:
        return self._events[-1].number if self._events[EVENTS_TO_A_PAGE:] else 0

    @property
    def party(self) -> list[Character]:
        rows = every_member(self.seat, self.delve.party) if self.delve else []
        return [each for each in rows if not each.is_creature]

    @property
    def figures(self) -> list[tuple[str, object]]:
        """How many places there are in all stays unsaid, since the run may yet turn back."""
        if not self.delve:
            return []
        places = (self.delve.adventure.by_number[number] for number in self.delve.marker.reached)
        found: list[tuple[str, object]] = [
            ("Places seen", sum(not place.is_bare_corridor for place in places)),
            ("Choices made", _standing(self.seat).filter(topics__icontains=CHOICE).count()),
            ("Time inside", format_span(max((self.seat.now - FIRST_MORNING) // 60, 1) * 60)),
        ]
        turned = access.events(self.seat).filter(kind="undo", by_gm=True).count()
        return found + [("Turned back", turned)] * self.solo.may_turn_back


def _beats(delve: Delve, events: Iterable[Event], kinds: frozenset[str] | None = None) -> Iterator[Beat]:
    was_bare = False
    for beat in _every_beat(delve, events, kinds):
        if beat.prose or beat.kind != "passage":
            was_bare = was_bare and not beat.prose
            yield beat
        elif not was_bare:
            was_bare = True
            yield replace(beat, prose=markup.render(delve.seat, _BARE))


def _every_beat(delve: Delve, events: Iterable[Event], kinds: frozenset[str] | None) -> Iterator[Beat]:
    """A place with nothing to read has an empty passage, unless the party went straight on."""
    for event in events:
        run: list[Line] = []
        last = max((at for at, line in enumerate(event.lines) if line["data"].get("passage")), default=0)
        # The wounds and the rolls of a round are its blow-by-blow.
        told = kinds and kinds - {"harm", "save", "test"} if _is_round(event) else kinds
        for position, line in _without_repeats(event):
            key = f"{event.number}-{position}"
            if beat := _prose(delve, line, key):
                if beat.kind == "passage" and not beat.prose and position < last:
                    continue
                yield from _together(run, key)
                yield beat
                run = []
            elif line["kind"] not in _UNTOLD and visible([line], delve.seat):
                run += [line] if told is None else _remembered(line, told)
        yield from _together(run, str(event.number))


def _without_repeats(event: Event) -> Iterator[tuple[int, Line]]:
    said = Counter[str]()
    for position, line in enumerate(event.lines):
        said[line["text"]] += line["kind"] == "story"
        if line["kind"] != "story" or said[line["text"]] <= _MOST_ALIKE:
            yield position, line


def _remembered(line: Line, kinds: frozenset[str]) -> list[Line]:
    if down := line["data"].get("fallen"):
        line = line | {"text": f"{line['text']} {listed(down)} {'have' if down[1:] else 'has'} fallen."}
    if line["kind"] in _DEEDS or "leaves" in line["data"]:
        return [line | {"folded": False, "working": []}]
    is_a_foes = line["kind"] == "save" and not line["to"]["gms"]
    return [line] * (line["kind"] in kinds and not (line["folded"] or is_a_foes))


def how_they_died(seat: Seat, solo: Solo) -> str:
    """From what players were told since their last choice, so it names no place."""
    events = _standing(seat).filter(number__gte=solo.turn).order_by("number")[:EVENTS_TO_A_PAGE]
    choice, fight, cause = "", "", "Death came"
    for line in (line for event in events for line in visible(event.lines, seat)):
        if line["kind"] == "choice":
            choice = line["text"]
        elif "begins" in line["data"] or "ends" in line["data"]:
            fight = line["data"].get("begins", "").rstrip(".")
        elif line["kind"] == "harm":
            cause = f"Death came in a fight ({fight})" if fight else "Death came of wounds"
        elif line["kind"] == "story" and "ending" not in line["data"]:
            cause = "Death came"
    return f"{cause}, after you chose “{choice}”." if choice else f"{cause} at the very start."


def _prose(delve: Delve, line: Line, key: str) -> Beat | None:
    if number := line["data"].get("passage"):
        text = read_aloud(delve, delve.adventure.by_number[number])
        return Beat(key, "passage", text if text.strip() else "")
    if "reveals" in line["data"]:
        shown = as_shown(delve.seat, line["data"])
        context = {"shown": shown, "campaign": delve.seat.campaign}
        html = shown and render_to_string("adventures/narrator/handout.html", context)
        return Beat(key, "handout", SafeString(html)) if html else None
    if line["kind"] == "story":
        return Beat(key, "story", markup.render(delve.seat, line["text"]))
    return Beat(key, "choice", lines=[line]) if line["kind"] == "choice" else None


def _together(lines: Sequence[Line], key: str) -> Iterator[Beat]:
    if shown := [line for line in lines if not line["folded"]]:
        told = (summed if any(line["kind"] == "round" for line in shown) else shortened)(shown)[
            -_MOST_UNFOLDED:
        ]
        kept = set(map(id, told))
        folded = [line for line in lines if id(line) not in kept]
        yield Beat(f"{key}-lines", "lines", lines=told, folded=folded)


def _is_round(event: Event) -> bool:
    return any(line["kind"] == "round" for line in event.lines)


def _standing(seat: Seat) -> QuerySet[Event]:
    return access.events(seat).filter(standing=True, undoable=True).exclude(kind__in=("undo", "redo"))


@access.seated
def _latest(seat: Seat, first: int) -> QuerySet[Event]:
    return _standing(seat).filter(number__gte=first).order_by("-number")[:LATEST]


@access.seated
def _numbered(seat: Seat, number: int) -> QuerySet[Event]:
    return access.events(seat).filter(number=number)
