"""A place while it is being written: its key as the GM's screen will show it, and what players will get."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

from adventures.cues import buttons
from adventures.cues.scope import scope_of
from campaign.access import Seat
from rules.adventures.check import condition_problem
from rules.adventures.cue_check import problem_of
from rules.adventures.cue_values import linked
from rules.adventures.cues import Cue, every_step
from rules.adventures.place_text import Exit
from rules.adventures.values import Adventure, Place
from world.wiki import markup

# Each looks through every name.
MOST_HINTS = 10


class Hints:
    """The nearest name to each of the first few links that lead nowhere."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        self.given: dict[str, str] = {}

    def of(self, link: str) -> str:
        if link not in self.given and len(self.given) < MOST_HINTS:
            self.given[link] = self.adventure.hint(link)
        return self.given.get(link, "")


@dataclass(frozen=True)
class Way:
    exit: Exit
    leads_to: Place | None
    problem: str


@dataclass(frozen=True)
class Preview:
    seat: Seat
    adventure: Adventure
    place: Place

    @classmethod
    def of(cls, seat: Seat, stored: Adventure, number: int, text: str) -> "Preview":
        """It keeps its stored name, since links will follow a new one."""
        place = replace(stored.by_number[number], text=text)
        places = tuple(place if each.number == number else each for each in stored.places)
        return cls(seat, replace(stored, places=places), place)

    @cached_property
    def text(self) -> "DraftText":
        return draft_text(self.seat, self.adventure)

    @property
    def blocks(self) -> list[tuple[bool, SafeString]]:
        parts = self.place.parts
        return [(block.aloud, self.text.draw_slotted(block.text, parts.cues)) for block in parts.blocks]

    @cached_property
    def ways(self) -> list[Way]:
        return [
            Way(way, self.adventure.by_number.get(way.to), self._problem(way))
            for way in self.adventure.exits(self.place)
        ]

    @cached_property
    def read_aloud(self) -> SafeString:
        return markup.render(self.seat, self.place.parts.read_aloud)

    @property
    def open_ways(self) -> list[Exit]:
        return [way.exit for way in self.ways if not (way.problem or way.exit.secret)]

    def _problem(self, way: Exit) -> str:
        if way.problem:
            return f"{way.problem} {'' if way.to or way.ending else self.text.hints.of(way.target)}".strip()
        return condition_problem(way.condition, self.text.scope) if way.condition else ""


class DraftText(buttons.GmText):
    """A `go` that leads nowhere also says what may have been meant."""

    @cached_property
    def hints(self) -> Hints:
        return Hints(self.scope.adventure or Adventure(""))

    def cue(self, cue: Cue) -> str:
        if problem := problem_of(cue, self.scope):
            names = (linked(step.what) or step.what for step in every_step(cue.steps) if step.word == "go")
            return buttons.broken(cue, " ".join(filter(None, [problem, *map(self.hints.of, names)])))
        return self.button(cue)


def draft_text(seat: Seat, adventure: Adventure | None) -> DraftText:
    def button(cue: Cue) -> str:
        again = format_html('<span class="badge">{}</span>', "every visit") if cue.again else ""
        return buttons.inert(cue, format_html("{}{}", again, buttons.forecast(seat, 0, cue.steps)))

    return DraftText(
        seat,
        scope_of(seat, adventure),
        button,
        lambda place: format_html('href="?place={0}" data-open="{0}"', place.number),
    )
