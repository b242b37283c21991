"""What each of a party holds that was first a companion's, by whatever hands or floors it came."""

from collections import Counter, defaultdict

from campaign.models import Event

# The id of the giver's copy, the thing's name or "" for gold, and how much.
Gift = tuple[int, str, int]


def received(run_id: int, owners: dict[int, int]) -> dict[int, list[Gift]]:
    """By each copy's id. `owners` has those by their purses' ids. What was given is handed on first."""
    held = defaultdict[tuple[int, str], Counter[int]](Counter)
    log = Event.objects.filter(campaign=run_id, standing=True).order_by("number")
    for lines in log.values_list("lines", flat=True).iterator():
        for source, to, name, count in (it for line in lines for it in line["data"].get("handed", ())):
            _pass(held[source, name], held[to, name], owners.get(source), owners.get(to), count)
    found = defaultdict[int, list[Gift]](list)
    for (purse, name), givers in held.items():
        if purse in owners:
            found[owners[purse]] += [(giver, name, count) for giver, count in givers.items() if count]
    return found


def _pass(source: Counter[int], to: Counter[int], giver: int | None, taker: int | None, count: int) -> None:
    for first in sorted(source, key=lambda each: each != taker):
        part = min(count, source[first])
        source[first] -= part
        to[first] += part * (first != taker)
        count -= part
    if giver:
        to[giver] += count
