"""Many runs, counted."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.adventures.cue_check import Scope
from rules.adventures.narration import DEAD, STUCK
from rules.adventures.odds.party import Party
from rules.adventures.odds.run import UNFINISHED, Run
from rules.adventures.odds.script import Script, Skipped
from rules.adventures.odds.tables import Tables
from rules.adventures.odds.walk import Walk
from rules.adventures.values import Adventure, TableText
from rules.errors import RuleError

RUNS = 10_000
MOST_RUNS = 1_000_000
# Work is counted, not timed, so that a seed gives the same answer on any machine. A plain move is 1.
WORK_A_RUN = 1_200
_A_CUE, _A_TURN = 10, 2
LEAST_WORK = RUNS * WORK_A_RUN
_FAILURES = (DEAD, STUCK, UNFINISHED)
_REPORTS = 50
K = TypeVar("K")


@dataclass(frozen=True)
class Trial:
    """All that the odds need. Its party is changed by each run, so it serves one thread.

    `tables` are those that the adventure does not hold itself.
    """

    adventure: Adventure
    party: Party[Any]
    scope: Scope
    tables: Sequence[TableText] = ()


@dataclass(frozen=True)
class Odds:
    """Every figure but `moves` is a share of `runs`, which is less than `asked` if the work ran out.

    `endings` has the likeliest first, and always `dead`, `stuck` and `unfinished`. `deaths`, `stuck` and
    `unfinished` say where those runs stopped, and `visits` how many runs came to a place, by its number.
    `got_out` has each character's name, and how often they live to an ending. `moves` is the mean.
    """

    asked: int
    runs: int
    endings: Mapping[str, float]
    deaths: Mapping[int, float]
    stuck: Mapping[int, float]
    unfinished: Mapping[int, float]
    visits: Mapping[int, float]
    got_out: tuple[tuple[str, float], ...]
    moves: float
    skipped: tuple[Skipped, ...]

    @property
    def cut_short(self) -> bool:
        return self.runs < self.asked


def odds_of(
    trial: Trial,
    runs: int = RUNS,
    seed: int | None = None,
    start: int = 0,
    progress: Callable[[float], object] | None = None,
) -> Odds:
    """From the place numbered `start`, or else the first. `progress` is told the share done, now and then."""
    adventure, party = trial.adventure, trial.party
    _check(trial, runs, start)
    party.draws.seed(None if seed is None else str(seed))
    walk, first = _walk(trial), adventure.by_number.get(start, adventure.places[0])
    ends: Counter[tuple[str, int]] = Counter()
    alive, work, reported = [0] * len(party.rosters[0]), max(runs * WORK_A_RUN, LEAST_WORK), 0.0
    party.turns, done = 0, 0.0
    while done < 1:
        roster = party.rosters[walk.runs % len(party.rosters)]
        party.set_out(roster)
        word, place = walk.play(first)
        ends[word, place.number] += 1
        for member in () if word in _FAILURES else party.living:
            alive[roster.index(member)] += 1
        done = max(walk.runs / runs, (walk.moves + _A_CUE * walk.run.steps + _A_TURN * party.turns) / work)
        if progress and (done >= reported + 1 / _REPORTS or done >= 1):
            progress(reported := min(done, 1.0))
    return _counted(walk, runs, ends, alive)


def _check(trial: Trial, runs: int, start: int) -> None:
    if not 1 <= runs <= MOST_RUNS:
        raise RuleError(f"The number of runs must be from 1 to {MOST_RUNS:,}.")
    if not trial.adventure.places or (start and start not in trial.adventure.by_number):
        raise RuleError("There is no such place to start from.")
    for roster in trial.party.rosters:
        trial.party.set_out(roster)
        if not trial.party.settle():
            raise RuleError("Nobody in the party can act, so there are no odds to work out.")


def _walk(trial: Trial) -> Walk:
    adventure = trial.adventure
    run = Run(trial.party, adventure.pace, bool(adventure.wandering_table))
    tables = Tables((*adventure.tables, *trial.tables), trial.party.draws)
    return Walk(Script(adventure, trial.scope, tables, run))


def _counted(walk: Walk, asked: int, ends: Counter[tuple[str, int]], alive: Sequence[int]) -> Odds:
    def shares(counts: Mapping[K, int]) -> dict[K, float]:
        return {key: count / walk.runs for key, count in Counter(counts).most_common()}

    def where(ending: str) -> dict[int, float]:
        return shares({place: count for (word, place), count in ends.items() if word == ending})

    spelt: dict[str, str] = {word: word for word in _FAILURES}
    endings = Counter(dict.fromkeys(_FAILURES, 0))
    for (word, _), count in ends.items():
        endings[spelt.setdefault(word.casefold(), word)] += count
    names = (member.name for member in walk.party.rosters[0])
    return Odds(
        asked=asked,
        runs=walk.runs,
        endings=shares(endings),
        deaths=where(DEAD),
        stuck=where(STUCK),
        unfinished=where(UNFINISHED),
        visits=shares({number: stop.runs for number, stop in walk.stops.items() if stop.runs}),
        got_out=tuple((name, count / walk.runs) for name, count in zip(names, alive, strict=True)),
        moves=walk.moves / walk.runs,
        skipped=tuple(walk.script.skipped),
    )
