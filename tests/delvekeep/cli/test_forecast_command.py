import json

import pytest

from delvekeep.cli import main
from tests.cast import SAMPLES

THREE = [str(SAMPLES / f"{name}.json") for name in ("aldric", "borin", "sefa")]


def forecast(capsys, *options):
    assert main(["forecast", *THREE, *options, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("foe", "least", "most"), [("6x20", 0.92, 0.945), ("7x20", 0, 0.01), ("125", 0.52, 0.56)]
)
def test_the_three_samples_get_their_known_chances(capsys, foe, least, most):
    data = forecast(capsys, "--foe", foe, "--seed", "1")
    assert (data["rating"], data["fights"]) == (123, 10_000)
    assert least < data["win"] < most


def test_a_seed_repeats_and_foes_add_up(capsys):
    options = ("--foe", "2x20", "--foe", "80/80", "--fights", "500", "--seed", "-3")
    first = forecast(capsys, *options)
    assert first == forecast(capsys, *options)
    assert (first["total_mr"], first["fights"]) == (120, 500)


def test_the_printed_forecast_names_each_character(capsys):
    assert main(["forecast", *THREE, "--foe", "7x20", "--tactics", "all-out", "--seed", "1"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("Combat rating 123 against MR 140 in all\n")
    assert "Sefa    falls" in text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--foe", "orcs"], "no MR"),
        (["--foe", "10001"], "10,000"),
        (["--foe", "150x5", "--foe", "150x5"], "200"),
        (["--foe", "20", "--fights", "0"], "1,000,000"),
        (["missing.json", "--foe", "20"], "missing.json"),
        ([], "--foe"),
    ],
)
def test_bad_input_names_its_cause(capsys, options, cause):
    assert main(["forecast", *THREE, *options]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out
