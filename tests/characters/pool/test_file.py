import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from delvekeep.cli.pool_sheet import pool_sheet
from rules import pool
from rules.errors import RuleError
from rules.pool.character_file import read_character
from tests.cast import SAMPLES

WREN = {
    "format": "delvekeep-character",
    "version": 1,
    "ruleset": "pool",
    "name": "Wren",
    "attributes": {"body": 3, "Intellect": "2", "Social": 2},
    "skills": {"ride-horse": "Mastered", "Flight": 1},
    "health": "Sick",
    "coins": {"gold": 2, "silver": 15},
    "gear": [{"item": "Saddle", "grade": "average", "skills": ["ride horse"]}],
    "backstory": "A long road. " * 100,
}


def data(**changes):
    return json.dumps(WREN | changes).encode()


def read(contents):
    return read_character(contents, pool.standard_book())


def upload(person, route, contents):
    return person.post(route, file=SimpleUploadedFile("wren.json", contents))


def test_a_loosely_written_file_survives_upload_and_download(pool_group):
    hero = read(data())
    assert (hero.skills, hero.health, hero.copper) == ({"Ride Horse": 3, "Flight": 1}, "injured", 350)
    upload(pool_group.player, "pool_upload_character", data())
    assert read(pool_group.player.get("pool_download_character", Character.objects.get()).content) == hero


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"skills": {"Bows": 4}}, "At skills, Bows: This must be a whole number from 0 to 3"),
        ({"skills": {"Bows": 1, "bows": 2}}, "given twice"),
        ({"attributes": {"Body": 1, "Social": 1}}, "At attributes, Intellect: This is missing"),
        ({"gear": [{"item": "Map", "grade": "superb"}]}, 'At gear, entry 1, grade: .*"Superior"'),
        ({"coins": "3 shillings"}, "At coins"),
        ({"skils": {}}, 'Did you mean "skills"'),
    ],
)
def test_a_refusal_names_its_place(changes, message):
    with pytest.raises(RuleError, match=message):
        read(data(**changes))


def test_a_file_for_the_other_game_is_refused_by_name(group, pool_group):
    answer = upload(pool_group.player, "pool_upload_character", (SAMPLES / "aldric.json").read_bytes())
    assert "ruleset is Tunnels & Trolls" in answer.text
    assert "ruleset is the dice-pool game" in upload(group.player, "upload_character", data()).text
    assert not Character.objects.exists()


def test_the_command_works_out_each_skills_dice():
    assert pool_sheet(data()).data["skills"]["Ride Horse"] == {
        "level": 3,
        "attribute": "Body",
        "dice": 6,
        "gear": 2,
    }
