"""Gold, silver and copper. An amount is a whole number of coppers, held in the fewest coins."""

import re
import unicodedata

from rules.errors import RuleError
from rules.money import MAX_MONEY
from rules.names import quoted

COINS = {"gold": 100, "silver": 10, "copper": 1}
_WORTH = {word: worth for name, worth in COINS.items() for word in (name, f"{name}s", name[0], f"{name[0]}p")}
_FILLER = re.compile(r"\b(and|coins?|pieces?)\b|[+&;]|[,.](?![0-9])|(?<![0-9]),")
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(,[0-9]{3})+(?![0-9])")
_TERM = re.compile(r"\s*(?=[.,]?[0-9])([0-9]{0,15})(?:[.,]([0-9]{1,2}))?(?![0-9.,])\s*([a-z]*)")


def split(copper: int) -> dict[str, int]:
    return {"gold": copper // 100, "silver": copper // 10 % 10, "copper": copper % 10}


def format_coins(copper: int) -> str:
    """Such as `2 gold 5 silver`."""
    words = " ".join(f"{count:,} {name}" for name, count in split(abs(copper)).items() if count)
    return "-" * (copper < 0) + (words or "0 gold")


def parse_coins(text: str) -> int:
    """Read `2 gold 5 silver`, `3s` or `12c`. A number on its own is gold."""
    rest = unicodedata.normalize("NFKC", text).lower().strip()
    if rest.startswith(("-", "−")):
        raise RuleError("An amount of money cannot be negative.")
    rest = _FILLER.sub(" ", _THOUSANDS.sub(lambda found: found[0].replace(",", ""), rest)).strip()
    total, place = 0, 0
    while place == 0 or place < len(rest):
        term = _TERM.match(rest, place)
        if term is None or not (term[3] in _WORTH or (term[0].strip() == rest and not term[3])):
            raise RuleError(
                f"{quoted(text)} is not an amount of money. Write it like 2 gold 5 silver, or 3s."
            )
        hundredths = int((term[1] or "0") + (term[2] or "").ljust(2, "0")) * _WORTH[term[3] or "gold"]
        if hundredths % 100:
            raise RuleError(f"{quoted(text)} splits a copper, which is the least coin.")
        total, place = total + hundredths // 100, term.end()
    if total > MAX_MONEY:
        raise RuleError(f"An amount of money can be at most {format_coins(MAX_MONEY)}.")
    return total


def change_for(purse: int, price: int) -> int:
    """What comes back when a purse is short of small coins and a larger one has to be broken."""
    held, handed = split(purse), split(price)
    for small, large in (("copper", "silver"), ("silver", "gold")):
        if held[small] < handed[small]:
            handed[small], handed[large] = 0, handed[large] + 1
    return sum(COINS[name] * count for name, count in handed.items()) - price
