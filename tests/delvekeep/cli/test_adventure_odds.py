import json

import pytest

from delvekeep.cli import main
from rules.pool.character_file import write_character
from tests.adventures.files.passing import zipped
from tests.cast import SAMPLES
from tests.rules.adventures.odds.trials import about, pool_hero

FERRY = """# The Ferry

## 1. Bank
- [[Ford|Wade]]
- [[Boat|Ring for the boat]]

## 2. Ford
{harm 2d6+5} {harn 2}
- [[end:crossed]]

## 3. Boat
{pay 60 GP then end crossed}

## 4. Island
"""
BORIN, SEFA = str(SAMPLES / "borin.json"), str(SAMPLES / "sefa.json")


@pytest.fixture
def odds(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pool.json").write_text(write_character(pool_hero()))

    def odds(data, *words, status=0):
        (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
        assert main(["adventure", "odds", "file", "--runs", "2000", "--seed", "1", *words]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in words else out

    return odds


def test_json_has_every_ending_and_where_the_deaths_are(odds):
    data, drowns = odds(FERRY, BORIN, "--json"), 15 / 36 / 2
    assert data["endings"] == {
        "crossed": about(1 / 2 - drowns, 2000),
        "dead": about(drowns, 2000),
        "stuck": about(1 / 2, 2000),
        "unfinished": 0,
    }
    assert (data["deaths"], data["stuck_at"]) == (
        {"Ford": data["endings"]["dead"]},
        {"Boat": data["endings"]["stuck"]},
    )
    assert (data["runs"], data["visits"]["Bank"], data["visits"]["Island"]) == (2000, 1, 0)
    assert odds(zipped({"ferry.md": FERRY}), BORIN, "--json") == data


def test_the_text_has_bars_and_names_what_was_left_out(odds):
    text = odds(FERRY, BORIN, SEFA, "--start", "3")
    assert "2,000 runs from Boat" in text and f"crossed     100.0%  {'#' * 30}\n" in text
    assert "Who lives to an ending\n  Borin" in text and "No run came to\n  1. Bank" in text
    assert "are left out\n  2. Ford: {harn 2} No cue begins" in odds(FERRY, BORIN)


def test_the_characters_choose_the_game(odds):
    data = odds("# Wall\n## Foot\n{test Body then end up else end down}", "pool.json", "--json")
    assert (data["game"], data["endings"]["up"]) == ("pool", about(3 / 4, 2000))


def test_new_characters_can_be_rolled_for_it(odds):
    gate = "# Gate\n## Gate\n{if race dwarf and class wizard then end in else end out}"
    assert odds(gate, "--random", "dwarf wizard", "--json")["endings"]["in"] == 1
    assert 0 < odds(gate, "--random", "wizard", "--json")["endings"]["in"] < 0.5


def test_a_zip_brings_its_encounters_and_tables(odds):
    dragon = {
        "count": 1,
        "side": "foes",
        "shown": "named",
        "monster": {"name": "Wyrm", "description": "", "mr": 900},
    }
    beside = {
        **{"format": "delvekeep-adventure", "version": 1, "ruleset": "tnt"},
        "encounters": [{"name": "Lair", "groups": [dragon]}],
        "tables": [{"name": "Luck", "text": "1-3 {fight [[Lair]]}\n4-6 {fight [[Lost]]}"}],
    }
    cave = zipped(
        {"cave.md": "# Cave\n## Mouth\n{table Luck} {end out}", "adventure.json": json.dumps(beside)}
    )
    data = odds(cave, BORIN, "--json")
    assert data["endings"]["dead"] == about(1 / 2, 2000)
    assert "no saved encounter" in data["skipped"][0]["cause"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "one or more character files"),
        (["missing.json"], "missing.json"),
        (["file"], "file: "),
        ([BORIN, "pool.json"], "different games"),
        ([BORIN, "--game", "pool"], "--game pool asks for the dice-pool game"),
        ([BORIN, "--runs", "0"], "from 1 to 1,000,000"),
        ([BORIN, "--start", "Moon"], 'no place called "Moon"'),
        (["--random", "baker"], "baker"),
        (["--random", "warrior", "--game", "pool"], "no races or classes"),
        ([BORIN] * 21, "up to 20"),
    ],
)
def test_bad_input_is_refused_with_its_cause(odds, words, cause):
    assert cause in odds(FERRY, *words, status=2)


def test_an_adventure_of_the_other_game_is_refused_unless_the_game_is_named(odds):
    text = "# Trap\n## Pit\n{save DEX 10} {harm 2d6} {xp 50} {end out}"
    assert "written for Tunnels & Trolls" in odds(text, "pool.json", status=2)
    assert len(odds(text, "pool.json", "--game", "pool", "--json")["skipped"]) == 3
