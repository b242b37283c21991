"""Where adventures use pictures. `world.pictures.access` asks through the settings."""

from collections.abc import Iterator

from django.db.models import QuerySet

from adventures.models import Adventure, Marker, Place, RandomTable
from campaign.access import Seat
from rules.adventures.place_text import read_place
from world.models import Picture
from world.pictures.access import ADDRESS


def used(seat: Seat) -> set[int]:
    written = (int(pk) for texts in _texts(seat, "/pictures/") for it in texts for pk in ADDRESS.findall(it))
    mapped = Adventure.objects.filter(campaign=seat.campaign).exclude(picture=None)
    return {*written, *mapped.values_list("picture_id", flat=True)}


def shows(seat: Seat, picture: Picture) -> bool:
    """A GM sees all that is prepared, and anyone else what has been read aloud to some party."""
    if seat.is_gm:
        mapped = Adventure.objects.filter(campaign=seat.campaign, picture=picture)
        return mapped.exists() or any(texts.exists() for texts in _texts(seat, picture.address))
    markers = Marker.objects.filter(campaign=seat.campaign).values_list("run__adventure", "reached")
    reached = {(adventure, number) for adventure, numbers in markers for number in numbers}
    holding = Place.objects.filter(campaign=seat.campaign, text__contains=picture.address)
    return any(
        (adventure, number) in reached and picture.address in read_place(text).read_aloud
        for adventure, number, text in holding.values_list("adventure", "number", "text")
    )


def _texts(seat: Seat, words: str) -> Iterator[QuerySet[Adventure | Place | RandomTable, str]]:
    for model, column in ((Adventure, "intro"), (Place, "text"), (RandomTable, "text")):
        rows = model.objects.filter(campaign=seat.campaign, **{f"{column}__contains": words})
        yield rows.values_list(column, flat=True)
