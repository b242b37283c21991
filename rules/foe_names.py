"""What is left of a typed foe once its count is taken, which must be one name and nothing more."""

import re

from rules.counts import NUMBER_WORD, Count
from rules.errors import RuleError
from rules.names import quoted
from rules.plurals import is_plural

QUOTE_IT = "If it is all one name, put it in quotation marks."
QUOTED = re.compile(r'["“]([^"“”]+)["”]')

_VAGUE = re.compile(
    r"(?:some|more|(?:a )?few|several|many|(?:a lot|lots|dozens|scores|hundreds|thousands) of) "
    rf"|(?:about|around|roughly|maybe|also|then|the|.* with) (?!one ){NUMBER_WORD} ",
    re.IGNORECASE,
)
_ANOTHER = re.compile(rf"(?:or|to) |(?:{NUMBER_WORD}|dozen|hundred) (?!\w+ed\b)", re.IGNORECASE)
# After "of the", as in "Lord of the Nine Hells", a number belongs to a title.
_NUMBER_WITHIN = re.compile(
    rf"(?<!of the )(?<![\w-])(?!one\b)(?:{NUMBER_WORD}|dozen|(?:pair|couple) of)(?![\w-])", re.IGNORECASE
)
_SECOND_KIND = re.compile(
    r"\b(?:(?:led|followed|accompanied|escorted|guarded|backed|joined|commanded) by"
    r"|(?:along|together) with|as well as)\b|(?<=[ (])(?:or|then|vs\.?|versus) |(?<=[ s])/|[|\\]",
    re.IGNORECASE,
)
_COMPANION = re.compile(
    r"(.+?) \(?(?:with|w/|under|behind|beside|alongside|near|around|[^\W\d]{3,}ing) (?:an?|one|their) ",
    re.IGNORECASE,
)
_NEW_START = re.compile(r"(.+?)(?: [-–—] |[.:] | \(?(?:an?|one) )", re.IGNORECASE)
# Digits that can only be part of a name: 3-headed, 2nd, #2, R2D2.
_PART_OF_A_NAME = re.compile(
    r"\d+-[^\W\d]|\b\d+(?i:st|nd|rd|th)\b|#\d+|\b(?![DX]\d+\b|MR)[A-Z]{1,2}-?\d[A-Z\d]*\b"
)
_NUMBER_OR_NAME = re.compile(r"(?:head|eye|arm|legg|horn|tail|finger|hand|wing|toe)e?d ", re.IGNORECASE)


def check_one_kind(name: str, count: Count | None, typed: str) -> None:
    """Refuse a name that holds some of the number in words, or a second kind."""
    if _VAGUE.match(name) or (count is not None and _ANOTHER.match(name)) or _counts_within(name):
        raise RuleError(
            f"{quoted(typed)} does not say plainly how many. "
            f"Begin each kind with one number, or dice such as 2d6. {QUOTE_IT}"
        )
    # One orc with an axe is one kind, but three have no axe between them.
    companion = _COMPANION.match(name)
    if _SECOND_KIND.search(name) or (companion and (count not in (None, 1) or is_plural(companion[1]))):
        raise two_kinds(typed)
    if (parted := _NEW_START.match(name)) and is_plural(parted[1].split()[-1]) and count not in (None, 1):
        raise two_kinds(typed)
    numbered = count is not None and not re.match("(?:an?|another) ", typed, re.IGNORECASE)
    if numbered and _NUMBER_OR_NAME.match(name) and not is_plural(name):
        raise RuleError(f"{quoted(typed)} could begin with a number or with a name. {QUOTE_IT}")


def two_kinds(typed: str) -> RuleError:
    return RuleError(
        f"{quoted(typed)} seems to name more than one kind. "
        f"Give each its own numbers, with a semicolon between kinds. {QUOTE_IT}"
    )


def stray_number(name: str, may_end_in_one: bool) -> str | None:
    """The first word with digits that may be no part of the name. "Guard 2" can pass, but not "guards 2"."""
    stem = re.sub(r" \d+$", "", name)
    bare = stem if may_end_in_one and not is_plural(stem) else name
    found = re.search(r"\S*\d\S*", _PART_OF_A_NAME.sub("", bare))
    return found[0] if found else None


def _counts_within(name: str) -> bool:
    found = _NUMBER_WITHIN.search(name)
    return bool(
        found
        and (is_plural(name[found.end() :].strip(" )")) or is_plural(name[: found.start()].strip(" (:-")))
    )
