"""Adds and arithmetic in amounts, and the details of a typed monster, where they end up."""

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.gear.item_forms import LOOT
from combat.encounters import actions as encounters
from combat.models import Combatant, MonsterGroup
from delvekeep.cli import main
from parties import access
from tests.delvekeep.api.calling import Caller


def test_gold_takes_adds_and_arithmetic(group, gm, borin):
    adds = group.loaded(borin).view.save_adds("STR").value
    assert adds > 0
    rolled = f"{borin}: (2d6+STR)x10"
    gm.post("drop_loot", 1, ware=LOOT, gold=rolled, faces="3 4")
    assert access.party(gm.seat, 1).gold == (7 + adds) * 1000
    gm.post("drop_loot", 1, ware=LOOT, gold="10*5 gp")
    assert access.party(gm.seat, 1).gold == (7 + adds) * 1000 + 5000
    gm.post("award_xp", who=[borin.pk], gold=rolled, reason="Pay", faces="1 2")
    assert f"{(3 + adds) * 10} GP" in " ".join(gm.reads()[-3:])
    order = {"character_ids": [borin.pk], "gold": f"{borin}: 1d1+STR", "reason": "Pay"}
    assert Caller(gm).post("/award", order).json()["event"]["lines"][-1]["total"] == 1 + adds
    for typed, cause in {"2d6+STR": "Put the name first", "10-20": "never comes", "-5": "negative"}.items():
        assert cause in gm.post("drop_loot", 1, ware=LOOT, gold=typed).json()["errors"]["gold"][0]


def test_a_sign_may_join_coins_or_work_them_out(pool_group):
    for typed in ("2 gold + 5 silver", "2x3 silver and 4c"):
        pool_group.gm.post("drop_loot", 1, gold=typed)
    assert access.party(pool_group.gm.seat, 1).gold == 250 + 64


def test_harm_can_be_a_difference_and_names_its_roller_once(group, gm, borin):
    sent = {"who": [borin.pk], "change": "hurt", "attribute": "CON"}
    gm.post("harm", points="10-3", **sent)
    assert group.loaded(borin).character.lost == {"CON": 7}
    gm.post("harm", points=f"{borin}: 1d6-STR", faces="6", **sent)
    assert gm.reads()[-1] == f"Rolled for {borin}: 1d6-STR"


def test_typed_details_reach_the_fight_and_the_encounter(gm, aldric):
    line = "Ogre MR 60, CON MR 80, armour 3, ghoul, armour 4"
    sent = {"line": line, "characters": [aldric.pk], "shown": "named"}
    assert "Ogre: MR 60/80, armour 3" in gm.get("quick_fight", preview=1, **sent).text
    gm.post("quick_fight", **sent)
    gm.do(encounters.prepare, "Den", line)
    fighting = [each.character for each in Combatant.objects.filter(spawned=True)]
    saved = [each.monster for each in MonsterGroup.objects.all()]
    for monsters in (fighting, saved):
        assert [(each.mr, each.con_mr, each.armour) for each in monsters] == [(60, 80, 3), (30, None, 4)]
    assert "undead" in saved[1].tags


def test_a_spreadsheets_preview_shows_a_boss(gm):
    sheet = SimpleUploadedFile("monsters.csv", b"Name,MR\nGrak,80/60\n")
    assert "MR 80/60" in gm.post("preview_homebrew", file=sheet, spreadsheet=1).text


def test_odds_of_a_count_without_a_target_hint_at_brackets(capsys):
    assert main(["odds", "1d20>=15"])
    assert "write (1d20)>=15" in capsys.readouterr().err
