"""Tables that name other tables: finding a loop, and following a change of name."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.adventures.cue_values import linked
from rules.adventures.cues import every_step, find_cues, without_cues
from rules.adventures.random_tables import read_table
from rules.adventures.values import Adventure, TableText
from rules.errors import RuleError
from rules.markdown.links import LINK
from rules.names import checked_name, name_key, quoted

_MOST_NAMED = 8
_TABLE_STEP = re.compile(
    r"(?i)((?:[{;]|\b(?:then|else|again:?))\s{0,9}table:?\s{1,9})"
    r"(\[\[[^\[\]]{1,400}\]\]|[^\[\]{};]{1,100}?(?=[ ,]{0,9}(?:[;}]|\belse\b)))"
)
Tables = dict[str, TableText]


def by_key(tables: Iterable[TableText]) -> Tables:
    """Of two with one name, the later."""
    return {name_key(each.name): each for each in tables}


def checked_table_name(typed: str) -> str:
    name = checked_name(typed).strip("# ")
    if not name_key(name) or re.search(r"[\[\]{}|]", name):
        raise RuleError("No cue could name a table by that. Use a word, and no [ ], { } or |.")
    return name


@lru_cache(maxsize=512)
def named_in(text: str) -> tuple[str, ...]:
    """The key of each name that a row may roll on, by a cue in any branch or by a link."""
    try:
        rows = {row.text: None for row in read_table(text).rows}
    except RuleError:
        return ()
    steps = (step for row in rows for cue in find_cues(row) for step in every_step(cue.steps))
    cued = [linked(step.what) or step.what for step in steps if step.word == "table"]
    links = [link["to"] for row in rows if "[[" in row for link in LINK.finditer(without_cues(row))]
    return tuple(dict.fromkeys(map(name_key, cued + links)))


def problem_of_table(table: TableText, tables: Tables) -> str:
    """Why it cannot be rolled, if it cannot. `tables` are those that its rows can name."""
    try:
        read_table(table.text)
    except RuleError as error:
        return str(error)
    loop = _loop_from(table, tables)
    if len(loop) == 1:
        return f"{quoted(table.name)} rolls on itself, which is a loop. To roll again, say so in words."
    return loop_in_words(loop) if loop else ""


def loop_in_words(names: Sequence[str]) -> str:
    shown = [*map(quoted, names[:_MOST_NAMED]), *["…"] * (len(names) > _MOST_NAMED), quoted(names[0])]
    return f"These tables lead round in a loop: {' → '.join(shown)}."


def renamed_in(text: str, old: str, new: str, links: bool = True) -> str:
    """With each cue that rolled on `old`, and each link to it if `links`, naming `new`."""
    key = name_key(old)

    def step(found: re.Match[str]) -> str:
        if name_key(linked(found[2]) or found[2]) != key:
            return found[0]
        bare = not (linked(found[2]) or re.search(r'(?i)[;,"“]|\b(?:then|else)\b', new))
        return found[1] + (new if bare else f"[[{new}]]")

    def link(found: re.Match[str]) -> str:
        return found[0].replace(found["to"], new, 1) if links and name_key(found["to"]) == key else found[0]

    pieces, at = [], 0
    for cue in find_cues(text):
        pieces += [LINK.sub(link, text[at : cue.start]), _TABLE_STEP.sub(step, text[cue.start : cue.end])]
        at = cue.end
    return "".join([*pieces, LINK.sub(link, text[at:])])


def with_table_renamed(adventure: Adventure, old: str, new: str, links: bool = True) -> Adventure:
    """Its cues, its links and its wandering check lead where they did."""
    # Outside a table, a link leads to the place of that name.
    links = links and adventure.find(old) is None

    def name(was: str) -> str:
        return new if name_key(was) == name_key(old) else was

    changed = replace(
        adventure,
        intro=renamed_in(adventure.intro, old, new, links),
        places=tuple(replace(it, text=renamed_in(it.text, old, new, links)) for it in adventure.places),
        tables=tuple(TableText(name(it.name), renamed_in(it.text, old, new)) for it in adventure.tables),
    )
    wandering = name(adventure.wandering_table)
    if wandering and changed.wandering_table != wandering:
        return replace(changed, pace=replace(changed.pace, table=wandering))
    return changed


def _loop_from(table: TableText, tables: Tables) -> list[str]:
    """The names on the shortest way from it back to itself."""
    start = name_key(table.name)
    paths, waiting = {start: [table.name]}, deque([(start, table)])
    while waiting:
        key, at = waiting.popleft()
        for other in named_in(at.text):
            if other == start:
                return paths[key]
            if other in tables and other not in paths:
                paths[other] = [*paths[key], tables[other].name]
                waiting.append((other, tables[other]))
    return []
