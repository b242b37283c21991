"""What the table shows of the place that a party is in. All of it may go to players."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from adventures.adventuring import adventuring
from adventures.maps.charts import party_chart, whole_chart
from adventures.models import Torch
from adventures.play.delve import Delve, markers
from adventures.play.pointing import pointers
from adventures.turns.light import TORCH, Lighting, lighting
from adventures.turns.timers import PROVISIONS
from campaign.access import Seat
from campaign.live.memo import shared
from characters.access import controls, items_in
from characters.models import Character, Item
from parties.access import parties
from rules.adventures.chart import Chart
from rules.adventures.values import Place
from rules.clock import format_span
from world.display.backdrop import Backdrop, drawn_from
from world.wiki import markup

_PICTURE = re.compile(
    r"!\[(?P<described>[^\[\]\n]{0,400})\]"
    r"\(/campaigns/[0-9]{1,18}/pictures/(?P<id>[0-9]{1,18})/[^()\n]{0,400}\)"
)


@dataclass(frozen=True)
class OpenExit:
    wording: str
    pointing: Sequence[str]


@dataclass(frozen=True)
class Pin:
    """A party or a pointing finger on the map. Its numbers are text, which no locale can change."""

    name: str
    x: str
    y: str
    own: bool = False


@dataclass(frozen=True)
class Bearer:
    character: Character
    mine: bool
    torch: Torch | None
    left: str
    magic: str


@dataclass(frozen=True)
class Scene:
    """A GM's differs only in having the whole map."""

    delve: Delve

    @property
    def title(self) -> str:
        return self.delve.adventure.title

    @property
    def text(self) -> SafeString:
        """Without the picture that heads the table."""
        return _drawn(self.delve.seat, _PICTURE.sub("", self.delve.place.parts.read_aloud, count=1))

    @property
    def backdrop(self) -> Backdrop:
        """From what is read aloud alone, since the rest of a place is secret."""
        text, now = self.delve.place.parts.read_aloud, self.delve.seat.now
        if found := _PICTURE.search(text):
            return Backdrop("dungeon", now, int(found["id"]), described=found["described"])
        return drawn_from(text, now)

    @cached_property
    def exits(self) -> list[OpenExit]:
        ways = self.delve.open_exits(self.delve.place) if self.delve.marker.inside else []
        return [OpenExit(way.wording, pointing_at(self.delve, way.wording)) for way in ways]

    @property
    def gold(self) -> int:
        return purse.gold if (purse := self.delve.room.purse) else 0

    @cached_property
    def things(self) -> list[Item]:
        return items_in([purse]) if (purse := self.delve.room.purse_id) else []

    @cached_property
    def hands(self) -> list[Character]:
        """Those for whom this person may pick things up."""
        return [each for each in self.delve.members if controls(self.delve.seat, each)]

    @cached_property
    def chart(self) -> Chart:
        return (
            whole_chart(self.delve.marker.run.adventure) if self.delve.seat.is_gm else party_chart(self.delve)
        )

    @property
    def trodden(self) -> str:
        """Path data for the places that the party has reached, to tint on the GM's map."""
        return "".join(self.chart.areas.get(number, "") for number in self.delve.marker.reached)

    @property
    def here(self) -> str:
        return self.chart.areas.get(self.delve.marker.place, "")

    @cached_property
    def parties(self) -> list[Pin]:
        """Another party shows only where it is on this one's map. Its own comes last, and so on top."""
        seat, own = self.delve.seat, self.delve.marker
        others = [each for each in markers(seat) if each.inside and each.run_id == own.run_id and each != own]
        names = {party.number: party.name for party in parties(seat)} if others else {}
        found = [(names[it.party_number], it.place, False) for it in others if it.party_number in names]
        spots = [*found, (self.delve.party.name, own.place, True)]
        return [pin for name, place, mine in spots if (pin := self._pin(name, place, own=mine))]

    @property
    def fingers(self) -> list[Pin]:
        spots = (each for each in pointers(self.delve) if not each.wording)
        return [pin for each in spots if (pin := self._pin(str(each), each.place, each.right, each.down))]

    @cached_property
    def light(self) -> Lighting:
        seat, party = self.delve.seat, self.delve.party
        return shared(seat, (Lighting, party.number, seat.is_gm), lambda: lighting(seat, self.delve.members))

    @property
    def bearers(self) -> list[Bearer]:
        seat, light, found = self.delve.seat, self.light, []
        for each in light.members:
            torch = light.torches.get(each.pk)
            left = format_span(-(-(torch.ends - seat.now) // 60) * 60) if torch else ""
            found.append(Bearer(each, controls(seat, each), torch, left, light.magic.get(each.pk, "")))
        return found

    @cached_property
    def supplies(self) -> tuple[int, ...] | None:
        """Torches and days of provisions, unless the game does not count them and there are none."""
        seat, game, members = self.delve.seat, adventuring(self.delve.seat), self.delve.members

        def count() -> tuple[int, ...]:
            return tuple(sum(game.count(seat, members, name).values()) for name in (TORCH, PROVISIONS))

        counts = shared(seat, ("supplies", self.delve.party.number, seat.is_gm), count)
        return counts if game.counts_supplies or any(counts) else None

    def _pin(self, name: str, place: int, right: float = 0, down: float = 0, own: bool = False) -> Pin | None:
        centre = self.chart.centres.get(place)
        return centre and Pin(name, f"{centre[0] + right:.2f}", f"{centre[1] + down:.2f}", own)


def read_aloud(delve: Delve, place: Place) -> SafeString:
    return _drawn(delve.seat, place.parts.read_aloud)


def _drawn(seat: Seat, text: str) -> SafeString:
    """What is read aloud has no links and no passages, so it is the same for everyone."""
    return shared(seat, (read_aloud, text), lambda: markup.render(seat, text))


def pointing_at(delve: Delve, wording: str) -> list[str]:
    return [str(each) for each in pointers(delve) if each.wording == wording]
