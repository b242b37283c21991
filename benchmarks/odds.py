"""The odds of the long solo, and of adventures whose runs never end."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.measuring import Result, at_most, cpu_seconds
from benchmarks.played.tables import LONG_SOLO
from rules import tnt
from rules.adventures.cue_check import Scope
from rules.adventures.generator import draw_dungeon
from rules.adventures.markdown_file import read_markdown
from rules.adventures.odds import RUNS, Odds, Trial, odds_of
from rules.adventures.shipped import shipped
from rules.adventures.values import Adventure, TableText
from rules.dice.rolls import SeededDice
from rules.tnt.cues import DIALECT
from rules.tnt.delving import Delvers
from rules.tnt.random_heroes import random_hero

_SAMPLES = Path(__file__).parents[1] / "tests" / "samples"
SOLO_SECONDS, ENDLESS_SECONDS = 5, 10


def run() -> Iterator[Result]:
    book, solo = tnt.standard_book(), shipped(LONG_SOLO)
    new = random_hero(SeededDice(1), book, race="Human", character_class="Warrior")
    three = [tnt.read_character(path.read_bytes(), book) for path in sorted(_SAMPLES.glob("*.json"))]
    yield _timed("The long solo, a new warrior", solo, [new], SOLO_SECONDS)
    yield _timed("  the three samples", solo, three, SOLO_SECONDS)
    yield _timed("A dungeon with no way out", _shut(draw_dungeon(100, 1)), three, ENDLESS_SECONDS)
    warded = replace(new, effects=(tnt.Effect("Ward", (tnt.Modifier("armour", 500),)),))
    golem = read_markdown("# Stalemate\n## Hall\n{fight a golem 10 armour 500}")
    yield _timed("A fight with no end", golem, [warded], ENDLESS_SECONDS)


def _timed(name: str, adventure: Adventure, party: Sequence[tnt.Hero], limit: int) -> Result:
    """Only the endless may be cut short."""
    book, found = tnt.standard_book(), list[Odds]()

    def from_nothing() -> None:
        scope = Scope(DIALECT, book, lambda kind, name: False, adventure)
        found.append(odds_of(Trial(adventure, Delvers([party], book), scope), RUNS, 1))

    seconds = cpu_seconds(from_nothing, 2)
    result = at_most(f"{name}, {found[0].runs:,} runs", seconds, limit, "s", 1)
    return replace(result, met=False) if found[0].cut_short and limit == SOLO_SECONDS else result


def _shut(drawn: Adventure) -> Adventure:
    places = tuple(replace(place, text=re.sub(r".*\[\[end:.*", "", place.text)) for place in drawn.places)
    return replace(drawn, places=places, tables=(TableText("Wanderers", "1-6 {fight 1d3 rats 10}"),))
