"""Rolling on a table, for the cues of the row."""

import re
from collections.abc import Callable, Sequence

from rules.adventures.cue_values import linked
from rules.adventures.cues import Cue, find_cues
from rules.adventures.limits import MOST_ROLLS
from rules.adventures.odds.draws import Draws
from rules.adventures.place_text import SLOT, with_slots
from rules.adventures.random_tables import Row, read_table
from rules.adventures.table_links import loop_in_words
from rules.adventures.values import TableText
from rules.errors import RuleError
from rules.markdown.links import LINK
from rules.names import name_key, quoted


class Tables:
    """Each is read when it is first rolled. The first of two that share a name is the one that counts."""

    def __init__(self, tables: Sequence[TableText], draws: Draws) -> None:
        self.named, self.draws = {name_key(each.name): each for each in reversed(tables)}, draws
        self._rolls: dict[str, Callable[[], Row]] = {}
        self._rows: dict[str, list[Cue | str]] = {}

    def roll(self, name: str) -> list[Cue]:
        """A table that the row names outright is rolled too, and that row takes its place."""
        return self._roll(name, [], [])

    def _roll(self, name: str, within: list[str], made: list[str]) -> list[Cue]:
        if name in within:
            raise RuleError(loop_in_words(within[within.index(name) :]))
        made.append(name)
        if len(made) > MOST_ROLLS:
            raise RuleError(f"One roll leads to more than {MOST_ROLLS} others.")
        if name not in self._rolls:
            self._rolls[name] = self._read(name)
        if (text := self._rolls[name]().text) not in self._rows:
            self._rows[text] = self._parts(text)
        cues: list[Cue] = []
        for part in self._rows[text]:
            cues += self._roll(part, [*within, name], made) if isinstance(part, str) else [part]
        return cues

    def name_of(self, typed: str) -> str:
        """As its table has it."""
        found = self.named.get(name_key(typed))
        return found.name if found else typed

    def _read(self, name: str) -> Callable[[], Row]:
        if name_key(name) not in self.named:
            raise RuleError(f"There is no table called {quoted(name)}.")
        table = read_table(self.named[name_key(name)].text)
        return self.draws.one_of(table.rows, map(float, table.chances))

    def _parts(self, text: str) -> list[Cue | str]:
        """Its cues, and the names of the tables that it leads to, in their order."""
        cues, parts = find_cues(text), list[Cue | str]()
        for found in re.finditer(f"{SLOT.pattern}|{LINK.pattern}", with_slots(text, cues)):
            cue = None if found["to"] else cues[int(found[1])]
            name = _only_table(cue) if cue else found["to"]
            if name_key(name) in self.named:
                parts.append(self.name_of(name))
            elif cue:
                parts.append(cue)
        return parts


def _only_table(cue: Cue) -> str:
    alone = len(cue.steps) == 1 and cue.steps[0].word == "table" and not cue.optional
    return linked(cue.steps[0].what) or cue.steps[0].what if alone else ""
