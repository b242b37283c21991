"""Game time: whole seconds since midnight before day 1, and stretches of it as people type and read them."""

import re
import unicodedata
from fractions import Fraction

from rules.errors import RuleError

ROUND = 10
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
SUNRISE = 6 * HOUR
FIRST_MORNING = 8 * HOUR


def format_time(moment: int) -> str:
    day, rest = divmod(moment, DAY)
    hour, rest = divmod(rest, HOUR)
    minute, second = divmod(rest, MINUTE)
    return f"Day {day + 1}, {hour:02}:{minute:02}" + (f":{second:02}" if second else "")


YEAR = 365 * DAY
LONGEST = 100 * YEAR

_WORDS = {
    1: "s sec secs second seconds",
    ROUND: "r round rounds",
    MINUTE: "m min mins minute minutes",
    10 * MINUTE: "turn turns",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days",
    7 * DAY: "w week weeks",
    YEAR: "y year years",
}
_UNITS = {word: seconds for seconds, words in _WORDS.items() for word in words.split()}
_PART = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,6})?) ?([a-z]+)(?:,? and |, | )?")


def parse_span(text: str) -> int:
    """Seconds, from the likes of `2d 3h`, `90 min` or `1.5 hours`."""
    rest = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    total = Fraction(0)
    while rest:
        part = _PART.match(rest)
        if part is None or part[2] not in _UNITS:
            raise RuleError("Type amounts with their units, such as 3 rounds, 1 turn, 90 min or 2d 3h.")
        total += Fraction(part[1]) * _UNITS[part[2]]
        rest = rest[part.end() :]
    if not 1 <= total <= LONGEST:
        raise RuleError("Choose a span from one second to 100 years.")
    return int(total)


def format_span(seconds: int) -> str:
    parts = []
    for size, unit in ((DAY, "d"), (HOUR, "h"), (MINUTE, "min"), (1, "s")):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}")
    return " ".join(parts) or "0 s"


def until_sunrise(now: int) -> int:
    """At sunrise itself, a whole day."""
    return (SUNRISE - now) % DAY or DAY
