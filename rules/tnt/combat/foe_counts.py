"""How many, at the start of a kind of foe: `6`, `6x`, `six`, `a dozen` or `1d4+1`."""

import re

from rules.amounts import parse_amount
from rules.errors import RuleError
from rules.expression import Expression
from rules.names import quoted

Count = int | Expression
QUOTE_IT = "If it is all one name, put it in quotation marks."

_SMALL = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split(), 1)}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_VALUES |= {"a": 1, "an": 1, "zero": 0}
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

_UNITS = "|".join(_SMALL.split()[:9])
_WORD = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_UNITS}))?|{_SMALL.replace(' ', '|')})"
_IN_WORDS = (
    rf"(?:a )?half[ -](?:a[ -])?dozen|(?:(?:a|\d+|{_WORD}) )?"
    rf"(?:dozen|(?:pair|couple|brace|trio|score)s? of|thousand|hundred(?:(?: and)? {_WORD})?)"
    rf"|{_WORD}|zero|an?(?! [\d(]|$)"
)
_DIE = r"[( ]*(?:\d+ (?=d\d)|\d*)d[\d%]*(?:!|k[hl]?\d*|d[hl]\d*)?(?: ?\))*"
_NUMBER, _SIGN = r"[( ]*\d+(?: ?\))*", " ?[-+−–*x×/÷]"
DICE = rf"(?:{_NUMBER}{_SIGN})*{_DIE}(?:{_SIGN}(?:{_DIE}|{_NUMBER}))*"
_TIMES = r" ?(?:x(?= |\d)|[×*]) ?"
_NO_SEPARATOR = r"(?![+&,;]|(?:and|plus) |$)"
# In order, so that "2 dozen" and "2d6" are not taken for 2.
_AT_THE_START = (
    re.compile(rf"(?P<words>{_IN_WORDS})(?:{_TIMES}| ){_NO_SEPARATOR}", re.IGNORECASE),
    re.compile(rf"(?!d )(?P<dice>{DICE})(?:{_TIMES}| ){_NO_SEPARATOR}", re.IGNORECASE),
    re.compile(
        rf"(?P<digits>[-−]?\d+)(?! ?(?-i:MR|mr)\b(?![ :=]*\d))"
        rf"(?:{_TIMES}| {_NO_SEPARATOR}|(?=[^\x00-\x7f\d\W])|(?!x|(?:st|nd|rd|th)\b)(?=[a-z]{{3}}))",
        re.IGNORECASE,
    ),
)
_VAGUE = re.compile(
    r"(?:some|(?:a )?few|several|many|(?:a lot|lots|dozens|scores|hundreds|thousands) of) "
    rf"|(?:about|around|roughly|maybe|another|also|then|the|.* with) (?!one ){_WORD} ",
    re.IGNORECASE,
)
_ANOTHER = re.compile(rf"(?:or|to) |(?:{_WORD}|dozen|hundred) (?!\w+ed\b)", re.IGNORECASE)


def count_at(text: str, place: int = 0) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(text, place) for pattern in _AT_THE_START)), None)


def value_of(found: re.Match[str]) -> Count:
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


def check_no_more(name: str, counted: bool, typed: str) -> None:
    """Refuse a name that still begins with some of the number."""
    if _VAGUE.match(name) or (counted and _ANOTHER.match(name)):
        raise RuleError(
            f"{quoted(typed)} does not say plainly how many. "
            f"Begin each kind with one number, or dice such as 2d6. {QUOTE_IT}"
        )
