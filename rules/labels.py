"""Telling a roll's label from more of the roll. Whatever could be either is refused."""

import re

from rules.dice import quoted
from rules.errors import RuleError
from rules.expression import ATTRIBUTE_NAMES, Kind, Term

_FLAGS = re.ASCII | re.IGNORECASE
ATTRIBUTE = rf"(?:{'|'.join([*ATTRIBUTE_NAMES.values(), *ATTRIBUTE_NAMES])})(?:(?![a-z])|(?=x\d))"
_DICE = r"(?:\d*d(?:\d+|%)|\d+d(?![a-z]))"
_NUMBER_WORD = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|fifty|hundred|half)\b"
_IN_WORDS = r"(?:plus|minus|times|x|(?:divided|multiplied) by)"

_COMPARISON = re.compile(r"[<>=≤≥]| [<>=≤≥!]*[<>=≤≥] ?(?:-?\d|$)", _FLAGS)
_FRACTION = re.compile(r"[.,]\d", _FLAGS)
_KEEPING = re.compile(
    r" (?:keep|drop)(?:ping|ing)? (?:the )?(?:\d|(?:high|low)(?:est)?\b|best\b|worst\b)", _FLAGS
)
_MORE_AT_THE_START = re.compile(
    r" (?:"
    + "|".join(
        (
            # A term with no sign before it.
            r"(?:\d*d\d+|\d+d?|d%)(?:crit|!|k[hl]?\d*|d[hl]\d*|>=\d+)? ?(?:$|[-+*]|[x/] ?\d)",
            r"\d+d\d",
            # A sign with nothing that it can work on. Stars around words are emphasis.
            rf"(?:/|\*(?!.*\S\*)|\^ ?\d|{_IN_WORDS}(?:$| (?:an? )?{_NUMBER_WORD}| ?[-+.]?\d))",
            rf"[(\[{{] ?(?:[-+*/x] ?(?:\d+|{ATTRIBUTE})|[-+*/x]? ?{_DICE}(?:[-+]\d+)?) ?[)\]}}]",
            rf"(?:and|&|,|;|then|add|less|over|by|div|mod) ?(?:{_DICE}|\d+(?:$| ?#))",
            r"(?:ro?|rr|re-?roll|min|max)[ <=]*\d+s?(?:$| ?#)",
        )
    )
    + ")",
    _FLAGS,
)
# "sword +1" names a thing, but "fire + 1d4 cold" and "damage + 3" go on with the sum.
_MORE_FURTHER_ON = re.compile(
    rf"(?:[-+*/]| {_IN_WORDS} | and )[ (]*{_DICE}"
    rf"|(?:\+| plus | minus ) ?{ATTRIBUTE}"
    rf"| (?:\+|plus|minus) \d"
    rf"|(?:\*| x| times| divided by| /) ?\d+$"
    rf"|\b(?:save|{ATTRIBUTE}) ?[-+*/]\d"
    rf"|(?:>=|≥) ?\d",
    _FLAGS,
)
_SPLIT_COUNT = re.compile(r" (?:d ?[\d%]|(?:d|dice|die)(?![^ ]))", _FLAGS)
_SPLIT_SIDES = re.compile(r" (?:%|(?:4|6|8|10|12|20|100)\b)", _FLAGS)


def check_label(read: str, rest: str, last: Term) -> None:
    """`read` is what has been taken as the roll, `last` its last term, and `rest` all that follows."""
    words = rest.partition("#")[0].rstrip()
    if not words:
        return
    if _COMPARISON.match(words):
        raise RuleError(_comparison_hint(words.lstrip(), last))
    if words.lstrip().startswith(")"):
        raise RuleError("A bracket is closed that was never opened.")
    if _FRACTION.match(words):
        raise RuleError("A roll takes whole numbers. For one and a half times, write *3/2.")
    if words.startswith("("):
        raise RuleError("Put + or * before the bracket, or a space before a label.")
    if not words.startswith(" "):
        raise RuleError(
            f"{quoted(words.split()[0])} after {last.text} is not dice notation. "
            "If it is a label, put a space or # before it."
        )
    if _KEEPING.match(words):
        raise RuleError("To keep or drop dice, write 4d6kh3 or 4d6dl. If that is a label, put # before it.")
    if _looks_like_more(read, words, last):
        raise RuleError(
            f"{quoted(words.strip())} looks like part of the roll. "
            "Write the whole roll first, with a sign between its parts, or put # before a label."
        )


def _looks_like_more(read: str, words: str, last: Term) -> bool:
    bare = re.sub(_IN_WORDS, "", words, flags=_FLAGS)
    only_figures = any(char.isnumeric() for char in bare) and not any(char.isalpha() for char in bare)
    return bool(
        only_figures
        or _MORE_AT_THE_START.match(words)
        or _MORE_FURTHER_ON.search(words)
        or (last.kind is Kind.NUMBER and _SPLIT_COUNT.match(words))
        or (read[-1] in "dD" and _SPLIT_SIDES.match(words))
    )


def _comparison_hint(rest: str, last: Term) -> str:
    above = re.match(r"> ?(\d{1,6})", rest, _FLAGS)
    if above and last.kind is Kind.SUM and int(above[1]) < last.sides:
        face = int(above[1])
        return (
            f"Dice tools disagree on what a bare > means. Write {last.text}>={face} "
            f"to count {face} and up, or {last.text}>={face + 1} to count only higher faces."
        )
    return (
        "The only comparison is >=, with one number after it. It can count successes, as in 5d6>=4, "
        "or test a total, as in save+3>=15 or (2d6)>=10."
    )
