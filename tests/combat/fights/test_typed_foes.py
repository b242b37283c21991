"""A foe line in each place that takes one."""

import json

from campaign.log import entries as log
from combat.encounters import actions as encounters
from combat.models import Combatant, Fight, MonsterGroup
from delvekeep.cli import main
from tests.cast import SAMPLES

LINE = "1d4+1 wolves MR 18 and an ogre, MR 60"


def monsters():
    return [(each.character.name, each.character.mr) for each in Combatant.objects.filter(spawned=True)]


def test_a_quick_fight_shows_its_reading_and_rolls_for_the_gm_alone(gm, player, aldric):
    sent = {"line": LINE, "characters": [aldric.pk], "shown": "hidden"}
    shown = gm.get("quick_fight", preview=1, **sent).text
    assert "1d4+1 × Wolf (2 to 5, yet to be rolled): MR 18" in shown and "Ogre: MR 60" in shown
    assert list(gm.post("quick_fight", faces="5", **sent).json()["errors"]) == ["faces"]
    gm.post("quick_fight", faces="1", **sent)
    assert monsters() == [("Wolf 1", 18), ("Wolf 2", 18), ("Ogre", 60)]
    gm.post("add_foes", Fight.objects.get(), line="d4 wolves 18", shown="named", faces="1")
    rolls = [line for entry in log.page(gm.seat).entries for line in entry.lines if line["kind"] == "roll"]
    assert [(line["text"], line["total"]) for line in rolls] == [
        ("How many of Wolf: 1d4+1", 2),
        ("How many of Wolf: 1d4", 1),
    ]
    assert not any("How many" in text for text in player.reads())


def test_an_encounter_shows_its_reading_and_rolls_as_monsters_are_added(gm, player):
    assert "yet to be rolled" in gm.get("new_encounter", preview=1, name="Den", line=LINE).text
    den = gm.do(encounters.prepare, "Den", f"{LINE}, d4-1 bats 2, Troll, Cave", faces="3 1")
    assert [str(each) for each in MonsterGroup.objects.all()] == ["4 × Wolf", "1 × Ogre", "1 × Cave Troll"]
    assert "Orc 1–6: MR 20" in gm.get("encounter_reading", den, line="six orcs 20").text
    assert "left over" in gm.get("encounter_reading", den, line="orc 20+5").text
    assert player.get("encounter_reading", den, line="lich").status_code == 403


def test_the_forecast_command_says_how_it_read_the_foes(capsys):
    main(["forecast", str(SAMPLES / "aldric.json"), "--foe", LINE, "--fights", "5", "--seed", "1", "--json"])
    data = json.loads(capsys.readouterr().out)
    wolves, ogre = data["foes"]
    assert (wolves["dice"], ogre["count"], data["total_mr"]) == ("1d4+1", 1, 18 * wolves["count"] + 60)
