"""A place's key, as the GM's screen shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

from adventures.cues import buttons
from adventures.cues.actions import foes_waiting, is_repeatable
from adventures.cues.scope import scope_of
from adventures.models import Room
from adventures.play.delve import Delve
from adventures.play.moves import others_at
from adventures.play.scene import pointing_at
from campaign.templatetags.ui import address
from rules.adventures import routes
from rules.adventures.cues import Cue, read_steps
from rules.adventures.narration import is_search
from rules.adventures.place_text import Exit
from rules.adventures.values import Place
from rules.clock import MINUTE, format_span


@dataclass(frozen=True)
class Way:
    """`leads_to` is where one click stops, and `further` the rooms past it if that is a bare junction."""

    position: int
    exit: Exit
    is_open: bool
    unfound: bool
    leads_to: Place | None
    further: Sequence[Place]
    known: bool
    pointing: Sequence[str]


@dataclass(frozen=True)
class Key:
    """Of the party's own place, whose cues can be pressed; or of another, which the GM is only reading."""

    delve: Delve
    place: Place

    @property
    def is_here(self) -> bool:
        return self.place.number == self.delve.marker.place

    @cached_property
    def room(self) -> Room:
        return self.delve.room if self.is_here else self.delve.room_to_change(self.place.number)

    @property
    def blocks(self) -> list[tuple[bool, SafeString]]:
        seat, parts = self.delve.seat, self.place.parts
        button = self._button if self.is_here and self.delve.marker.inside else buttons.inert
        text = buttons.GmText(seat, scope_of(seat, self.delve.adventure), button, self._link)
        return [(block.aloud, text.draw_slotted(block.text, parts.cues)) for block in parts.blocks]

    @property
    def ways(self) -> list[Way]:
        delve, adventure = self.delve, self.delve.adventure
        found: list[Way] = []
        is_open = delve.open_exits(self.place)
        for position, way in enumerate(adventure.exits(self.place)):
            end = routes.run_on(adventure, self.place, way, delve.open_exits)[-1] if way.to else None
            bare = end is not None and end.is_bare_corridor and way in is_open
            further = routes.beyond(adventure, self.place, end, delve.open_exits) if end and bare else []
            further = [place for place in further if not any(place in each.further for each in found)]
            unfound, known = (
                way.secret and way.to not in self.room.found,
                end and end.number in delve.marker.reached,
            )
            pointing = pointing_at(delve, way.wording) if self.is_here else []
            found.append(Way(position, way, way in is_open, unfound, end, further, bool(known), pointing))
        return found

    @property
    def others(self) -> list[Delve]:
        return others_at(self.delve, self.place)

    @property
    def next_check(self) -> str:
        adventure, since = self.delve.adventure, self.delve.seat.now - self.delve.marker.checked
        if not (adventure.pace.check and adventure.wandering_table):
            return ""
        return format_span(max(adventure.pace.check * MINUTE - since, 1))

    def _button(self, cue: Cue) -> str:
        seat, number = self.delve.seat, self.delve.party.number
        url = address("place_cue", seat.campaign.pk, number)
        values = {"cue": cue.key, "moved": self.delve.marker.moved}
        if foes := foes_waiting(self.delve, self.room, cue):
            steps = read_steps(foes["steps"])
            left = ", ".join(f"{count} × {name}" for name, count in sorted(foes["left"].items()))
            odds = buttons.forecast(seat, number, steps, foes["left"])
            after = format_html('<span class="badge bad">still here: {}</span>{}', left, odds)
            return buttons.button(url, steps, after, **values)
        if cue.key in self.room.done and not (cue.key in self.room.foes or is_repeatable(cue)):
            return buttons.done(cue, url, again="on", **values)
        is_due = is_search(cue) and self.room.searches
        when = (
            format_html('<span class="badge gold">{}</span>', "they have searched")
            if is_due
            else buttons.badges(cue)
        )
        return buttons.button(url, cue.steps, when + buttons.forecast(seat, number, cue.steps), **values)

    def _link(self, place: Place) -> str:
        url = address("read_place", self.delve.seat.campaign.pk, self.delve.party.number)
        url += f"?place={place.number}"
        return format_html('href="{0}" hx-get="{0}" hx-target="#reading"', url)
