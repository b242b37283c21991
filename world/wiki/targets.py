"""What a link can lead to besides pages, characters, gods and monsters. Each kind is read only when asked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string

from campaign.access import Seat
from combat.models import Encounter
from world.maps.access import maps


@dataclass(frozen=True)
class Target:
    key: str
    name: str
    what: str
    # Empty for a creature that the reader knows only by name, and for what is gone.
    url: str
    # Whether every player may know of it.
    public: bool
    gone: bool = False
    aliases: Sequence[str] = ()
    # For a page, the id of the one that it is inside, which the reader may not know.
    parent: int | None = None

    @property
    def pk(self) -> int:
        return int(self.key.partition(":")[2])

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]


def further(seat: Seat, kind: str) -> list[Target]:
    """Of one of the `FURTHER` kinds, those that this reader may know of."""
    return list((_OWN.get(kind) or import_string(settings.LINK_TARGETS[kind]))(seat))


def for_gms(seat: Seat, kind: str, route: str, rows: Iterable[tuple[int, str]]) -> Iterator[Target]:
    """`rows` are ids and names, and for a player they are never read."""
    for pk, name in rows if seat.is_gm else ():
        yield Target(f"{kind}:{pk}", name, kind, reverse(route, args=[seat.campaign.pk, pk]), public=False)


def _encounters(seat: Seat) -> Iterator[Target]:
    if "monsters" in seat.game.printed_tables:
        rows = Encounter.objects.filter(campaign=seat.campaign).order_by("pk").values_list("pk", "name")
        yield from for_gms(seat, "encounter", "encounter", rows)


def _maps(seat: Seat) -> Iterator[Target]:
    for chart in maps(seat):
        yield Target(f"map:{chart.pk}", chart.name, "map", chart.get_absolute_url(), not chart.secret)


def _items(seat: Seat) -> Iterator[Target]:
    if "items" in seat.game.printed_tables:
        shop = reverse("shop", args=[seat.campaign.pk])
        for ware in seat.book.items:
            yield Target(
                f"item:{ware.name}", ware.name, "item", f"{shop}?{urlencode({'q': ware.name})}", True
            )


_OWN: dict[str, Callable[[Seat], Iterator[Target]]] = {"encounter": _encounters, "map": _maps, "item": _items}
