"""What is on the table, as one person may see it."""

from dataclasses import dataclass

from campaign.access import Seat
from campaign.models import Showing
from world import access, markup
from world.models.pages import Page


@dataclass(frozen=True)
class Shown:
    page: Page | None = None
    picture_id: int | None = None
    caption: str = ""
    html: str = ""


def on_table(seat: Seat) -> Showing:
    """Costs no query, as the row came with the seat."""
    return getattr(seat.campaign, "showing", None) or Showing(campaign=seat.campaign)


def shown(seat: Seat) -> Shown | None:
    """A page that has since been hidden or deleted is simply not there."""
    row = on_table(seat)
    if row.picture_id:
        return Shown(picture_id=row.picture_id, caption=row.caption)
    page = access.pages(seat).filter(pk=row.page_id).first() if row.page_id else None
    return Shown(page, caption=page.title, html=markup.render(seat, page.body, page)) if page else None
