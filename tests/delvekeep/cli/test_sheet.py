import json
from pathlib import Path

from delvekeep.cli import main

ALDRIC = Path(__file__).parents[2] / "samples" / "aldric.json"


def test_json_holds_the_worked_out_numbers(capsys):
    assert main(["sheet", str(ALDRIC), "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    promised = {"level": 3, "load": 950, "melee_adds": 9, "missile_adds": 0, "armour": 12, "move": 20}
    assert {key: data[key] for key in promised} == promised
    assert data["melee"] == {"dice": 3, "adds": 15}
    assert list(data["attributes"]) == ["STR", "DEX", "CON", "INT", "LUC", "CHA", "ESS"]
    assert data["attributes"]["STR"] == {"current": 21, "adds": 9}


def test_the_printed_sheet_shows_its_working(capsys):
    assert main(["sheet", str(ALDRIC)]) == 0
    text = capsys.readouterr().out
    assert text.startswith("Aldric, level 3 Human Paladin of The Spirit\n")
    assert "3d+15" in text
    assert "only the best amulet counts" in text


def test_a_broken_file_is_named_with_the_place_and_a_hint(tmp_path, capsys):
    broken = tmp_path / "broken.json"
    broken.write_bytes(ALDRIC.read_bytes().replace(b"Paladin", b"Palladin"))
    assert main(["sheet", str(broken), "--json"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert 'broken.json: At class: There is no class called "Palladin". Did you mean "Paladin"?' in err


def test_a_missing_file_is_named(tmp_path, capsys):
    assert main(["sheet", str(tmp_path / "nobody.json")]) == 2
    assert "nobody.json" in capsys.readouterr().err


def test_the_sheet_gives_what_each_power_costs(capsys):
    assert main(["sheet", str(ALDRIC), "--json"]) == 0
    costs = json.loads(capsys.readouterr().out)["costs"]
    assert [costs[name] for name in ("Wrath", "Blessing", "Healing")] == [2, 4, 8]
