"""Logs and ledgers as CSV."""

import csv
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from io import StringIO

from campaign.access import Seat
from characters.access import readable
from characters.models import PointGrant, XpEntry
from parties.models import Party
from rules.clock import format_time

Cell = str | int | Decimal
Rows = Iterator[Sequence[Cell]]
FORMULA_SIGNS = ("=", "+", "-", "@")


def as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8."""
    out = StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def xp_log(seat: Seat) -> Rows:
    yield "Game time", "Character", "Reason", "XP", "Total"
    entries = list(XpEntry.objects.filter(character__in=readable(seat)).select_related("character"))
    # A character may arrive with XP that no entry accounts for.
    totals = {entry.character_id: entry.character.xp for entry in entries}
    for entry in entries:
        totals[entry.character_id] -= entry.amount
    for entry in entries:
        totals[entry.character_id] += entry.amount
        when = format_time(entry.game_time)
        yield when, entry.character.name, entry.reason, entry.amount, totals[entry.character_id]


def points_log(seat: Seat) -> Rows:
    yield "Game time", "Character", "Reason", "Skill points", "Attribute points"
    for grant in PointGrant.objects.filter(character__in=readable(seat)).select_related("character"):
        when = format_time(grant.game_time)
        yield when, grant.character.name, grant.reason, grant.skill_points, grant.attribute_points


def ledger(party: Party) -> Rows:
    yield "Game time", "Who", "Reason", "Item", "Quantity", "Gold", "Balance"
    for entry in party.ledger.order_by("pk") if party.pk else ():
        what = entry.item, entry.quantity, _gold(entry.gold), _gold(entry.balance)
        yield format_time(entry.game_time), entry.who, entry.reason, *what


def _gold(hundredths: int) -> Decimal:
    return Decimal(hundredths).scaleb(-2)


def _inert(cell: Cell) -> Cell:
    """Where the list separator is a semicolon, a spreadsheet starts a cell after each one, quoted or not."""
    if not isinstance(cell, str):
        return cell
    return ";".join(map(_as_text, " ".join(cell.split()).split(";")))


def _as_text(text: str) -> str:
    seen = "".join(filter(str.isprintable, unicodedata.normalize("NFKC", text))).lstrip(' "')
    return f"'{text}" if seen.startswith(FORMULA_SIGNS) else text
