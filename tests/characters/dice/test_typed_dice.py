"""The notation in the dice box, in chat, and in amounts of harm."""

import pytest

from campaign.log import entries as log
from tests.delvekeep.api.calling import Caller


def last_lines(person):
    entry = log.page(person.seat).entries[-1]
    return entry.lines + entry.folded


def refusal(response, field):
    assert response.status_code == 422
    return response.json()["errors"][field][0]


def test_a_players_roll_takes_their_characters_adds_and_is_explained(group, player, friend, borin):
    adds = group.loaded(borin).view.save_adds("STR").value
    assert adds
    player.post("roll", expression="/r (2d6 + STR) x 2 >= 12 heave", faces="3 4")
    [line] = last_lines(friend)
    total = (7 + adds) * 2
    assert (line["text"], line["total"], line["outcome"]) == (
        f"{borin}: heave ((2d6+STR)*2>=12)",
        total,
        "success",
    )
    assert line["working"][:3] == ["2d6: 7", f"STR adds: {adds:+}", f"(7 + {adds}) × 2 = {total}"]


def test_whoever_plays_none_or_several_must_name_one_of_their_own(group, gm, player, aldric, borin, sefa):
    assert "no character is named" in refusal(gm.post("roll", expression="save+DEX"), "expression")
    assert f'"{aldric}: save+DEX"' in refusal(player.post("chat", text="/r save+DEX"), "text")
    assert "You play nobody" in refusal(player.post("roll", expression=f"{sefa}: save+DEX"), "expression")
    player.post("chat", text="/r borin: 1d1+STR")
    assert last_lines(gm)[0]["total"] == 1 + group.loaded(borin).view.save_adds("STR").value
    player.post("roll", expression="1d1 note: 2d6")
    assert last_lines(gm)[0]["text"] == "note: 2d6 (1d1)"


@pytest.mark.parametrize(("shown", "told"), [("named", ["The GM rolls for Ogre."]), ("hidden", [])])
def test_a_creatures_adds_stay_with_the_gm(group, gm, player, shown, told):
    group.creature("Ogre", 70, shown)
    before = player.reads()
    gm.post("roll", expression="Ogre: 2d6+STR>=9", faces="1 2")
    assert last_lines(gm)[0]["total"] == 10
    assert "cannot be whispered" in refusal(gm.post("chat", text="/w player /r Ogre: 2d6+STR"), "text")
    assert player.reads() == before + told
    asked = [
        refusal(player.post("roll", expression=f"{name}: 6/STR"), "expression") for name in ("Ogre", "Ettin")
    ]
    assert asked[0].replace("Ogre", "Ettin") == asked[1]


def test_the_api_rolls_for_a_character_that_the_caller_plays(group, player, aldric, borin, sefa):
    api, order = Caller(player), {"expression": "1d1*2+STR"}
    [line] = api.post("/roll", {**order, "character_id": borin.pk}).json()["event"]["lines"]
    assert line["total"] == 2 + group.loaded(borin).view.save_adds("STR").value
    others = [None, sefa.pk, group.creature().pk]
    assert [api.post("/roll", {**order, "character_id": pk}).status_code for pk in others] == [422, 403, 404]


def test_the_dice_pool_game_has_products_and_no_adds(pool_group):
    player = pool_group.player
    for text in ("2d6+STR", "(save)*2"):
        assert "not a roll in this game" in refusal(player.post("roll", expression=text), "expression")
    player.post("roll", expression="d% / 3", faces="50")
    assert last_lines(player)[0]["total"] == 16


@pytest.mark.parametrize(
    ("points", "faces", "lost"),
    [
        ("(1d4+1) x 2", "3", 8),
        ("d% / 10", "59", 5),
        ("2 d6 − 1", "2 3", 4),
        ("7/2", "", 3),
        ("1d6-9", "2", 0),
    ],
)
def test_harm_and_healing_take_any_dice(group, gm, borin, points, faces, lost):
    sent = {"who": [borin.pk], "points": points, "attribute": "CON", "faces": faces}
    gm.post("harm", change="hurt", **sent)
    assert group.loaded(borin).character.lost.get("CON", 0) == lost
    assert last_lines(group.player)[-1]["working"]
    assert gm.post("harm", change="heal", **sent).status_code == 200
    assert group.loaded(borin).character.lost == {}


def test_a_bad_amount_of_harm_is_refused_with_its_cause(gm, borin):
    causes = {
        "2d6 half": "not part of an amount",
        "2d6+1>=5": "no target",
        "2d6/0": "by zero",
        "2d6+STR": "Put the name first",
        "d6*100000": "limit of 100,000",
        "101d6": "up to 100 dice",
        "1/2": "never comes",
    }
    for points, cause in causes.items():
        sent = gm.post("harm", who=[borin.pk], change="hurt", points=points, attribute="CON")
        assert cause in refusal(sent, "points")


def test_harm_with_a_creatures_adds_shows_players_no_dice(group, gm, player, borin):
    group.creature("Ogre", 40)
    gm.post("harm", who=[borin.pk], change="hurt", points="Ogre: 1d6+STR", attribute="CON", faces="2")
    [line] = last_lines(player)
    assert "loses 6 CON" in line["text"] and not line["throws"] and not line["working"]
    assert "STR adds: +4" in last_lines(gm)[-1]["working"]
