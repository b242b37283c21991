import json

import pytest

from delvekeep.cli import main
from tests.cast import SAMPLES


@pytest.fixture
def run(capsys):
    def run(*argv):
        try:
            status = main(list(argv))
        except SystemExit as stop:
            status = stop.code
        return status or 0, *capsys.readouterr()

    return run


def test_roll_scores_the_given_faces(run):
    status, out, err = run("roll", "2d6+3 dex save", "--dice", "2,5", "--json")
    data = json.loads(out)
    assert (status, err) == (0, "")
    assert (data["total"], data["label"], data["botch"], data["faces"]) == (10, "dex save", False, [2, 5])


def test_roll_reports_a_botch_and_the_dice_it_did_not_need(run):
    out = run("roll", "save+20", "--dice", "1,1,4")[1]
    assert out.splitlines() == ["save+20 = 22, a botch", "  save: [1 1] botch = 2", "Dice not needed: 4"]


def test_roll_shows_how_each_term_fell(run):
    out = run("roll", "3dkh2-2d>=4", "luck", "--dice", "1 5 3 4 2")[1]
    assert out.splitlines() == [
        "luck: 3d6kh2-2d6>=4 = 7",
        "  3d6kh2: [(1) 5 3] = 8",
        "  -2d6>=4: [4* 2] = -1",
    ]


def test_roll_throws_its_own_dice_and_a_seed_repeats_them(run):
    data = json.loads(run("roll", "100d+500", "--json")[1])
    assert (len(data["faces"]), data["total"]) == (100, sum(data["faces"]) + 500)
    assert run("roll", "30d", "--seed", "0") == run("roll", "30d", "--seed", "0")


def test_odds_gives_the_exact_chance(run):
    assert round(json.loads(run("odds", "save", "--target", "10", "--json")[1])["chance"], 6) == 0.242241


@pytest.mark.parametrize(
    ("target", "shown"),
    [(10, "100.00%"), (11, "over 99.99%"), (36, "46.37%"), (60, "under 0.01%"), (61, "0.00%")],
)
def test_odds_never_rounds_to_certain_or_impossible(run, target, shown):
    assert run("odds", "10d", "--target", str(target))[1] == f"10d6 makes {target} or more: {shown}\n"


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        (["roll", "1d1!"], "for ever"),
        (["roll", "save", "--dice", "3,3"], "more are needed"),
        (["roll", "2d6", "--dice", ""], "more are needed"),
        (["roll", "2d6", "--dice", "3,7"], "cannot show 7"),
        (["roll", "2d6", "--dice", "3,x"], "not a face"),
        (["odds", "5d6>4", "--target", "2"], "5d6>=4"),
        (["odds", "2000d999999", "--target", "2"], "too large"),
        (["odds", "2d6"], "--target"),
    ],
)
def test_bad_input_names_its_cause_and_exits_with_two(run, argv, cause):
    status, out, err = run(*argv)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_character_file_gives_its_adds_to_rolls_and_odds(run):
    file = str(SAMPLES / "borin.json")
    adds = json.loads(run("sheet", file, "--json")[1])["attributes"]["STR"]["adds"]
    data = json.loads(run("roll", "(2d6+STR)x2>=99", "--character", file, "--dice", "3,4", "--json")[1])
    assert (data["total"], data["target"], data["success"]) == ((7 + adds) * 2, 99, False)
    odds = json.loads(run("odds", f"1d6+STR>={adds + 4}", "--character", file, "--json")[1])
    assert adds and (odds["chance"], odds["target"]) == (0.5, adds + 4)
    status, _, err = run("roll", "2d6+STR")
    assert status == 2 and "--character FILE" in err


def test_a_product_and_a_target_are_explained(run):
    assert run("roll", "(2d6+3)*2>=20", "--dice", "3,4")[1].splitlines() == [
        "(2d6+3)*2 = 20",
        "  2d6: [3 4] = 7",
        "  (7 + 3) × 2 = 20",
        "  20 makes the target of 20",
    ]
