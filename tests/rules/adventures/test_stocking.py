from dataclasses import replace
from functools import cache

import pytest

from rules import pool, tnt
from rules.adventures.check import findings
from rules.adventures.cue_check import Scope
from rules.adventures.generator import draw_dungeon
from rules.adventures.markdown_file import read_markdown, write_markdown
from rules.adventures.stocking import Danger, Filling, stock, words
from rules.adventures.values import TableText
from rules.pool import cues as pool_cues, stocking as pool_stocking
from rules.tnt import cues, stocking

GAMES = {
    "tnt": (stocking, cues.DIALECT, tnt.standard_book()),
    "pool": (pool_stocking, pool_cues.DIALECT, pool.standard_book()),
}


@cache
def stores(game="pool"):
    return GAMES[game][0].stores_for([], GAMES[game][2], Danger.FAIR, 1)


def with_text(adventure, change):
    return replace(adventure, places=tuple(replace(it, text=change(it)) for it in adventure.places))


@pytest.mark.parametrize("game", GAMES)
def test_stocked_dungeons_have_no_findings_and_keep_their_exits_and_a_safe_start(game):
    for seed in range(30):
        drawn = draw_dungeon(3 + seed, seed)
        stocked = stock(drawn, stores(game), seed)
        done = stocked.adventure
        assert findings(done, Scope(*GAMES[game][1:], lambda kind, name: False, done)) == []
        assert [it.parts.exits for it in done.places] == [it.parts.exits for it in drawn.places]
        assert stocked.filled.keys() == {it.number for it in drawn.places[1:] if not it.is_bare_corridor}
        bosses = [number for number, filling in stocked.filled.items() if filling is Filling.BOSS]
        assert bosses == [it.number for it in drawn.places if it.floor.last]
        assert [it.text for it in read_markdown(write_markdown(done)).places] == [
            it.text for it in done.places
        ]


def test_the_seed_decides_it():
    drawn = draw_dungeon(20, 1)
    assert stock(drawn, stores(), 1) == stock(drawn, stores(), 1) != stock(drawn, stores(), 2)


def test_a_trapped_room_reads_like_a_quiet_one_and_a_trapped_chest_like_any_other():
    stocked = stock(draw_dungeon(200, 1), stores(), 1)

    def sights(filling):
        places = (it for it in stocked.adventure.places if stocked.filled.get(it.number) is filling)
        return {place.parts.read_aloud.split("\n")[-1] for place in places}

    assert sights(Filling.TRAP) | sights(Filling.QUIET) == set(words.SIGHTS)
    assert sights(Filling.WARDED) | sights(Filling.TREASURE) == {sight for sight, _ in words.CACHES}


def test_a_secret_door_is_rewarded_the_boss_is_furthest_and_a_keyed_room_is_left_alone():
    adventure = read_markdown(
        "## Gate\n- [[Hall]]\n## Hall\nThe GM's own.\n- [[Den]] {secret}\n- [[Crypt]]\n"
        "## Den\n- [[Hall]]\n## Crypt\n- [[Hall]]"
    )
    stocked = stock(adventure, stores(), 1)
    assert stocked.filled == {3: Filling.SECRET, 4: Filling.BOSS}
    assert stocked.adventure.places[:2] == adventure.places[:2]


def test_a_plan_with_a_note_in_every_room_still_gets_guards_and_keeps_its_notes():
    noted = with_text(draw_dungeon(13, 2), lambda it: it.text.replace("\n\n- ", "\n\nA dead rat.\n\n- ", 1))
    stocked = stock(noted, stores(), 1)
    assert len(stocked.filled) == 8
    assert not stocked.count(Filling.TRAP, Filling.QUIET)
    assert all("A dead rat." in stocked.adventure.by_number[number].text for number in stocked.filled)


def test_a_wandering_table_is_added_only_if_there_is_none():
    drawn, own = draw_dungeon(5, 1), (TableText("Wandering things", "1 A bat\n2 A cat"),)
    assert stock(drawn, stores(), 1).adventure.wandering_table == "Wanderers"
    assert stock(replace(drawn, tables=own), stores(), 1).adventure.tables == own
