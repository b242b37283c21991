"""Reading and rolling dice notation, such as `3dcrit+5` or `save+3 dodge`."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from rules.dice.expression import Expression, Kind, Result, Term, no_character
from rules.dice.labels import ATTRIBUTE, check_label, check_parting
from rules.dice.ranges import check_range
from rules.dice.rolls import Dice, quoted
from rules.errors import RuleError
from rules.typography import plain

MAX_LENGTH = 500
MAX_DICE = 2_000
MAX_NUMBER = 1_000_000
MAX_DEPTH = 10

# Without re.ASCII, other scripts' digits would match, and so would the Kelvin sign for "k".
_FLAGS = re.ASCII | re.IGNORECASE
_HABIT = re.compile(r"(?:[/!.\\](?:roll|r)|roll)(?: |(?=[\d(]|d[\d%]))", _FLAGS)
_OPERAND = rf"(?:\d|d[\d%]|save\b|{ATTRIBUTE}|\([-( ]*(?:\d|d[\d%]|save\b|{ATTRIBUTE}))"
# Words, and marks that also part a label from its roll, are signs only before something to work on.
# For a long dash or a dot that must be figures, since "2d6 — Luck" is how people write a label.
_FIGURES = r"(?:\([-( ]*)?(?:\d+(?!\d|st|nd|rd|th)|d[\d%])"
_PLUS = re.compile(rf" ?\+ ?| plus ?(?={_OPERAND})", _FLAGS)
_MINUS = re.compile(rf" ?- ?| minus ?(?={_OPERAND})| ?[—―] ?(?={_FIGURES})", _FLAGS)
_TIMES = re.compile(
    rf"(?: ?[*xхХ⋅]|·| times| multiplied by) ?(?=-?{_OPERAND})| · ?(?={_FIGURES})"
    r"|\* ?| \* ?(?=[-(]|d)(?!.*\S\*)",
    _FLAGS,
)
_DIVIDED = re.compile(rf"(?: ?/| divided by) ?(?=-?{_OPERAND})|/ ?", _FLAGS)
_REPEATED = re.compile(r" ?# ?\(*(?:\d*d[\d%]|\d+d(?:crit|(?![a-z])))|#\(*save", _FLAGS)
_OPEN, _CLOSE = re.compile(r"\( ?"), re.compile(r" ?\)")
_BASE = re.compile(
    rf"(?P<save>save)|(?P<attribute>{ATTRIBUTE})|(?P<count>\d*)d(?P<sides>%|\d*)"
    r"|(?P<number>[1-9]\d{0,2}(?:,\d{3})+(?![\dd])|\d+)",
    _FLAGS,
)
_TERM_ENDS = r"(?:$|[-+*/)#]|x ?\d)"
_SUCCESSES = re.compile(r" ?(?:>=|≥) ?(\d*)", _FLAGS)
_TARGET = re.compile(r" ?(?:>=|≥) ?(-?)(\d+)", _FLAGS)
_EXPLODE = re.compile(r" ?!(?!=)")
# After a space, "crit" is an ordinary word and starts a label, unless the sum goes on.
_CRITICAL = re.compile(rf"crit| crit(?= ?(?:[-+*/x] ?{_OPERAND}|\)))", _FLAGS)
_KEEP = re.compile(
    rf"(?: (?=(?:[kd][hl]\d*|k\d+)(?: |{_TERM_ENDS})))?([kd][hl]|k(?![a-z]))( \d+(?= |{_TERM_ENDS})|\d*)",
    _FLAGS,
)


class OnlyAnAttribute(RuleError):
    """Its advice is for a game whose dice take attributes."""


def parse(text: str) -> Expression:
    """Read an expression and its label, or raise RuleError saying what is wrong."""
    typed = _tidied(text)
    text, places = plain(typed)
    reader = _Reader(text)
    reader.take(_HABIT)
    expression = Expression(reader.sum(0), target=reader.target())
    if expression.dice > MAX_DICE:
        raise _too_many_dice()
    _check_successes(expression)
    check_label(text[: reader.place], reader.rest, expression.every_term[-1])
    if words := reader.rest.lstrip():
        label = typed[places[len(text) - len(words)] + words.startswith("#") :]
        expression = replace(expression, label=label.strip())
    _check_has_dice(expression, text[: reader.place], reader.rest)
    check_parting(text[: reader.place], words)
    check_range(expression.terms)
    return expression


def ready(expression: str | Expression, adds: Mapping[str, int] | None = None) -> Expression:
    """The expression with a character's adds in place, checked before any die is thrown."""
    if isinstance(expression, str):
        expression = parse(expression)
    if not expression.attributes:
        return expression
    expression = replace(expression, terms=tuple(term.with_adds(adds or {}) for term in expression.terms))
    for term in expression.every_term:
        if term.attribute and term.adds is None:
            raise no_character(term.attribute)
    check_range(expression.terms)
    return expression


def roll(expression: str | Expression, dice: Dice, adds: Mapping[str, int] | None = None) -> Result:
    """Roll the terms from left to right. `adds` are a character's, by attribute."""
    expression = ready(expression, adds)
    return Result(expression, tuple(term.roll(dice) for term in expression.terms))


def _tidied(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise RuleError(f"That roll is too long: the limit is {MAX_LENGTH} characters.")
    text = " ".join(text.split())
    for char in text:
        if unicodedata.category(char) in ("Cc", "Cs"):
            raise RuleError(f"That roll holds a character that cannot be shown (U+{ord(char):04X}).")
    return text


class _Reader:
    """Takes an expression off the front of a text, and leaves the rest."""

    def __init__(self, text: str) -> None:
        self.text, self.place = text, 0

    @property
    def rest(self) -> str:
        return self.text[self.place :]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.place):
            self.place = found.end()
        return found

    def sum(self, depth: int) -> tuple[Term, ...]:
        if not depth and not self.rest:
            raise RuleError("Type some dice to roll, such as 2d6+3.")
        # A leading minus belongs to the first factor, so that -7/2 rounds down to -4.
        terms = [self._product(depth, self._sign() or 1)]
        while sign := self._sign():
            terms.append(replace(self._product(depth, 1), sign=sign))
        return tuple(terms)

    def target(self) -> int | None:
        found = self.take(_TARGET)
        if found and any(sign.match(self.rest) for sign in (_PLUS, _MINUS, _TIMES, _DIVIDED)):
            raise RuleError("A target is one number, and comes last, as in save+3>=15.")
        return _number(found[2]) * (-1 if found[1] else 1) if found else None

    def _sign(self) -> int:
        sign = 1 if self.take(_PLUS) else -1 if self.take(_MINUS) else 0
        if sign:
            self._expect_operand("+" if sign > 0 else "-")
        return sign

    def _expect_operand(self, after: str) -> None:
        if not (_BASE.match(self.rest) or self.rest.startswith("(")):
            raise RuleError(f'Put dice, a number or an attribute after "{after}", or # before a label.')

    def _product(self, depth: int, sign: int) -> Term:
        factors = [replace(self._factor(depth), sign=sign)]
        while (divides := bool(self.take(_DIVIDED))) or self.take(_TIMES):
            sign = -1 if self.take(_MINUS) else 1
            self._expect_operand("*/"[divides])
            factors.append(replace(self._factor(depth), sign=sign, divides=divides))
        if any(factor.kind is Kind.SUCCESSES for factor in factors[1:]):
            raise RuleError(
                "That >= could count successes or test the total. "
                "Show which with brackets: 2*(5d6>=4) counts, and (2*1d6)>=4 tests."
            )
        return Term(Kind.PRODUCT, terms=tuple(factors)) if factors[1:] else factors[0]

    def _factor(self, depth: int) -> Term:
        if not self.take(_OPEN):
            return self._term()
        if depth == MAX_DEPTH:
            raise RuleError(f"Those brackets are nested too deeply: the limit is {MAX_DEPTH}.")
        if self.rest[:1] in ("", ")"):
            raise RuleError("Put dice or a number inside the brackets.")
        terms = self.sum(depth + 1)
        if not self.take(_CLOSE):
            if ")" in self.rest:
                stray = quoted(self.rest.partition(")")[0].strip())
                raise RuleError(f"{stray} cannot stand inside brackets. A target or a label comes last.")
            raise RuleError("A bracket is opened and never closed.")
        return Term(Kind.BRACKETS, terms=terms)

    def _term(self) -> Term:
        text, base = self.rest, self.take(_BASE)
        # A word that only begins like a die, such as "damage", is best reported whole.
        if not base or (base[0] in "dD" and text[1:2].isalpha() and not _CRITICAL.match(text, 1)):
            raise RuleError(f"{quoted(text)} is not a roll. Try 3d6 or 2d6+3.")
        if base["save"]:
            return Term(Kind.SAVE, count=1)
        if base["attribute"]:
            return Term(Kind.ATTRIBUTE, attribute=base["attribute"][:3].upper())
        if base["number"]:
            return Term(Kind.NUMBER, number=_number(base["number"].replace(",", "")))
        return self._dice(int(base["count"] or 1), int(base["sides"].replace("%", "100") or 6))

    def _dice(self, count: int, sides: int) -> Term:
        if count > MAX_DICE:
            raise _too_many_dice()
        if count == 0:
            raise RuleError("Roll at least one die.")
        if not 1 <= sides <= MAX_NUMBER:
            raise RuleError(f"A die has from 1 to {MAX_NUMBER:,} sides.")
        term = self._suffixed(Term(Kind.SUM, count, sides))
        suffixes = (_CRITICAL, _EXPLODE, _SUCCESSES, _KEEP)
        if term.kind is not Kind.SUM and any(suffix.match(self.rest) for suffix in suffixes):
            testing = _TARGET.match(self.rest)
            hint = " To test the total, put the roll in brackets before >=." if testing else ""
            raise RuleError(f"Dice take only one of crit, !, >=, kh, kl, dh and dl.{hint}")
        if sides == 66:
            if term.kind is not Kind.SUM:
                raise RuleError(f"d66 is two dice read as tens and units, so it cannot take {term.kind}.")
            return Term(Kind.D66, count)
        return term

    def _suffixed(self, term: Term) -> Term:
        if self.take(_CRITICAL):
            if term.sides != 6:
                raise RuleError("Only six-sided dice score criticals, as in 3dcrit.")
            return replace(term, kind=Kind.CRITICAL)
        if self.take(_EXPLODE):
            if term.sides == 1:
                raise RuleError("A die with one side would explode for ever.")
            return replace(term, kind=Kind.EXPLODE)
        if found := self.take(_SUCCESSES):
            if not found[1]:
                raise RuleError("Put the lowest face that succeeds after >=, as in 5d6>=4.")
            return replace(term, kind=Kind.SUCCESSES, number=_number(found[1]))
        if found := self.take(_KEEP):
            kind = Kind.KEEP_HIGHEST if found[1] in "kK" else Kind(found[1].lower())
            term = replace(term, kind=kind, number=_number(found[2] or "1"))
            if term.kept < 1:
                raise RuleError(f"{term.text} leaves no dice: keep at least one.")
            if term.kept > term.count:
                raise RuleError(f"{term.text} keeps more dice than it rolls.")
        return term


def _check_successes(expression: Expression) -> None:
    for term in expression.every_term:
        if term.kind is Kind.SUCCESSES and term.number > term.sides:
            whole = expression.text if expression.text.endswith(term.text) else term.text
            raise RuleError(
                f"{term.text} counts the dice that show {term.number} or more, and no d{term.sides} can. "
                f"To test the total, write ({whole.rpartition('>=')[0]})>={term.number}."
            )


def _check_has_dice(expression: Expression, read: str, rest: str) -> None:
    first = expression.terms[0]
    if expression.dice:
        return
    if first.attribute:
        raise OnlyAnAttribute(f"That has no dice. Write save+{first.attribute} or 2d6+{first.attribute}.")
    if _REPEATED.match(rest):
        raise RuleError(
            f"Here # begins a label and does not repeat a roll, so {quoted(read + rest)} has no dice. "
            "Make each roll by itself."
        )


def _number(digits: str) -> int:
    if int(digits) > MAX_NUMBER:
        raise RuleError(f"That number is too large: the limit is {MAX_NUMBER:,}.")
    return int(digits)


def _too_many_dice() -> RuleError:
    return RuleError(f"That is too many dice: the limit is {MAX_DICE:,}.")
