import pytest

from characters.models import PendingRoll
from characters.saves.pending import waiting
from rules import opposed_chance, save_chance


def ask(gm, *who, **fields):
    response = gm.post(
        "ask_for_save", who=[each.pk for each in who], **{"attribute": "DEX", "target": 10, **fields}
    )
    assert response.status_code == 200, response.json()


def answer(person, character, faces=""):
    return person.post("answer_save", PendingRoll.objects.get(character=character), faces=faces)


def last_line(person):
    return person.last_event().lines[-1]


@pytest.mark.parametrize(
    ("faces", "target", "total", "outcome"),
    [("3 3 2 5", 15, 15, "success"), ("3 3 2 5", 16, 15, "failure"), ("1 1", 1, 4, "botch")],
)
def test_a_save_adds_the_attribute_and_meets_its_target(player, borin, faces, target, total, outcome):
    player.post("save", borin, attribute="DEX", target=target, faces=faces)
    assert (last_line(player)["total"], last_line(player)["outcome"]) == (total, outcome)


def test_the_odds_are_shown_before_rolling(player, aldric):
    assert "24% to succeed" in player.get("save", aldric, preview=1, attribute="DEX", target=10).text


def test_each_player_answers_for_their_own(gm, player, friend, borin, sefa):
    ask(gm, borin, sefa, reason="the pit")
    assert [(each.name, each.mine) for each in waiting(friend.seat)] == [("Sefa", True), ("Borin", False)]
    assert waiting(friend.seat)[0].chance == save_chance(5, 10)
    assert answer(friend, borin).status_code == 403
    assert answer(player, borin, "4 5").status_code == 200
    assert friend.reads()[-1] == "Borin: DEX save against 10 (the pit)"
    assert answer(gm, sefa).status_code == 200
    assert not PendingRoll.objects.exists()


def test_a_player_sees_other_peoples_saves_as_one_line(gm, friend, aldric, borin, sefa):
    ask(gm, aldric, borin, sefa)
    mine, others = friend.get("table").text.split('id="pending-others"')
    assert "(Sefa)" in mine
    assert "<bdi>Aldric</bdi>, <bdi>Borin</bdi></summary>" in others
    assert "pending-others" not in gm.get("table").text


def test_only_a_gm_asks(player, borin):
    assert player.post("ask_for_save", who=[borin.pk], attribute="DEX", target=10).status_code == 403


def test_one_answer_can_be_undone_under_another(gm, player, friend, borin, sefa):
    ask(gm, borin, sefa)
    answer(player, borin)
    first = gm.last_event()
    answer(friend, sefa)
    gm.undo(first)
    assert [each.name for each in waiting(gm.seat)] == ["Borin"]


def test_working_together_adds_the_totals_and_a_botch_gives_nothing(gm, player, friend, aldric, borin, sefa):
    ask(gm, aldric, borin, sefa, kind="together", attribute="STR", target=25)
    answer(player, aldric, "1 1")
    answer(player, borin, "2 3")
    assert waiting(friend.seat)[0].chance == pytest.approx(save_chance(4, 25 - 13))
    answer(friend, sefa, "2 6")
    assert (last_line(gm)["total"], last_line(gm)["outcome"]) == (25, "success")
    assert "nothing from Aldric" in last_line(gm)["text"]
    assert not PendingRoll.objects.exists()


@pytest.mark.parametrize(("faces", "verb"), [("4 5", "beats"), ("3 5", "ties with"), ("1 2", "loses to")])
def test_an_opposed_save_compares_the_totals(gm, player, friend, borin, sefa, faces, verb):
    ask(gm, borin, kind="opposed", opponent=sefa.pk, opponent_attribute="DEX", target="")
    assert waiting(player.seat)[0].chance == opposed_chance(2, 5)[0]
    answer(friend, sefa, "2 3")
    answer(player, borin, faces)
    assert friend.reads()[-1].startswith(f"Borin {verb} Sefa")


@pytest.mark.parametrize(("shown", "called"), [("hidden", "something unseen"), ("named", "Troll")])
def test_a_monsters_roll_and_the_odds_against_it_stay_with_the_gm(group, gm, player, borin, shown, called):
    troll = group.creature("Troll", 900, shown)
    ask(gm, borin, kind="opposed", opponent=troll.pk, faces="2 3")
    assert waiting(player.seat)[0].chance is None
    answer(player, borin, "2 3")
    assert player.reads()[-1] == f"Borin loses to {called}."
    assert gm.reads()[-1] == "Borin loses to Troll, 7 against 95."
    assert shown == "named" or "Troll" not in player.get("table").text


def test_a_private_save_is_between_the_roller_and_the_gm(gm, player, friend, borin):
    ask(gm, borin, secrecy="private", reason="the whisper")
    assert waiting(friend.seat) == []
    assert answer(friend, borin).status_code == 404
    answer(player, borin)
    assert "the whisper" in player.reads()[-1]
    assert "the whisper" not in friend.get("table").text


def test_a_blind_save_tells_its_roller_nothing(gm, player, borin):
    ask(gm, borin, secrecy="blind", reason="the ambush")
    assert "the ambush" not in player.get("table").text
    assert "faces" in answer(player, borin, "6 5").json()["errors"]
    assert "Rolled blind" in answer(player, borin).text
    assert "the ambush" not in player.get("table").text
    assert "the ambush" in gm.reads()[-1]


def test_calling_off_the_last_roll_settles_those_made_together(gm, player, borin, sefa):
    ask(gm, borin, sefa, kind="together")
    answer(player, borin, "4 5")
    roll = PendingRoll.objects.get(character=sefa)
    gm.post("call_off_save", roll)
    assert last_line(gm)["total"] == 11
    assert not PendingRoll.objects.exists()


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [({"kind": "opposed"}, "opponent"), ({"kind": "together"}, "who"), ({"target": "ten"}, "target")],
)
def test_a_request_that_makes_no_sense_is_refused_beside_its_field(gm, borin, fields, at_fault):
    response = gm.post("ask_for_save", **{"who": [borin.pk], "attribute": "DEX", "target": 10, **fields})
    assert list(response.json()["errors"]) == [at_fault]
    assert not PendingRoll.objects.exists()
