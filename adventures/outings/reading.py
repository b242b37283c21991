"""An outing's story, for the GMs of its campaign, who have no seat in its run."""

from dataclasses import replace

from django.utils.safestring import mark_safe

from adventures.models import Outing, Solo
from adventures.narrator.solos import NARRATOR
from adventures.narrator.story import Beat, Tale
from campaign.access import Seat, seat_at
from campaign.models import Membership, Role
from world.models import Picture


def tale_of(seat: Seat, outing: Outing, first: int) -> Tale | None:
    """As a spectator would read it."""
    seat.must_be_gm()
    solo = Solo.objects.filter(campaign=outing.run_id, campaign__deleted_at=None).first()
    if solo is None:
        return None
    run = seat_at(NARRATOR, outing.run_id).campaign
    return Tale(Seat(seat.user, Membership(campaign=run, user=seat.user, role=Role.SPECTATOR)), solo, first)


def beats_at_home(seat: Seat, tale: Tale) -> list[Beat]:
    """With the pictures that the run's were copied from."""
    copies = list(Picture.objects.filter(campaign=tale.seat.campaign))
    originals = Picture.objects.filter(campaign=seat.campaign, name__in=[each.name for each in copies])
    address = {each.name: each.address for each in originals}

    def at_home(prose: str) -> str:
        for each in copies:
            prose = prose.replace(each.address, address.get(each.name, each.address))
        return mark_safe(prose)

    return [replace(beat, prose=at_home(beat.prose)) for beat in tale.beats]
