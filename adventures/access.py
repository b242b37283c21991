"""From an id to what a GM has prepared. Players reach an adventure only through `adventures.play.delve`."""

from django.db.models import QuerySet

from adventures.adventuring import adventuring
from adventures.models import Adventure, Place, Prompt, RandomTable
from campaign.access import Seat, one


def must_prepare(seat: Seat) -> None:
    """Anyone else is refused before anything is looked up."""
    adventuring(seat)
    seat.must_be_gm()


def adventures(seat: Seat) -> QuerySet[Adventure]:
    must_prepare(seat)
    return Adventure.objects.filter(campaign=seat.campaign)


def adventure(seat: Seat, adventure_id: int) -> Adventure:
    return one(adventures(seat), pk=adventure_id)


def places(seat: Seat) -> QuerySet[Place]:
    must_prepare(seat)
    return Place.objects.filter(campaign=seat.campaign).select_related("adventure")


def place(seat: Seat, place_id: int) -> Place:
    return one(places(seat), pk=place_id)


def random_tables(seat: Seat) -> QuerySet[RandomTable]:
    must_prepare(seat)
    return RandomTable.objects.filter(campaign=seat.campaign)


def random_table(seat: Seat, random_table_id: int) -> RandomTable:
    return one(random_tables(seat), pk=random_table_id)


def prompts(seat: Seat) -> QuerySet[Prompt]:
    """Players know only of a toll that they are asked to pay."""
    found = Prompt.objects.filter(campaign=seat.campaign)
    return found if seat.is_gm else found.filter(kind=Prompt.Kind.PAY, branch="")


def prompt(seat: Seat, prompt_id: int) -> Prompt:
    return one(prompts(seat), pk=prompt_id)
