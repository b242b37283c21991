"""What the wiki's links can lead to here. `settings.LINK_TARGETS` names these."""

from collections.abc import Iterator

from django.db.models import F

from adventures.models import Adventure, RandomTable
from campaign.access import Seat
from world.wiki.targets import Target, for_gms


def adventures(seat: Seat) -> Iterator[Target]:
    rows = Adventure.objects.filter(campaign=seat.campaign).order_by("pk")
    return for_gms(seat, "adventure", "adventure", rows.values_list("pk", "title"))


def tables(seat: Seat) -> Iterator[Target]:
    """A name that several have means the campaign's own."""
    rows = RandomTable.objects.filter(campaign=seat.campaign).order_by(
        F("adventure").asc(nulls_first=True), "pk"
    )
    return for_gms(seat, "table", "random_table", rows.values_list("pk", "name"))
