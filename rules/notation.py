"""Reading and rolling dice notation, such as `3dcrit+5` or `save+3 dodge`."""

import re
import unicodedata
from dataclasses import replace

from rules.dice import Dice, quoted
from rules.errors import RuleError
from rules.expression import Expression, Kind, Part, Result, Term

__all__ = ["MAX_DICE", "MAX_LENGTH", "MAX_NUMBER", "Expression", "Result", "parse", "roll"]

MAX_LENGTH = 500
MAX_DICE = 2_000
MAX_NUMBER = 1_000_000

# Keyboards and word processors swap these in for the plain signs.
_SIGNS = {"+": 1, "＋": 1, "-": -1, "−": -1, "–": -1, "－": -1}
_ANY_SIGN = f"[{re.escape(''.join(_SIGNS))}]"
_TERM_ENDS = rf"(?:$|#|{_ANY_SIGN})"

# Without re.ASCII, other scripts' digits would match, and so would the Kelvin sign for "k".
_FLAGS = re.ASCII | re.IGNORECASE
_SIGN = re.compile(rf" ?({_ANY_SIGN}) ?")
_BASE = re.compile(r"(?P<save>save)|(?P<count>\d*)d(?P<sides>\d*)|(?P<number>\d+)", _FLAGS)
_SUCCESSES = re.compile(r" ?(?:>=|≥) ?(\d*)", _FLAGS)
_EXPLODE = re.compile(r" ?!")
# After a space, "crit" is an ordinary word and starts a label, unless the sum goes on.
_CRITICAL = re.compile(rf"crit| crit(?= ?{_ANY_SIGN} ?\d)", _FLAGS)
_KEEP = re.compile(rf"(?: (?=[kd][hl]\d*(?: |{_TERM_ENDS})))?([kd][hl])( \d+(?= |{_TERM_ENDS})|\d*)", _FLAGS)
_COMPARISON = re.compile(r"[<>=≤≥]| [<>=≤≥]+ ?(?:\d|$)", _FLAGS)
_ARITHMETIC = re.compile(r"[*/×÷^]| ?[*/×÷^x] ?\d", _FLAGS)
_LOOSE_TERM = re.compile(rf" (?:\d*d\d+|\d+d?)(?:crit|!|[kd][hl]\d*|>=\d+)? ?{_TERM_ENDS}", _FLAGS)
_LOOSE_DIE = re.compile(r" d\d", _FLAGS)


def parse(text: str) -> Expression:
    """Read an expression and its label, or raise RuleError saying what is wrong."""
    rest = _tidied(text)
    terms: list[Term] = []
    while (sign := _SIGN.match(rest)) or not terms:
        if sign:
            rest = rest[sign.end() :]
            if not _BASE.match(rest):
                raise RuleError(f'Put dice or a number after "{sign[1]}", or # before a label.')
        term, rest = _term(rest)
        terms.append(replace(term, sign=_SIGNS[sign[1]]) if sign else term)
    if sum(term.dice for term in terms) > MAX_DICE:
        raise _too_many_dice()
    return Expression(tuple(terms), _label(rest, terms[-1]))


def roll(expression: str | Expression, dice: Dice) -> Result:
    """Roll the terms from left to right."""
    if isinstance(expression, str):
        expression = parse(expression)
    return Result(expression, tuple(Part(term, term.roll(dice)) for term in expression.terms))


def _tidied(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise RuleError(f"That roll is too long: the limit is {MAX_LENGTH} characters.")
    text = " ".join(text.split())
    if not text:
        raise RuleError("Type some dice to roll, such as 2d6+3.")
    for char in text:
        if unicodedata.category(char) in ("Cc", "Cs"):
            raise RuleError(f"That roll holds a character that cannot be shown (U+{ord(char):04X}).")
    return text


def _term(text: str) -> tuple[Term, str]:
    """Read the term at the start of `text`; return it and what follows."""
    base = _BASE.match(text)
    # A word that only begins like a die, such as "damage", is best reported whole.
    if not base or (base[0] in "dD" and text[1:2].isalpha() and not _CRITICAL.match(text, 1)):
        raise RuleError(f"{quoted(text)} is not a roll. Try 3d6 or 2d6+3.")
    rest = text[base.end() :]
    if base["save"]:
        return Term(Kind.SAVE, count=1), rest
    if base["number"]:
        return Term(Kind.NUMBER, number=_number(base["number"])), rest
    count, sides = int(base["count"] or 1), int(base["sides"] or 6)
    if count > MAX_DICE:
        raise _too_many_dice()
    if count == 0:
        raise RuleError("Roll at least one die.")
    if not 1 <= sides <= MAX_NUMBER:
        raise RuleError(f"A die has from 1 to {MAX_NUMBER:,} sides.")
    term, rest = _suffixed(Term(Kind.SUM, count, sides), rest)
    if term.kind is not Kind.SUM and _suffixed(term, rest)[1] != rest:
        raise RuleError("Dice take only one of crit, !, >=, kh, kl, dh and dl.")
    if sides == 66:
        if term.kind is not Kind.SUM:
            raise RuleError(f"d66 is two dice read as tens and units, so it cannot take {term.kind}.")
        return Term(Kind.D66, count), rest
    return term, rest


def _suffixed(term: Term, rest: str) -> tuple[Term, str]:
    """Apply the suffix at the start of `rest`, if there is one."""
    if found := _CRITICAL.match(rest):
        if term.sides != 6:
            raise RuleError("Only six-sided dice score criticals, as in 3dcrit.")
        term = replace(term, kind=Kind.CRITICAL)
    elif found := _EXPLODE.match(rest):
        if term.sides == 1:
            raise RuleError("A die with one side would explode for ever.")
        term = replace(term, kind=Kind.EXPLODE)
    elif found := _SUCCESSES.match(rest):
        if not found[1]:
            raise RuleError("Put the lowest face that succeeds after >=, as in 5d6>=4.")
        term = replace(term, kind=Kind.SUCCESSES, number=_number(found[1]))
    elif found := _KEEP.match(rest):
        term = replace(term, kind=Kind(found[1].lower()), number=_number(found[2] or "1"))
        if term.kept < 1:
            raise RuleError(f"{term.text} leaves no dice: keep at least one.")
        if term.kept > term.count:
            raise RuleError(f"{term.text} keeps more dice than it rolls.")
    return term, rest[found.end() :] if found else rest


def _label(rest: str, last: Term) -> str:
    """Take what follows the last term as a label, unless it looks like more of the roll."""
    if not rest or rest.lstrip().startswith("#"):
        return rest.lstrip().removeprefix("#").strip()
    if _COMPARISON.match(rest):
        raise RuleError(_comparison_hint(rest.lstrip(), last))
    if _ARITHMETIC.match(rest):
        raise RuleError("A roll can only add and subtract. If that is a label, put # before it.")
    if not rest.startswith(" "):
        raise RuleError(
            f"{quoted(rest.split()[0])} after {last.text} is not dice notation. "
            "If it is a label, put a space or # before it."
        )
    if _LOOSE_TERM.match(rest) or (last.kind is Kind.NUMBER and _LOOSE_DIE.match(rest)):
        raise RuleError(
            f"{quoted(rest.strip())} looks like part of the roll. "
            "Close the gap, put + or - before it, or put # before a label."
        )
    return rest.strip()


def _comparison_hint(rest: str, last: Term) -> str:
    above = re.match(r"> ?(\d{1,6})", rest, _FLAGS)
    if above and last.kind is Kind.SUM:
        face = int(above[1])
        return (
            f"Dice tools disagree on what a bare > means. Write {last.text}>={face} "
            f"to count {face} and up, or {last.text}>={face + 1} to count only higher faces."
        )
    return "To count successes, put >= and a face straight after plain dice, as in 5d6>=4."


def _number(digits: str) -> int:
    if int(digits) > MAX_NUMBER:
        raise RuleError(f"That number is too large: the limit is {MAX_NUMBER:,}.")
    return int(digits)


def _too_many_dice() -> RuleError:
    return RuleError(f"That is too many dice: the limit is {MAX_DICE:,}.")
