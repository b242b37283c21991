from functools import cache

import pytest

from rules import pool, tnt
from rules.adventures.check import findings
from rules.adventures.cue_check import Scope
from rules.adventures.generator import draw_dungeon
from rules.adventures.stocking.narrated import stock_for_narrator
from rules.dice.rolls import SeededDice
from rules.pool import cues as pool_cues, narrated_stocking as pool_stocking
from rules.pool.stocking import USUAL_HEROES
from rules.tnt import cues, narrated_stocking
from rules.tnt.forecast import Entrant, match, simulate

BOOK = tnt.standard_book()
SCOPES = ((cues.DIALECT, BOOK), (pool_cues.DIALECT, pool.standard_book()))


def rolled(seed):
    return [Entrant(tnt.random_hero(SeededDice(seed), BOOK))]


@cache
def stores(seed):
    """Of each game in turn, for one to three characters."""
    if seed % 2:
        return pool_stocking.narrated_stores(USUAL_HEROES[: seed % 3 + 1], pool.standard_book(), seed)
    return narrated_stocking.narrated_stores(rolled(seed) * (seed % 3 + 1), BOOK, seed)


@pytest.mark.parametrize("count", [20, pytest.param(1000, marks=pytest.mark.slow)])
def test_every_cue_is_sound_and_an_open_way_leads_out_from_every_place(count):
    for seed in range(count):
        done = stock_for_narrator(draw_dungeon(8 + seed % 9, seed), stores(seed % 6), seed)
        assert findings(done, Scope(*SCOPES[seed % 2], lambda kind, name: False, done)) == [], seed
        assert sum("{set victorious}" in place.text for place in done.places) == 1
        assert any(way.ending and not way.secret for way in done.exits(done.places[0]))
        # A secret door is found from both sides, so every step that is taken can be retraced.
        steps = {(it.number, way.to, way.secret) for it in done.places for way in done.exits(it) if way.to}
        assert steps == {(to, start, secret) for start, to, secret in steps}, seed
        for place in done.places:
            assert not any(way.condition for way in place.parts.exits)
            for way in (way for way in place.parts.exits if way.secret):
                assert f"{way.wording.split()[0].lower()} wall" in place.parts.read_aloud, seed


def test_what_is_read_on_every_visit_tells_of_no_foe():
    done = stock_for_narrator(draw_dungeon(40, 1), stores(0), 1)
    aloud = " ".join(place.parts.read_aloud for place in done.places)
    everything = " ".join(place.text for place in done.places)
    for band in (*stores(0).bands, stores(0).boss):
        assert band.seen in everything and band.seen not in aloud


@pytest.mark.parametrize("seed", [3, 6, 8])
def test_even_behind_heavy_armour_a_lone_characters_fights_are_short_and_mostly_won(seed):
    party = rolled(seed)
    fitted = narrated_stocking.narrated_stores(party, BOOK, 1)
    for band in (*fitted.bands, fitted.boss):
        foes = [Entrant(it.creature) for it in cues.read_foes(band.foes, BOOK) for _ in range(it.range[1])]
        forecast = simulate(match(party, foes, BOOK), 500, 2)
        assert forecast.win > 0.85 and forecast.rounds < 8
