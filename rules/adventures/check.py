"""What is broken in an adventure, and what cannot be reached."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

from rules.adventures.conditions import Condition
from rules.adventures.cue_check import Scope, check_condition, check_step
from rules.adventures.cue_values import linked
from rules.adventures.cues import Cue, Step, every_step, find_cues, without_fences
from rules.adventures.loops import go_loops, in_a_sentence
from rules.adventures.picture_links import pictures_in
from rules.adventures.random_tables import read_table
from rules.adventures.table_links import by_key, problem_of_table
from rules.adventures.values import Adventure, Place, TableText
from rules.errors import RuleError
from rules.markdown.links import LINK
from rules.names import name_key, quoted


@dataclass(frozen=True, slots=True)
class Finding:
    """`kind` is "unreachable", "broken", "stuck", "loop", "bad_cue", "bad_table" or "bad_picture".

    `what` is the text at fault.
    """

    kind: str
    where: Place | TableText
    what: str
    cause: str


def findings(adventure: Adventure, scope: Scope) -> list[Finding]:
    """In the order of the file. `scope` has this adventure."""
    # Stocked dungeons and gamebooks say the same thing many times.
    fault = cache(partial(_fault, scope))
    steps_from = partial(_steps_from, adventure, cache(partial(_table_steps, adventure)))
    reached = _reached(adventure, steps_from)
    loops = {loop[0].number: loop for loop in go_loops(adventure, fault)}
    found: list[Finding] = []
    for place in adventure.places:
        found += _in_exits(adventure, place, scope)
        found += (each for cue in place.parts.cues for each in _in_cue(place, cue, fault))
        if place.number not in reached:
            found.append(
                Finding("unreachable", place, place.name, "No exit or go leads here from the start.")
            )
        if not (place.parts.exits or any(step.word in ("go", "end") for step in steps_from(place))):
            found.append(Finding("stuck", place, place.name, "It has no exit, go or end."))
        if place.number in loops:
            found.append(Finding("loop", place, place.name, in_a_sentence(loops[place.number])))
    tables = by_key(adventure.tables)
    for table in adventure.tables:
        if problem := problem_of_table(table, tables):
            found.append(Finding("bad_table", table, table.name, problem))
        with suppress(RuleError):
            rows = read_table(table.text).rows
            found += (
                each for row in rows for cue in find_cues(row.text) for each in _in_cue(table, cue, fault)
            )
    return found


def bad_pictures(adventure: Adventure, is_held: Callable[[str], bool]) -> Iterator[Finding]:
    """`is_held` is given a path or an address. The introduction counts as a place numbered 0."""
    texts: list[Place | TableText] = [Place(0, "Introduction", adventure.intro), *adventure.places]
    for where in [*texts, *adventure.tables]:
        for path in pictures_in(without_fences(where.text)):
            if not is_held(path):
                fault = "is on another site, and is never shown" if "://" in path else "is missing"
                yield Finding("bad_picture", where, path, f"The picture {quoted(path)} {fault}.")


def secret_exits(adventure: Adventure) -> int:
    """A secret door, which is a secret exit from each of its sides, counts once."""
    ways = [
        (place.number, way.to or way.target)
        for place in adventure.places
        for way in adventure.exits(place)
        if way.secret
    ]
    unmatched: Counter[tuple[object, object]] = Counter()
    for start, end in ways:
        if unmatched[end, start]:
            unmatched[end, start] -= 1
        else:
            unmatched[start, end] += 1
    return (len(ways) + unmatched.total()) // 2


def condition_problem(condition: Condition, scope: Scope) -> str:
    try:
        check_condition(condition, scope)
    except RuleError as error:
        return str(error)
    return ""


def _in_exits(adventure: Adventure, place: Place, scope: Scope) -> Iterator[Finding]:
    for way in adventure.exits(place):
        if not (way.to or way.ending):
            yield Finding("broken", place, way.target, way.problem)
        if way.condition and (problem := condition_problem(way.condition, scope)):
            yield Finding("bad_cue", place, f"{{if {way.condition.text}}}", problem)


def _in_cue(where: Place | TableText, cue: Cue, fault: Callable[[Step], str]) -> Iterator[Finding]:
    causes = [cue.problem]
    for step in every_step(cue.steps):
        if step.word == "go" and step.what and fault(step):
            yield Finding("broken", where, _named(step), fault(step))
        else:
            causes.append(fault(step))
    if cause := next(filter(None, causes), ""):
        yield Finding("bad_cue", where, f"{{{cue.text}}}", cause)


def _fault(scope: Scope, step: Step) -> str:
    try:
        check_step(step, scope)
    except RuleError as error:
        return str(error)
    return ""


def _reached(adventure: Adventure, steps_from: Callable[[Place], list[Step]]) -> set[int]:
    waiting = deque(adventure.places[:1])
    wandering = Place(0, "", f"{{table {adventure.wandering_table}}}")
    waiting.extend([wandering] * bool(adventure.wandering_table))
    reached = {place.number for place in waiting}
    while waiting:
        place = waiting.popleft()
        onward = [adventure.find(way.target) for way in place.parts.exits]
        onward += (adventure.find(_named(step)) for step in steps_from(place) if step.word == "go")
        for other in onward:
            if other and other.number not in reached:
                reached.add(other.number)
                waiting.append(other)
    return reached


def _steps_from(adventure: Adventure, of_table: Callable[[str], list[Step]], place: Place) -> list[Step]:
    """Its own, and those of every table that it can come to roll on."""
    steps = [step for cue in place.parts.cues for step in every_step(cue.steps)]
    rolled = set()
    for step in steps:
        if step.word == "table" and (key := name_key(_named(step))) not in rolled:
            rolled.add(key)
            steps += of_table(key)
    return steps


def _table_steps(adventure: Adventure, name: str) -> list[Step]:
    text = table.text if (table := adventure.table(name)) else ""
    steps = [
        step
        for cue in find_cues(text)
        for step in every_step(cue.steps)
        if step.word in ("go", "end", "table")
    ]
    return [
        *set(steps),
        *{Step("table", link["to"]) for link in LINK.finditer(text) if adventure.table(link["to"])},
    ]


def _named(step: Step) -> str:
    return linked(step.what) or step.what
