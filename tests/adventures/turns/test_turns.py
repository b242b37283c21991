import pytest

from adventures.models import Prompt, Torch
from characters.models import Item
from combat.access import running
from rules import tnt
from rules.adventures.cues import find_cues
from tests.adventures.delving import accepted, entered, go, prompt, refusal, table

ROOMS = "## A\n- [[B|On]]\n## B\n- [[A|On]]\n"
WANDERERS = "## Table: Wanderers\n| d2 | Met |\n|---|---|\n| 1-2 | Rats. {fight 2 rats 4} |"


def carrying(group, name, **counts):
    items = tuple(tnt.Item(ware, tnt.Where.PACK, count) for ware, count in counts.items())
    return group.hero(name, items=items)


def count(character, name):
    return sum(Item.objects.filter(purse=character.purse, name=name).values_list("quantity", flat=True))


def wait(gm, span):
    accepted(gm.post("pass_time", span=span))


def test_a_torch_burns_its_hour_and_goes_out_with_a_warning(group, gm, player):
    aldric = carrying(group, "aldric", Torch=2)
    carrying(group, "borin")
    entered(gm, ROOMS)
    assert "only Borin can see" in table(player)
    accepted(player.post("light_torch", aldric))
    assert count(aldric, "Torch") == 1
    for _ in range(4):
        go(gm, "On")
    assert "20 min" in table(player)
    assert not any("gutters" in line for line in player.reads())
    go(gm, "On")
    assert player.reads()[-1] == "Aldric's torch gutters, with 10 min left."
    go(gm, "On")
    assert player.reads()[-2:] == ["Aldric's torch goes out.", "It is dark, and only Borin can see."]
    gm.undo()
    assert Torch.objects.exists()


def test_a_torch_comes_out_of_a_companions_kit_and_then_there_is_none(group, gm, player):
    aldric, borin = carrying(group, "aldric"), carrying(group, "borin", **{"Adventurer's Kit": 1})
    entered(gm, ROOMS)
    assert "Carried: 1 torch," in table(player)
    accepted(player.post("light_torch", aldric))
    assert "Aldric lights one of Borin's torches (none left in the party)." in player.reads()
    assert (count(borin, "Rope"), count(borin, "Torch")) == (1, 0)
    assert "Nobody in the party has a torch" in refusal(player.post("light_torch", borin))


def test_a_light_spell_lights_the_way(group, gm, player, aldric):
    entered(gm, ROOMS)
    accepted(gm.post("add_effect", who=[aldric.pk], name="Light", lasts="1 h"))
    assert "It is dark" not in table(player)


def test_provisions_go_by_the_day_and_are_shared_until_there_are_none(group, gm, player):
    aldric = carrying(group, "aldric", **{"Day's Provisions": 5})
    carrying(group, "borin")
    wait(gm, "3 days")
    entered(gm, ROOMS)
    wait(gm, "23 h")
    assert count(aldric, "Day's Provisions") == 5
    wait(gm, "25 h")
    assert count(aldric, "Day's Provisions") == 1
    wait(gm, "100 years")
    assert player.reads()[-1] == "Aldric and Borin go hungry."


def test_the_wandering_check_rolls_itself_at_the_interval_and_the_fight_is_one_click(gm, player, aldric):
    entered(gm, "Pace: 10 minutes a move, 10 a search; wandering every 20, 6 in 6.\n" + ROOMS + WANDERERS)
    go(gm, "On")
    assert not Prompt.objects.exists()
    go(gm, "On")
    assert "Rats." in table(gm)
    assert not any(word in table(player) for word in ("Rats", "Wander"))
    [cue] = find_cues(prompt("row").text)
    accepted(gm.post("row_cue", prompt("row"), cue=cue.key))
    assert running(gm.seat).combatants.count() == 3
    assert prompt("row") is None


def test_the_check_comes_up_as_often_as_its_chance_and_a_long_wait_brings_one_meeting(gm, aldric):
    entered(gm, "Pace: 10 minutes a move, 10 a search; wandering every 10, 2 in 6.\n" + ROOMS + WANDERERS)
    checks = []
    for _ in range(30):
        wait(gm, "10 min")
        checks += [line for line in gm.last_event().lines if line["kind"] == "wandering"]
    assert len(checks) == 30
    assert all(("something" in line["text"]) == (line["throws"][0]["faces"][0][1] <= 2) for line in checks)
    wait(gm, "100 years")
    assert Prompt.objects.count() == 1


@pytest.mark.parametrize("table_text", ["", "## Table: Wanderers\n1-2 a\n5 b"])
def test_time_passes_though_the_wandering_table_is_missing_or_broken(gm, aldric, table_text):
    pace = "Pace: 1 minutes a move, 1 a search; wandering every 1, 6 in 6, on [[Wanderers]].\n"
    entered(gm, pace + ROOMS + table_text)
    go(gm, "On")
    assert "Wanderers" in gm.reads()[-1]
