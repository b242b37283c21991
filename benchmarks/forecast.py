"""The forecast against icepool, and against a loop over the real round code."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.measuring import Result, cpu_seconds, peak_megabytes
from benchmarks.peers import fight_it_out, icepool_lead
from rules import tnt
from rules.dice.rolls import SeededDice
from rules.tnt.forecast import FIGHTS, Entrant, Matchup, exact, match, round_odds, simulate, throws

_SAMPLES = Path(__file__).parents[1] / "tests" / "samples"
_THREE = ("aldric", "borin", "sefa")
# Enough criticals in a row to agree with the forecast to nine decimal places.
_DEPTH = 5
_LOOPED = 100
# An even match for the three samples. The armour draws it out to about 45 rounds.
_CLOSE_FOES = [tnt.Creature("Orc", 31, armour=1)] * 4


def run() -> Iterator[Result]:
    yield from _next_round()
    yield from _whole_fights()


def _matchup(party: Sequence[str], foes: Sequence[tnt.Creature]) -> Matchup:
    book = tnt.standard_book()
    heroes = [tnt.read_character((_SAMPLES / f"{name}.json").read_bytes(), book) for name in party]
    return match([*map(Entrant, heroes)], [*map(Entrant, foes)], book)


def _next_round() -> Iterator[Result]:
    matchup = _matchup((*_THREE, "borin", "sefa"), tnt.parse_foes("3x70"))
    party, foes = ([plan.view for plan in side.plans] for side in (matchup.party, matchup.foes))

    def from_nothing() -> None:
        exact.dice_total.cache_clear()
        round_odds(matchup)

    ours = cpu_seconds(from_nothing, 200)
    theirs = cpu_seconds(lambda: icepool_lead(party, foes, _DEPTH).probability(">", 0))
    yield Result("Next round, five against three", f"{ours * 1e3:.2f} ms")
    yield Result("  with icepool", f"{theirs * 1e3:.0f} ms")
    yield Result("  times as fast", f"{theirs / ours:.0f}", "at least 100", theirs / ours >= 100)


def _whole_fights() -> Iterator[Result]:
    matchup, book, dice = _matchup(_THREE, _CLOSE_FOES), tnt.standard_book(), SeededDice(1)

    def from_nothing() -> None:
        throws.dice_table.cache_clear()
        simulate(matchup, FIGHTS, 1)

    outcome = simulate(matchup, FIGHTS, 1)
    ours, memory = cpu_seconds(from_nothing), peak_megabytes(from_nothing)
    lengths: list[int] = []
    looping = cpu_seconds(
        lambda: lengths.extend(fight_it_out(matchup, book, dice).rounds for _ in range(_LOOPED)), 1
    )
    theirs = looping / sum(lengths) * outcome.rounds * outcome.fights
    name = f"{outcome.fights:,} fights of {outcome.rounds:.0f} rounds, {outcome.win:.0%} won"
    yield Result(name, f"{ours * 1e3:.0f} ms", "250 ms", ours <= 0.25)
    yield Result("  peak memory", f"{memory:.0f} MB", "under 100 MB", memory < 100)
    yield Result(f"  looping the real round, scaled from {_LOOPED} fights", f"{theirs:.0f} s")
    yield Result("  times as fast", f"{theirs / ours:,.0f}", "at least 25", theirs / ours >= 25)
