"""Pointing at an exit or at a spot on the map. Like chat, it changes nothing."""

from django.db.models import QuerySet

from adventures.maps.charts import party_chart
from adventures.models import Pointer
from adventures.play.delve import Delve
from adventures.topics import POINTERS
from campaign.access import Seat, seated
from campaign.engine.context import ActionContext, players_only
from campaign.engine.refusal import Refusal
from campaign.live.memo import shared


@players_only
def point_at_exit(act: ActionContext, delve: Delve, position: int) -> None:
    """`position` counts the open exits alone, since a gap would betray a secret one."""
    for way in delve.open_exits(delve.place)[position : position + 1]:
        _point(act, delve, f"points the way: {way.wording}", wording=way.wording)
        return
    raise Refusal("That way is no longer open.")


@players_only
def point_at_spot(act: ActionContext, delve: Delve, x: float, y: float) -> None:
    """On the party's own map. It is kept by the nearest place, because the GM's map lies otherwise."""
    centres = party_chart(delve).centres
    if not centres:
        raise Refusal("There is no map to point at yet.")
    number, (left, top) = min(centres.items(), key=lambda each: (each[1][0] - x) ** 2 + (each[1][1] - y) ** 2)
    _point(act, delve, "points at a spot on the map", place=number, right=x - left, down=y - top)


def pointers(delve: Delve) -> list[Pointer]:
    seat, marker = delve.seat, delve.marker
    return shared(seat, (Pointer, marker.pk), lambda: _pointers(seat, marker.party_number, marker.moved))


@seated
def _pointers(seat: Seat, party_number: int, moved: int) -> QuerySet[Pointer]:
    rows = Pointer.objects.filter(campaign=seat.campaign, party_number=party_number, moved=moved)
    return rows.select_related("member__user").order_by("pk")


def _point(act: ActionContext, delve: Delve, deed: str, **where: object) -> None:
    seat, marker = act.seat, delve.marker
    Pointer.objects.filter(member=seat.membership).delete()
    Pointer.objects.create(
        campaign=seat.campaign,
        member=seat.membership,
        party_number=marker.party_number,
        moved=marker.moved,
        **where,
    )
    act.outside_undo(POINTERS)
    act.say("point", f"{seat.membership} {deed}".rstrip(".") + ".")
