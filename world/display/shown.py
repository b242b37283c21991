"""What is on the table, as one person may see it."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.access import Seat
from campaign.models import Showing
from parties.models import Party
from world import access
from world.maps.access import ShownPin, maps, party_marks, shown_pins
from world.models import Map, Page, PartyMark
from world.wiki import markup, revisions
from world.wiki.quotes import quoted


@dataclass(frozen=True)
class Shown:
    page: Page | None = None
    picture_id: int | None = None
    caption: str = ""
    html: str = ""
    revealed: Sequence[tuple[int, str]] = ()
    map: Map | None = None
    pins: Sequence[ShownPin] = ()
    marks: Sequence[tuple[Party, PartyMark | None]] = ()


def on_table(seat: Seat) -> Showing:
    """Costs no query, as the row came with the seat."""
    return getattr(seat.campaign, "showing", None) or Showing(campaign=seat.campaign)


def pictures_on_table(seat: Seat) -> set[int | None]:
    row = on_table(seat)
    return {row.picture_id, row.scene_picture_id}


def shown(seat: Seat, row: Showing | None = None) -> Shown | None:
    """A page or a map that has since been hidden or deleted is simply not there."""
    row = row or on_table(seat)
    if row.picture_id:
        return Shown(picture_id=row.picture_id, caption=row.caption)
    if row.map_id and (chart := maps(seat).filter(pk=row.map_id).first()):
        return Shown(
            caption=chart.name, map=chart, pins=shown_pins(seat, chart), marks=party_marks(seat, chart)
        )
    page = access.pages(seat).filter(pk=row.page_id).first() if row.page_id else None
    if page is None:
        return None
    return Shown(page, None, page.title, markup.render(seat, page.body, page), revealed(seat, page))


def revealed(seat: Seat, page: Page) -> list[tuple[int, str]]:
    """The passages that a GM can hide again: the id of the version that revealed each, and its words."""
    return [(each.version, quoted(each.text)) for each in revisions.reveals(page)] if seat.is_gm else []
