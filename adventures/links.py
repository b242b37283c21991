"""What the wiki's links can lead to here. `settings.LINK_TARGETS` names these."""

from collections.abc import Iterator

from django.db.models import Exists, F, OuterRef
from django.urls import reverse

from adventures.models import Adventure, RandomTable, Run
from campaign.access import Seat
from world.wiki.targets import Target, for_gms


def adventures(seat: Seat) -> Iterator[Target]:
    """Players know the title of one that a party has entered, but have no page for it."""
    rows = Adventure.objects.filter(campaign=seat.campaign).order_by("pk")
    played = Exists(Run.objects.filter(adventure=OuterRef("pk")))
    for pk, title, entered in rows.annotate(entered=played).values_list("pk", "title", "entered"):
        if seat.is_gm or entered:
            url = reverse("adventure", args=[seat.campaign.pk, pk]) if seat.is_gm else ""
            yield Target(f"adventure:{pk}", title, "adventure", url, public=entered)


def tables(seat: Seat) -> Iterator[Target]:
    """A name that several have means the campaign's own."""
    rows = RandomTable.objects.filter(campaign=seat.campaign).order_by(
        F("adventure").asc(nulls_first=True), "pk"
    )
    return for_gms(seat, "table", "random_table", rows.values_list("pk", "name"))
