"""What a request would come to, worked out from the sheet as it stands."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaign.access import Seat
from characters.access import items_in
from characters.models import ChangeRequest, Item
from rules import pool, tnt

Row = tuple[str, str]


@dataclass(frozen=True)
class Proposal:
    """`rows` has the before and after of an edit, or the whole sheet of a new character."""

    request: ChangeRequest
    rows: list[Row]

    @property
    def digest(self) -> str:
        """Sent back with an approval, to tell whether the GM saw the same."""
        return hashlib.sha256(repr(self.rows).encode()).hexdigest()[:16]


def proposals(seat: Seat, requests: Iterable[ChangeRequest]) -> list[Proposal]:
    """In the same few queries however many there are."""
    asked = list(requests)
    arriving = [each.character for each in asked if each.is_arrival]
    loaded = seat.game.load_characters(seat, arriving) if arriving else []
    sheets = {
        who.pk: [row for row in seat.game.arrival_rows(seat, each) if row[1]]
        for who, each in zip(arriving, loaded, strict=True)
    }
    purses = [each.character.purse_id for each in asked if each.change.keys() & {"item", "gear"}]
    items = list(items_in(purses)) if purses else []
    return [
        Proposal(each, sheets[each.character_id] if each.is_arrival else list(_edit(seat, each, items)))
        for each in asked
    ]


def _edit(seat: Seat, request: ChangeRequest, items: list[Item]) -> Iterator[Row]:
    who, change, money = request.character, request.change, seat.game.format_money
    for name, by in change.get("scores", {}).items():
        yield name, _step(who.attributes[name], by)
    for name, by in change.get("lost", {}).items():
        lost = max(who.lost.get(name, 0), 0)
        yield f"{name} lost", _step(lost, max(by, -lost))
    if health := change.get("health"):
        yield "Health", f"{pool.Health(who.health).label} → {pool.Health(health).label}"
    if gold := change.get("gold"):
        left = who.purse.gold + gold
        yield "Gold", f"{money(who.purse.gold)} → {money(left) if left >= 0 else f'{money(-left)} short'}"
    if xp := change.get("xp"):
        yield "XP", _step(who.xp, xp)
        level = tnt.level_for_xp(who.xp)
        if gained := tnt.level_for_xp(max(who.xp + xp, 0)) - level:
            yield "Level", _step(level, gained)
    if columns := change.get("item") or change.get("gear"):
        new = Item(**columns)
        alike = (each for each in items if each.purse_id == who.purse_id and str(each) == str(new))
        yield str(new), _step(sum(each.quantity for each in alike), new.quantity)


def _step(before: int, by: int) -> str:
    return f"{before:,} → {before + by:,}"
