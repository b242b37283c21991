"""A cue as a GM would say it. These words are only shown: nothing reads them back."""

import re
from collections.abc import Sequence

from rules.adventures.conditions import read_condition
from rules.adventures.cues import Step

_HEADS = {
    # Only one game calls it XP.
    "xp": "{} experience",
    "time": "spend {}",
    "table": "roll on {}",
    "set": "mark {}",
    "unset": "clear {}",
    "go": "go to {}",
    "end": "ending: {}",
    "search": "search: {}",
}
_OUTCOMES = {
    "save": ("pass", "fail"),
    "test": ("pass", "fail"),
    "search": ("pass", "fail"),
    "fight": ("won", "fled"),
    "pay": ("paid", "not paid"),
    "if": ("", "otherwise"),
}
_DIFFICULTY = re.compile(
    r",? ((?:very[ -])?(?:easy|hard)|average|complex|nearly[ -]impossible)$", re.IGNORECASE
)


def spoken(steps: Sequence[Step]) -> str:
    """`save STR 13 then set lifted else harm 1d3` is "STR save, 13. Pass: lifted. Fail: 1d3 harm"."""
    sentences: list[str] = []
    for step in steps:
        opening, outcomes = _parts(step)
        sentences += [opening, *outcomes]
    ended = [each if re.search(r'[.!?]["”]?$', each) else f"{each}." for each in sentences[:-1]]
    return " ".join(each[:1].upper() + each[1:] for each in [*ended, sentences[-1]])


def _parts(step: Step) -> tuple[str, list[str]]:
    opening, outcomes = _head(step), []
    for lead, branch in zip(_OUTCOMES.get(step.word, ()), (step.then, step.otherwise), strict=False):
        words = "; ".join(map(_in_a_branch, branch))
        if words and lead:
            outcomes.append(f"{lead}: {words}")
        elif words:
            opening += f": {words}"
    return opening, outcomes


def _in_a_branch(step: Step) -> str:
    """Brackets keep its own outcomes apart from those of the step that it follows."""
    if step.word == "set":
        return step.what
    opening, outcomes = _parts(step)
    return f"{opening} ({'; '.join(outcomes)})" if outcomes else opening


def _head(step: Step) -> str:
    word, what = step.word, step.what
    if word == "save":
        attribute, _, target = what.partition(" ")
        return f"{attribute} save, {target}".removesuffix(", ")
    if word == "test":
        found = _DIFFICULTY.search(what)
        return f"{what[: found.start()]} test, {found[1]}" if found else f"{what} test"
    if word == "if":
        return f"if {read_condition(what).spoken}"
    if word == "harm" and re.fullmatch(r"[-+\dd ]+", what):
        return f"{what} harm"
    if word in _HEADS and what and not (word == "xp" and re.search(r"(?i)xp|each", what)):
        return _HEADS[word].format(what)
    return what if word == "xp" else step.head
