from tests.delvekeep.api.calling import Caller


def test_gold_to_split_can_be_rolled(group, gm, aldric, borin):
    before = group.loaded(borin).hero.gold
    order = {"character_ids": [aldric.pk, borin.pk], "gold": "2d6x10", "reason": "Hoard", "faces": [3, 4]}
    lines = Caller(gm).post("/award", order).json()["event"]["lines"]
    assert group.loaded(borin).hero.gold == before + 3500
    assert (lines[-1]["text"], lines[-1]["total"]) == ("Gold to split: 2d6*10", 70)
    assert "rolled once" in gm.get("award_xp", preview=1, who=[borin.pk], gold="2d6x10").text
