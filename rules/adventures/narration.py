"""Which cues the narrator runs, and when. Play and the odds both go by this."""

import re
from collections.abc import Sequence

from rules.adventures.cues import Cue, Step, every_step, without_cues
from rules.adventures.place_text import Exit
from rules.adventures.values import Place
from rules.markdown import passages
from rules.markdown.links import LINK

DEAD, STUCK = "dead", "stuck"
# With no word from a player: how often one place or table may come round, and how many may in all.
MOST_RETURNS = 12
MOST_HOPS = 200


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


def carries_the_party(passed: Sequence[bool]) -> bool:
    """Whether the party goes the way of those who passed. A tie goes with the first who rolled."""
    lead = 2 * sum(passed) - len(passed)
    return lead > 0 if lead else passed[0]


def leading_branch(step: Step, passed: Sequence[bool]) -> bool:
    """True for its `then`. Those who die of a branch lead nobody, so the party goes the survivors' way."""
    leads = carries_the_party(passed)
    deadly = any(it.word == "end" and is_death(it.what) for it in (step.then if leads else step.otherwise))
    return not leads if deadly and (not leads) in passed else leads


def _narrated(cues: Sequence[Cue]) -> list[Cue]:
    return [cue for cue in cues if cue.steps and not cue.optional]


def is_search(cue: Cue) -> bool:
    return bool(cue.steps) and cue.steps[0].word == "search"
