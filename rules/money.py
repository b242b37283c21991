"""Money is a whole number of hundredths of a gold piece, and never passes through a float."""

import re
from collections.abc import Sequence

from rules.errors import RuleError
from rules.names import quoted

GP = 100
# Leaves room for thousands of the largest amount to be added up in a 64-bit column.
MAX_MONEY = 10**12 * GP

_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，", "0123456789.,")
_UNIT = re.compile(r"\s*(gp|g|gold(\s+pieces?)?)\.?$")
_PLAIN = re.compile(r"(?P<whole>[0-9]*)(?:[.,](?P<part>[0-9]+))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[,. '’])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<part>[0-9]+))?"
)
_ONE_DOT = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


def parse_money(text: str) -> int:
    """Read `12.5`, `12,5`, `30 gp`, `1,000` or `1.234,50` as hundredths."""
    amount = _UNIT.sub("", " ".join(text.translate(_FULL_WIDTH).lower().split())).removeprefix("+")
    if amount.startswith(("-", "−")):
        raise RuleError("An amount of gold cannot be negative.")
    if _ONE_DOT.fullmatch(amount):
        raise RuleError(
            f"{quoted(text)} could be read in two ways. "
            f"Write {amount.replace('.', '')} for thousands, or use at most two decimal places."
        )
    match = _GROUPED.fullmatch(amount) or _PLAIN.fullmatch(amount)
    if not amount or not match:
        raise RuleError(f"{quoted(text)} is not an amount of gold. Write it like 30 or 12.5.")
    whole = re.sub(r"\D", "", match["whole"]).lstrip("0")
    part = (match["part"] or "").rstrip("0")
    if len(part) > 2:
        raise RuleError(f"{quoted(text)} has more than two decimal places; the least coin is 0.01 GP.")
    digits = whole + part.ljust(2, "0")
    if len(digits) > len(str(MAX_MONEY)) or int(digits) > MAX_MONEY:
        raise RuleError(f"An amount of gold can be at most {format_money(MAX_MONEY)}.")
    return int(digits)


def format_money(hundredths: int, *, unit: bool = True) -> str:
    """`1,250.5 GP`; without the unit, the bare `1250.5` that a form field or a file wants."""
    whole, part = divmod(abs(hundredths), GP)
    sign = "-" if hundredths < 0 else ""
    decimals = f".{part:02d}".rstrip("0") if part else ""
    return f"{sign}{whole:,}{decimals} GP" if unit else f"{sign}{whole}{decimals}"


def share_of(money: int, ways: int, coin: int) -> int:
    """The first of so many shares, rounded up to a whole `coin` if there is enough for that."""
    return min(-(-money // (ways * coin)) * coin, money)


def even_shares(price: int, purses: Sequence[int]) -> list[int]:
    """What each pays, as far as they can: in whole coins while those last, the odd ones by the richest."""
    shares, order = [0] * len(purses), sorted(range(len(purses)), key=lambda at: (purses[at], -at))
    for coin in (GP, 1):
        for done, at in enumerate(order):
            part = min(price // coin // (len(order) - done), (purses[at] - shares[at]) // coin) * coin
            shares[at] += part
            price -= part
        if not price:
            break
        order.sort(key=lambda at: purses[at] - shares[at])
        if purses[order[-1]] - shares[order[-1]] >= price:
            shares[order[-1]] += price
            break
    return shares
