"""What a request would come to, worked out from the sheet as it stands."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from campaign.access import Seat
from characters.loaded import items_in, load_characters
from characters.models import ChangeRequest, Character, Item
from characters.pool.loaded import load_pool_characters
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
    sheets = _SHEETS[seat.game.key](seat, arriving) if arriving else {}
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


def _tnt_sheets(seat: Seat, characters: list[Character]) -> dict[int, list[Row]]:
    sheets = {}
    for each in load_characters(seat, characters):
        who, hero = each.character, each.hero
        calling = [f"{who.race} {who.character_class}", who.homeland, who.god, who.order, "dead" * who.dead]
        owed = f", {who.levels_waiting} still to take" if who.levels_waiting else ""
        taken = f", with the gains of level {who.level_taken}" * (who.level_taken > tnt.level_for_xp(who.xp))
        effects = [
            f"{one} ({one.summary})" if one.summary else one.name for one in each.effects if not one.secret
        ]
        sheets[who.pk] = _filled(
            ("Who", ", ".join(filter(None, calling))),
            ("Level", f"{tnt.level_for_xp(who.xp)} ({who.xp:,} XP){owed}{taken}"),
            ("Scores", _numbers({name: who.attributes[name] for name in tnt.ATTRIBUTES})),
            ("Lost", _numbers({name: by for name, by in sorted(who.lost.items()) if by > 0})),
            ("Spare", _numbers({name: -by for name, by in sorted(who.lost.items()) if by < 0})),
            ("Edges", ", ".join(pick.label for pick in hero.edges)),
            ("Effects", ", ".join(effects)),
            ("Gold", seat.game.format_money(who.purse.gold)),
            ("Gear", ", ".join(_ware(seat, item) for item in each.items) or "None"),
        )
    return sheets


def _ware(seat: Seat, item: Item) -> str:
    return item.value.counted + (f" (worth {seat.game.format_money(item.worth)} each)" if item.worth else "")


def _pool_sheets(seat: Seat, characters: list[Character]) -> dict[int, list[Row]]:
    sheets = {}
    for each in load_pool_characters(seat, characters):
        who = each.character
        points = {"for attributes": who.attribute_points, "for skills": who.skill_points}
        gear = (f"{one.name} ({', '.join([one.grade.label.lower(), *one.skills])})" for one in each.hero.gear)
        sheets[who.pk] = _filled(
            ("Attributes", _numbers(each.attributes)),
            ("Skills", _numbers(each.hero.skills)),
            ("Points to spend", ", ".join(f"{count} {what}" for what, count in points.items() if count)),
            ("Health", each.health.label),
            ("Coins", seat.game.format_money(who.purse.gold)),
            ("Gear", ", ".join(gear) or "None"),
        )
    return sheets


def _numbers(named: Mapping[str, int]) -> str:
    return ", ".join(f"{name}\N{NO-BREAK SPACE}{number:,}" for name, number in named.items())


def _filled(*rows: Row) -> list[Row]:
    return [row for row in rows if row[1]]


_SHEETS: dict[str, Callable[[Seat, list[Character]], dict[int, list[Row]]]] = {
    "tnt": _tnt_sheets,
    "pool": _pool_sheets,
}
