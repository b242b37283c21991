"""Which cues the narrator runs, and when. Play and the odds both go by this."""

import re
from collections.abc import Sequence

from rules.adventures.cues import Cue, Step, every_step, without_cues
from rules.adventures.place_text import Exit
from rules.adventures.values import Adventure, Place
from rules.markdown import passages
from rules.markdown.links import LINK

DEAD, STUCK = "dead", "stuck"
_PERSONAL = ("harm", "heal", "lose", "xp", "end")
# The steps that throw dice or change the party, so that a loop which holds one may yet be left.
STIRRING = frozenset({"table", "harm", "heal", "loot", "lose", "time"})
# With none of those and no word from a player: how often a place may come round, and what is a long way.
_MOST_RETURNS, _FAR = 12, 30


def on_arrival(place: Place) -> list[Cue]:
    of_exits = {key for way in place.parts.exits for key in way.cues}
    return [cue for cue in _narrated(place.parts.cues) if cue.key not in of_exits and not is_search(cue)]


def on_leaving(place: Place, way: Exit) -> list[Cue]:
    return [cue for cue in _narrated(place.parts.cues) if cue.key in way.cues and not is_search(cue)]


def on_search(place: Place) -> Cue | None:
    return next(filter(is_search, _narrated(place.parts.cues)), None)


def in_row(cues: Sequence[Cue]) -> list[Cue]:
    return [cue for cue in _narrated(cues) if not is_search(cue)]


def row_aloud(text: str) -> str:
    """A table's row as the narrator reads it out."""
    words = passages.without(without_cues(text))
    return LINK.sub(lambda link: link["label"] or link["to"], words).strip()


def is_fruitless(search: Step) -> bool:
    return bool(re.fullmatch(r"(?i)never|nothing|none|no", search.what))


def is_death(ending: str) -> bool:
    return ending.casefold() == DEAD


def moves(step: Step) -> bool:
    """Whether it or a branch of it holds a `go` or an `end`. No other step of a cue runs twice."""
    return any(each.word in ("go", "end") for each in every_step([step]))


def is_asked_again(toll: Step) -> bool:
    """A refused toll that bars the way is asked again, unless refusing it gave or began something."""
    gains = any(step.word in ("loot", "xp", "heal", "table", "fight") for step in every_step(toll.otherwise))
    return moves(toll) and not gains


def is_going_round(adventure: Adventure, sent: Sequence[int]) -> bool:
    """`sent` are the places come to since anything stirred. A loop stops at its place that comes first."""
    if sent.count(sent[-1]) <= (2 if len(sent) > _FAR else _MOST_RETURNS):
        return False
    loop = set(sent[-1 - sent[-2::-1].index(sent[-1]) :])
    return next(place.number for place in adventure.places if place.number in loop) == sent[-1]


def carries_the_party(passed: Sequence[bool]) -> bool:
    """Whether the party goes the way of those who passed. A tie goes with them."""
    return 2 * sum(passed) >= len(passed)


def leading_branch(step: Step, passed: Sequence[bool]) -> bool:
    """True for its `then`. Those who die of a branch lead nobody, so the party goes the survivors' way."""
    leads = carries_the_party(passed)
    deadly = any(it.word == "end" and is_death(it.what) for it in (step.then if leads else step.otherwise))
    return not leads if deadly and (not leads) in passed else leads


def left_to_the_rest(leading: Sequence[Step], allowed: Sequence[str] = ()) -> tuple[str, ...]:
    """The words of all that the other branch may do, or none if it may do anything but move the party.

    `allowed` is the same for the branch in which the roll stands.
    """
    if not leading:
        return tuple(allowed)
    gives_xp = any(step.word == "xp" for step in every_step(leading))
    return tuple(word for word in allowed or _PERSONAL if not (gives_xp and word == "xp"))


def is_allowed(step: Step, allowed: Sequence[str]) -> bool:
    """An `if` or a further roll is, if something may come of it."""
    if not allowed:
        return True
    if step.word in ("if", "save", "test"):
        return any(is_allowed(each, allowed) for each in (*step.then, *step.otherwise))
    return step.word in allowed and (step.word != "end" or is_death(step.what))


def why_that_way(step: Step, passed: Sequence[bool]) -> str:
    """Nothing, unless the rolls differ and a branch would move the party."""
    branches = every_step([*step.then, *step.otherwise])
    if len(set(passed)) < 2 or not any(
        it.word == "go" or (it.word == "end" and not is_death(it.what)) for it in branches
    ):
        return ""
    leads, count = leading_branch(step, passed), len(passed)
    if leads != carries_the_party(passed):
        return "The party keeps together, and goes the way of those who live."
    if 2 * sum(passed) == count:
        return "The party keeps together. As many passed as failed, and a tie goes with those who passed."
    most = f"{passed.count(leads)} of {count} {'passed' if leads else 'failed'}"
    return f"The party keeps together. {most}, so it goes their way."


def _narrated(cues: Sequence[Cue]) -> list[Cue]:
    return [cue for cue in cues if cue.steps and not cue.optional]


def is_search(cue: Cue) -> bool:
    return bool(cue.steps) and cue.steps[0].word == "search"
