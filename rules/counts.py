"""How many of a kind of foe, in either game: `6`, `six`, `a dozen`, `1d4+1`, or `x6` after the name."""

import re
from collections.abc import Sequence

from rules.dice.amounts import parse_amount
from rules.dice.expression import Expression, Result
from rules.dice.notation import roll
from rules.dice.ranges import range_of
from rules.dice.rolls import Dice
from rules.errors import RuleError
from rules.names import quoted
from rules.typography import ONE_TO_NINE

Count = int | Expression

_SMALL = f"{ONE_TO_NINE} ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split(), 1)}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_VALUES |= {"a": 1, "an": 1, "another": 1, "zero": 0}
_LOTS = {
    "pair": 2,
    "couple": 2,
    "brace": 2,
    "trio": 3,
    "dozen": 12,
    "score": 20,
    "hundred": 100,
    "thousand": 1000,
}

_UNITS = ONE_TO_NINE.replace(" ", "|")
NUMBER_WORD = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_UNITS}))?|{_SMALL.replace(' ', '|')})"
_IN_WORDS = (
    rf"(?:a )?half[ -](?:a[ -])?dozen|(?:(?:a|\d+|{NUMBER_WORD}) )?"
    rf"(?:dozen|(?:pair|couple|brace|trio|score)s? of|thousand|hundred(?:(?: and)? {NUMBER_WORD})?)"
    rf"|{NUMBER_WORD}|zero|(?:an?|another)(?! [\d(]|$)"
)
_DIE = r"[( ]*(?:\d+ (?=d\d)|\d*)d[\d%]*(?:!|k[hl]?\d*|d[hl]\d*)?(?: ?\))*"
_NUMBER, _SIGN = r"[( ]*\d+(?: ?\))*", " ?[-+−–*x×/÷]"
_DICE = rf"(?:{_NUMBER}{_SIGN})*{_DIE}(?:{_SIGN}(?:{_DIE}|{_NUMBER}))*"
_TIMES = r" ?(?:x(?= |\d)|[×*]) ?"
_NO_SEPARATOR = r"(?![+&,;]|(?:and|plus) |$)"
_MORE = r"(?:(?:more|additional|further|of the|of) (?=\S))?"
# In order, so that "2 dozen" and "2d6" are not taken for 2.
_AT_THE_START = (
    re.compile(rf"(?P<words>{_IN_WORDS})(?:{_TIMES}| ){_NO_SEPARATOR}{_MORE}", re.IGNORECASE),
    re.compile(rf"(?!d )(?P<dice>{_DICE})(?:{_TIMES}| ){_NO_SEPARATOR}{_MORE}", re.IGNORECASE),
    re.compile(
        rf"(?P<digits>[-−]?\d+)(?! ?(?-i:MR|mr)\b(?![ :=]*\d))"
        rf"(?:{_TIMES}| {_NO_SEPARATOR}{_MORE}|(?=[^\x00-\x7f\d\W])|(?!x|(?:st|nd|rd|th)\b)(?=[a-z]{{3}}))",
        re.IGNORECASE,
    ),
)
_GROUPS = "pack band warband group gang mob horde swarm flock herd squad patrol party troop company crew nest"
_BEFORE_A_COUNT = re.compile(
    rf"another |(?:(?:an?|one|the) (?:[^\W\d]+ )?)?(?:{_GROUPS.replace(' ', '|')}) of ", re.IGNORECASE
)
_AT_THE_END = re.compile(
    rf"(?:(?:(?:^| )[(\[]?[x×*]|×) ?)"
    rf"(?:(?P<digits>\d+)|(?P<dice>{_DICE})|(?<= )(?P<words>{NUMBER_WORD}))[)\]]?$",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^\s*(?:[-–—*·>]\s+|[•◦▪‣●]\s*|[-–—*](?=[^\W\d]))", re.MULTILINE)


def without_bullets(text: str) -> str:
    return _BULLET.sub("", text)


def count_at(text: str, place: int = 0) -> re.Match[str] | None:
    """It may begin after `place`, as in "a pack of six wolves"."""
    lead = _BEFORE_A_COUNT.match(text, place)
    places = [lead.end(), place] if lead else [place]
    return next(filter(None, (pattern.match(text, at) for at in places for pattern in _AT_THE_START)), None)


def take_count(text: str) -> tuple[Count | None, str]:
    found = count_at(text)
    return (_value_of(found), text[found.end() :]) if found else (None, text)


def take_count_after(text: str) -> tuple[Count | None, str]:
    found = _AT_THE_END.search(text)
    return (_value_of(found), text[: found.start()].strip()) if found else (None, text)


def is_count_after(text: str) -> bool:
    """Whether it is no more than such as `x3`."""
    return bool(_AT_THE_END.fullmatch(text))


def only_count(counts: Sequence[Count | None], typed: str) -> Count | None:
    given = [each for each in counts if each is not None]
    if given[1:]:
        raise RuleError(f"{quoted(typed)} says twice how many there are.")
    return given[0] if given else None


def count_range(count: Count) -> tuple[int, int]:
    """The fewest and the most, before any die is rolled again."""
    low, high = (count, count) if isinstance(count, int) else range_of(count.terms)
    return max(low, 0), high


def to_be_rolled(count: Expression, name: str) -> str:
    fewest, most = count_range(count)
    endless = range_of(count.terms, 2)[1] > most
    return f"{count.text} × {name} ({fewest} to {most}{' or more' * endless}, yet to be rolled)"


class NobodyComes(RuleError):
    """Every number was dice, and came to 0."""


def roll_counts(counts: Sequence[Count], dice: Dice | None) -> list[tuple[int, Result | None]]:
    """Each number with its roll, if it is dice, from left to right. One can come to 0, but not all."""
    rolled: list[tuple[int, Result | None]] = []
    for count in counts:
        if isinstance(count, int):
            rolled.append((count, None))
        elif dice is None:
            raise RuleError(f"There are no dice to roll {count.text} with. Give a number.")
        else:
            result = roll(count, dice)
            rolled.append((max(result.total, 0), result))
    if rolled and not any(number for number, _ in rolled):
        gave = ", ".join(f"{it.expression.text} came to {it.total}" for _, it in rolled if it)
        raise NobodyComes(f"The dice bring nobody: {gave}.")
    return rolled


def _value_of(found: re.Match[str]) -> Count:
    groups = found.groupdict()
    if groups.get("dice"):
        return parse_amount(groups["dice"])
    if groups.get("digits"):
        return int(groups["digits"].replace("−", "-"))
    words = re.split("[ -]", groups["words"].casefold())
    if "half" in words:
        return 6
    total = 0
    for word in words:
        if lot := _LOTS.get(word.removesuffix("s")):
            total = (total or 1) * lot
        else:
            total += int(word) if word.isdecimal() else _VALUES.get(word, 0)
    return total
