"""One kind of monster that is typed with its MR, such as `6 orcs (MR 20 each)`."""

import re
from dataclasses import dataclass

from rules.counts import Count, count_range, only_count, take_count, take_count_after
from rules.errors import RuleError
from rules.foe_names import QUOTE_IT, QUOTED, check_one_kind, stray_number
from rules.names import MAX_NAME, checked_name, quoted
from rules.plurals import is_plural, singular
from rules.tnt.combat.fighters import MAX_FIGHTERS
from rules.tnt.combat.foe_details import EACH, check_not_a_figure, checked_mr
from rules.tnt.values import Creature

_LONGEST_NAME = MAX_NAME - len(f" {MAX_FIGHTERS}")
# Up to this, a bare number is as likely a count as an MR.
_LIKELY_COUNT = 12
EXAMPLE = 'Type how many, a name and the MR, like "6 orcs 20" or "Murgo 80/80".'

_MR = r"(?P<mr>\d+)(?: ?/ ?(?P<con>\d+))?"
RATING = re.compile(
    rf"(?<![\d.+/−-])(?<!\bd)(?<!\dd)(?:[(\[] ?)?(?:\b{EACH} )?(?:\b(?:at|of|with) (?:an )?(?=MR)|\bat )?"
    rf"(?P<mark>\bMR(?: of)?[ :=]{{0,3}})?{_MR}(?P<unit> ?MR)?(?:,? {EACH})? ?[)\]]?(?: \(?{EACH}\)?)?$",
    re.IGNORECASE,
)
_RATING_FIRST = re.compile(
    rf"(?:[(\[] ?)?(?=MR[ :=]{{0,3}}\d|[\d/ ]+MR\b)(?:MR[ :=]{{0,3}})?{_MR}(?: ?MR)?(?: ?[)\]])?:? ",
    re.IGNORECASE,
)


class NoRating(RuleError):
    """A kind with no MR, which may be a name that is misspelt or cut short."""


@dataclass(frozen=True)
class Foes:
    """So many of one kind. `count` is a number, or the dice that give one."""

    count: Count
    creature: Creature

    @property
    def range(self) -> tuple[int, int]:
        return count_range(self.count)


def described(text: str, known_as: str = "") -> Foes:
    """A monster that is given its MR."""
    count, rest = take_count(text.removesuffix("."))
    late, rest = take_count_after(rest)
    name, rating = take_rating(rest)
    if rating is None or re.fullmatch(r"[-−+\d ./]+", name):
        raise NoRating(f"{quoted(text)} has no MR that can be read. {EXAMPLE}")
    early, name = take_count(name) if rating.re is _RATING_FIRST else (None, name)
    middle, name = take_count_after(name)
    count = only_count([count, early, middle, late], text)
    check_not_a_figure(name, text, None if "MR" in rating[0].upper() else int(rating["mr"]))
    if count is None:
        _check_not_a_count(name, rating, text)
    if inside := QUOTED.fullmatch(name):
        name = inside[1]
    elif not known_as:
        _check_name(name, count, bool(rating.groupdict().get("mark")), text)
        name = name if count in (None, 1) else singular(name)
    if len(name) > _LONGEST_NAME:
        raise RuleError(f"A monster's name can be at most {_LONGEST_NAME} characters long.")
    name = checked_name(known_as or name or "Monster")
    con_mr = checked_mr(int(rating["con"])) if rating["con"] else None
    return checked(count, Creature(name[0].title() + name[1:], checked_mr(int(rating["mr"])), con_mr), text)


def take_rating(text: str) -> tuple[str, re.Match[str] | None]:
    if found := RATING.search(text):
        return text[: found.start()].strip(" :=@-–—"), found
    found = _RATING_FIRST.match(text)
    return (text[found.end() :].strip(" :-–—") if found else text), found


def _check_not_a_count(name: str, rating: re.Match[str], text: str) -> None:
    """A plural, brackets and a small number each suggest a count, so any two leave it in doubt."""
    signs = is_plural(name) + (rating[0][0] in "([") + (int(rating["mr"]) <= _LIKELY_COUNT)
    if name and signs > 1 and not re.search(r"[^\d ()\[\]]", rating[0]):
        raise RuleError(
            f"In {quoted(text)}, {rating['mr']} could be the MR or how many there are. "
            "Put MR before an MR, and how many before the name."
        )


def _check_name(name: str, count: Count | None, marked: bool, text: str) -> None:
    """Refuse a name that has swallowed a number. Before a `marked` MR, as in "Guard 2 MR 30", one is safe."""
    if stray := stray_number(name, marked and count is None):
        raise RuleError(
            f"In {quoted(text)}, {quoted(stray)} is neither the MR nor how many there are. "
            f"Put a comma between kinds of monster. {QUOTE_IT}"
        )
    check_one_kind(name, count, text)


def checked(count: Count | None, creature: Creature, text: str) -> Foes:
    foes = Foes(1 if count is None else count, creature)
    if foes.range[1] < 1:
        raise RuleError(f"{quoted(text)} adds nobody. {EXAMPLE}")
    return foes
