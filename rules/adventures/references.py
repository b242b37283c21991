"""What an adventure's texts name outside themselves, and rewriting them when those change their names."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.adventures.cue_values import linked
from rules.adventures.cues import Step, every_step, find_cues, in_words
from rules.adventures.place_text import SLOT, with_slots
from rules.adventures.values import Adventure
from rules.markdown.links import LINK
from rules.names import MAX_NAME
from rules.plurals import singular
from rules.tables import Table

# By a step's word, the kind of thing that it may name.
KINDS = {"table": "table", "reveal": "page", "fight": "encounter"}
_WORD = re.compile(r"[^\s,;:()\[\]\"“”|]+")
_MOST_WORDS_IN_A_NAME = 12


def named_by(step: Step) -> tuple[str, str] | None:
    """The kind and the name. Only a link can name an encounter."""
    name = linked(step.what) or ("" if step.word == "fight" else step.what)
    return (KINDS[step.word], name) if name and step.word in KINDS else None


def steps_in(text: str, is_table: bool = False) -> list[Step]:
    """Each once, without its branches. In a table, a bare link rolls on the table that it names."""
    cues = find_cues(text)
    steps = [Step(step.word, step.what) for cue in cues for step in every_step(cue.steps)]
    links = LINK.finditer(with_slots(text, cues)) if is_table else ()
    return list(dict.fromkeys([*steps, *(Step("table", link["to"]) for link in links)]))


def steps_of(adventure: Adventure) -> list[Step]:
    texts = [adventure.intro, *(place.text for place in adventure.places)]
    steps = [step for text in dict.fromkeys(texts) for step in steps_in(text)]
    steps += (step for table in adventure.tables for step in steps_in(table.text, is_table=True))
    return list(dict.fromkeys([*steps, Step("table", adventure.pace.table)]))


def with_texts(adventure: Adventure, change: Callable[[str, bool], str]) -> Adventure:
    """`change` is told whether a text is a table."""
    return replace(
        adventure,
        intro=change(adventure.intro, False),
        places=tuple(replace(place, text=change(place.text, False)) for place in adventure.places),
        tables=tuple(replace(table, text=change(table.text, True)) for table in adventure.tables),
    )


def rewritten(text: str, is_table: bool, reword: Callable[[Step], str]) -> str:
    """`reword` gives what now follows a step's word. A cue in which nothing changes stays as it was typed."""
    cues = find_cues(text)

    def changed(steps: Sequence[Step]) -> tuple[Step, ...]:
        return tuple(
            Step(it.word, reword(Step(it.word, it.what)), changed(it.then), changed(it.otherwise))
            for it in steps
        )

    def cue(slot: re.Match[str]) -> str:
        was = cues[int(slot[1])]
        typed, steps = text[was.start : was.end], changed(was.steps)
        if steps == was.steps:
            return typed
        words = "optional " * was.optional + "again " * was.again + in_words(steps)
        return "{" + (words.replace("|", "\\|") if "\\|" in typed else words) + "}"

    def link(found: re.Match[str]) -> str:
        now = reword(Step("table", found["to"]))
        return found[0].replace(found["to"], linked(now) or now, 1)

    slotted = with_slots(text, cues)
    return SLOT.sub(cue, LINK.sub(link, slotted) if is_table else slotted)


def with_names(what: str, table: Table[Any], renamed: Mapping[str, str]) -> str:
    """Each entry of `table` is known by the longest run of words that names it, in either number."""
    words, pieces, done, at = list(_WORD.finditer(what)), [], 0, 0
    while at < len(words):
        for last in range(min(at + _MOST_WORDS_IN_A_NAME, len(words)) - 1, at - 1, -1):
            start, end = words[at].start(), words[last].end()
            end += what[start:end].count("(") > what[start:end].count(")") and what[end : end + 1] == ")"
            typed = what[start:end].removesuffix(".")
            if entry := table.find(typed) or table.find(singular(typed)):
                if entry.name in renamed:
                    pieces += [what[done:start], renamed[entry.name]]
                    done = start + len(typed)
                at = last
                break
        at += 1
    return "".join([*pieces, what[done:]])


def other_names(name: str) -> Iterator[str]:
    """The name, and then with II, III and so on. A figure would be read as an MR or a count."""
    yield name
    units = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    for number in range(2, 100):
        suffix = (
            units[number // 10].replace("X", "C").replace("V", "L").replace("I", "X") + units[number % 10]
        )
        yield f"{name[: MAX_NAME - 16].rstrip()} {suffix}"
