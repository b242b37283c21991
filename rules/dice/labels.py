"""Telling a roll's label from more of the roll. Whatever could be either is refused."""

import re

from rules.dice.expression import ATTRIBUTE_NAMES, Kind, Term
from rules.dice.rolls import quoted
from rules.errors import RuleError
from rules.typography import ONE_TO_NINE

_FLAGS = re.ASCII | re.IGNORECASE
ATTRIBUTE = rf"(?:{'|'.join([*ATTRIBUTE_NAMES.values(), *ATTRIBUTE_NAMES])})(?:(?![a-z])|(?=x\d))"
_DICE = r"(?:\d*d(?:\d+|%)|\d+d(?![a-z]))"
_NUMBER_WORD = rf"(?:{ONE_TO_NINE.replace(' ', '|')}|ten|twelve|twenty|fifty|hundred|half)\b"
_IN_WORDS = r"(?:plus|minus|times|x|(?:divided|multiplied) by)"

_COMPARISON = re.compile(r"[<>=≤≥]| [<>=≤≥!]*[<>=≤≥] ?(?:-?\d|$)", _FLAGS)
_FRACTION = re.compile(r"[.,]\d", _FLAGS)
_HOW_MANY = rf"(?:\d+\b|{_NUMBER_WORD})"
_EXTREME = r"(?:highest|lowest|best|worst)\b"
_KEEPING = re.compile(
    rf"^[ ,(—]+(?:(?:keep|drop)(?:ping|ing)? (?:the )?(?:\d|high\b|low\b|{_NUMBER_WORD}\)?$)"
    rf"|(?:k|[kd][hl]|top|bottom|high|low) ?{_HOW_MANY}|d \d+$"
    rf"|(?:take|{_HOW_MANY}) (?:the )?{_EXTREME}|{_EXTREME}\)?$)"
    rf"|\b(?:keep|drop|discard)(?:ping|ing)? (?:the )?(?:{_HOW_MANY} )?{_EXTREME}"
    rf"|\b(?:highest|lowest|best|worst) ?(?:of )?{_HOW_MANY}|\b(?:k[hl]?|d[hl])\d+$",
    _FLAGS,
)
_ADVANTAGE = re.compile(r"\b(?:dis)?adv(?:antage)?\b", _FLAGS)
# Neither a span, as in "rooms 3-5", nor an ordinal.
_SIGNED = re.compile(r" ?(?:(\+)|(?<!\d)-|[—―](?= ?\d+$)) ?(\d+)(?!\d|d(?![a-z])|dcrit|st|nd|rd|th)", _FLAGS)
_PARTING = re.compile(rf" (?:(-) (?:{'|'.join(ATTRIBUTE_NAMES.values())})|(/) (?:save|{ATTRIBUTE}))$", _FLAGS)
_PARTING_BEFORE_WORDS = re.compile(rf"([—―]| ·)| (-) {ATTRIBUTE}$", _FLAGS)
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
# Such as "fire + 1d4 cold", which goes on with the sum.
_MORE_FURTHER_ON = re.compile(
    rf"(?:[-+*/]| {_IN_WORDS} | and )[ (]*{_DICE}"
    rf"|(?:\+| plus | minus ) ?{ATTRIBUTE}"
    rf"| (?:plus|minus) (?:\d|{_NUMBER_WORD}$)"
    rf"|(?:\*| x| times| divided by| /|(?<=[a-z])/) ?\d+$| [x*]\d+ "
    rf"|\b(?:save|{ATTRIBUTE}) ?[-+*/]\d"
    rf"|(?:>=|≥) ?\d",
    _FLAGS,
)
_TARGET = re.compile(r" ?(?:>=|≥) ?-?\d+$")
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
    if last.text == "2d20" and _ADVANTAGE.search(words):
        raise RuleError("2d20 adds both dice. Write 2d20kh to keep the higher, or 2d20kl for the lower.")
    if words[0] in " ," and _KEEPING.search(words):
        raise RuleError("To keep or drop dice, write 4d6kh3 or 4d6dl. If that is a label, put # before it.")
    if not words.startswith(" "):
        raise RuleError(
            f"{quoted(words.split()[0])} after {last.text} is not dice notation. "
            "If it is a label, put a space or # before it."
        )
    if signed := _SIGNED.search(words):
        raise RuleError(_signed_hint(read, words, signed, last))
    if _looks_like_more(read, words, last):
        raise RuleError(
            f"{quoted(words.strip())} looks like part of the roll. "
            "Write the whole roll first, with a sign between its parts, or put # before a label."
        )


def check_parting(read: str, words: str) -> None:
    """Refuse a mark that was read as a sign, where it may have been meant to part the roll from a label."""
    found = _PARTING.search(read)
    if words[:1] not in ("", "#"):
        found = found or _PARTING_BEFORE_WORDS.search(read)
    if found:
        mark, before = (found[1] or found[2]).strip(), read[: found.start()].strip()
        after = read[found.start() :].strip()[1:].strip()
        verb, sign = {"/": ("divide by", "/"), "·": ("multiply by", "*")}.get(mark, ("subtract", "-"))
        what = after[:3].upper() if re.fullmatch(ATTRIBUTE, after, _FLAGS) else after
        ways = (f"{before}{sign}{what} {words}", f"{before} # {after} {words}")
        either = " or ".join(quoted(way.strip()) for way in ways)
        raise RuleError(f"That {mark} could {verb} {what} or begin a label. Write {either}.")


def _signed_hint(read: str, words: str, signed: re.Match[str], last: Term) -> str:
    number = ("+" if signed[1] else "-") + signed[2]
    label = re.sub(r" ?[(\[] ?[)\]]", "", words[: signed.start()] + words[signed.end() :])
    target = _TARGET.search(read) if last.kind is not Kind.SUCCESSES else None
    end = target.start() if target else len(read)
    counted, labelled = quoted(read[:end] + number + read[end:] + label), quoted(f"{read} #{words}")
    return (
        f"{number} could be part of the roll or of its label. "
        f"Write {counted} to count it, or {labelled} not to."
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
