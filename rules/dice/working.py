"""How a roll came to its total, in steps that can be checked by hand."""

from collections.abc import Iterable, Iterator

from rules.dice.expression import Kind, Part, Result


def steps(result: Result) -> list[str]:
    """What each group of dice and each attribute gave, then the arithmetic, then the verdict."""
    leaves = list(leaves_of(result.parts))
    said = []
    if len(leaves) > 1:
        said += [_leaf(part) for part in leaves if part.term.kind is not Kind.NUMBER]
        said.append(arithmetic(result))
    return said + ([verdict(result)] if result.expression.target is not None else [])


def arithmetic(result: Result) -> str:
    """Such as `(7 + 3) × 2 = 20`."""
    divided = any(term.divides for term in result.expression.every_term)
    return f"{_sum(result.parts)} = {result.total}{', rounding down' if divided else ''}"


def verdict(result: Result) -> str:
    if result.botch:
        return "A botch fails, whatever the total"
    verb = "makes" if result.success else "misses"
    return f"{result.total} {verb} the target of {result.expression.target}"


def leaves_of(parts: Iterable[Part]) -> Iterator[Part]:
    """The dice, numbers and attributes, from left to right."""
    for part in parts:
        yield from leaves_of(part.parts) if part.parts else [part]


def _leaf(part: Part) -> str:
    if part.term.kind is Kind.ATTRIBUTE:
        return f"{part.term.text} adds: {part.rolled.total:+}"
    return f"{part.term.text}: {part.rolled.total}"


def _sum(parts: Iterable[Part]) -> str:
    first, *rest = parts
    return _signed(first) + "".join(f" {'+' if part.term.sign > 0 else '-'} {_value(part)}" for part in rest)


def _signed(part: Part) -> str:
    return ("-" if part.term.sign < 0 else "") + _value(part)


def _value(part: Part) -> str:
    if part.term.kind is Kind.BRACKETS:
        return f"({_sum(part.parts)})"
    if part.term.kind is Kind.PRODUCT:
        first, *rest = part.parts
        return _signed(first) + "".join(f" {'÷' if it.term.divides else '×'} {_signed(it)}" for it in rest)
    return f"({part.rolled.total})" if part.rolled.total < 0 else str(part.rolled.total)
