"""Writing an exit into a place's text."""

import re
from dataclasses import dataclass

from rules.adventures.conditions import read_condition
from rules.adventures.cues import without_fences
from rules.adventures.place_text import read_place
from rules.errors import RuleError

_LAST_LINE_IS_EXIT = re.compile(r"[-*+] \[\[")


@dataclass(frozen=True, slots=True)
class Wanted:
    """An exit that is still to be written."""

    wording: str
    secret: bool = False
    condition: str = ""

    def line(self, target: str) -> str:
        marks = " {secret}" * self.secret + f" {{if {self.condition}}}" * bool(self.condition)
        return f"- [[{target}|{self.wording}]]{marks}"


def checked_words(typed: str) -> str:
    if re.search(r"[\[\]{}|]", typed):
        raise RuleError("Leave out [ ], { } and |, which mark links and cues.")
    return typed


def checked_condition(typed: str) -> str:
    """With or without its "if"."""
    words = re.sub(r"(?i)^if ", "", checked_words(typed))
    if words and not all(way.condition for way in read_place(Wanted("On", False, words).line("A")).exits):
        read_condition(words)
        raise RuleError('A condition cannot hold ";", "then" or "else".')
    return words


def with_exit(text: str, line: str) -> str:
    """It comes last, so that a floor plan's doors keep the exits that they had."""
    listed = _LAST_LINE_IS_EXIT.match(without_fences(text).rpartition("\n")[2])
    return (text + ("\n" if listed else "\n\n") + line).lstrip("\n")
