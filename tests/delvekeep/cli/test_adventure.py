import json
import subprocess
import sys

import pytest

from delvekeep.cli import main
from tests.adventures.files.passing import CELLAR, zipped
from tests.cast import SAMPLES

RUIN = """# Ruin

## 1. Gate
{fight [[Guards]]} {reveal [[Letter]]} {table Rats} {harn 2}
- [[Hall]]
- [[Tower]]

## 2. Hall
{go [[tower]]} {go [[Pit]]}

## 3. Pit

## 4. Attic
- [[Gate]]
"""


@pytest.fixture
def check(tmp_path, capsys):
    def check(data, *options):
        (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
        assert main(["adventure", "check", str(tmp_path / "file"), *options]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in options else out

    return check


def test_a_sound_adventure_has_no_findings(check):
    data = check(CELLAR, "--json")
    assert [data[key] for key in ("title", "start", "places", "secret_exits")] == [
        "The Cellar",
        "Stairs",
        3,
        1,
    ]
    assert (
        data["findings"] == data["unreachable"] == data["broken"] == data["stuck"] == data["bad_cues"] == []
    )


def test_each_fault_is_listed_with_its_cause(check):
    data = check(RUIN, "--json")
    assert (data["unreachable"], data["broken"], data["stuck"]) == (["Attic"], ["Tower"], ["Pit"])
    assert data["bad_cues"] == ["{table Rats}", "{harn 2}"]
    assert (data["needs_encounters"], data["needs_pages"]) == (["Guards"], ["Letter"])
    assert '1. Gate: {harn 2} No cue begins with "harn". Did you mean "harm"?' in check(RUIN)


def test_it_is_read_as_the_game_that_suits_it_unless_told(check):
    text = "## Cliff\n{test Climb hard} {end top}"
    assert [check(text, "--json")[key] for key in ("game", "bad_cues")] == ["pool", []]
    assert check(text, "--json", "--game", "tnt")["bad_cues"] == ["{test Climb hard}"]


def test_what_a_zip_brings_is_known(check):
    wight = {"name": "Bog Wight", "description": "", "mr": 30}
    entries = [{"table": "monsters", "name": "Bog Wight", "kind": "Monster", "entry": wight}]
    head = {"version": 1, "ruleset": "tnt"}
    homebrew = head | {"format": "delvekeep-homebrew", "entries": entries}
    beside = head | {"format": "delvekeep-adventure", "homebrew": homebrew, "tables": [{"name": "Rats"}]}
    text = "## Bog\n{fight 2 bog wights} {table Rats} {end out}"
    assert len(check(text, "--json", "--game", "tnt")["bad_cues"]) == 2
    data = check(zipped({"a.md": text, "adventure.json": json.dumps(beside)}), "--json")
    assert (data["game"], data["bad_cues"]) == ("tnt", [])


@pytest.mark.parametrize(
    ("name", "cause"), [("aldric.json", "a character file"), ("absent.md", "No such file")]
)
def test_an_unreadable_file_exits_2(capsys, name, cause):
    assert main(["adventure", "check", str(SAMPLES / name), "--json"]) == 2
    out, error = capsys.readouterr()
    assert out == ""
    assert cause in error


def test_it_never_loads_django(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"a.md": CELLAR}))
    script = (
        "import sys; from delvekeep.cli import main; sys.exit(main(sys.argv[1:]) or 'django' in sys.modules)"
    )
    command = [sys.executable, "-c", script, "adventure", "check", str(tmp_path / "a.zip")]
    assert subprocess.run(command, capture_output=True).returncode == 0


def test_a_picture_that_the_file_lacks_is_listed(check):
    text = "## Hall\n![a](art/door.png) ![b](art/lost.png) ![c](https://example.com/door.png) {end out}"
    data = zipped({"keep.md": text, "art/door.png": b""})
    assert sorted(check(data, "--json")["bad_pictures"]) == ["art/lost.png", "https://example.com/door.png"]
    assert 'Hall: The picture "art/lost.png" is missing.' in check(data)


def test_a_twine_storys_macros_are_listed_and_its_last_passages_are_stuck(check):
    story = ":: Start\n<<set $a to 1>> [[Cave]] [[Attic]]\n:: Cave\nDark.\n:: Code [script]\nrun()"
    data = check(story, "--json")
    assert [data[key] for key in ("places", "stuck", "broken", "bad_cues")] == [2, ["Cave"], ["Attic"], []]
    assert data["macros"] == ["<<set $a to 1>>"]
    assert "Start: <<set $a to 1>>" in check(story)


@pytest.mark.parametrize(
    ("cue", "game", "bad"),
    [("{pay 500 SP then end in}", "tnt", 1), ("{test Climb hard then end up}", "pool", 0)],
)
def test_one_slip_does_not_change_the_game_but_its_kind_of_roll_does(check, cue, game, bad):
    data = check(f"# Gate\n## Gate\n{cue}", "--json")
    assert (data["game"], len(data["bad_cues"])) == (game, bad)
