"""Dice stand, and nothing is had for nothing."""

import pytest
from django.db.models import Q
from django.urls import reverse

from accounts import tokens
from adventures.models import Solo
from adventures.narrator import choices
from adventures.narrator.solos import NARRATOR
from campaign.engine.refusal import Refusal
from characters.models import Item, PendingRoll
from tests.adventures.narrator import playing
from tests.cast import game_tables
from tests.invariants.narrated import held_at


@pytest.fixture
def at(player, friend):
    return lambda stage, **columns: held_at(stage, "tnt", player.user, friend.user, **columns)[0]


def owned(person, name):
    return Item.objects.filter(Q(purse__character__player=person.user), name=name).first()


def refusal(person, route, *ids, **fields):
    before = game_tables()
    answer = person.post(route, *ids, **fields)
    assert answer.status_code in (403, 422)
    assert game_tables() == before
    return " ".join(said for each in answer.json()["errors"].values() for said in each)


def test_nothing_is_had_for_nothing_or_from_a_town(at):
    leader = at("way")
    hero = playing.hero(leader)
    for route in ("edit_gold", "edit_xp", "edit_lost", "add_loot", "set_standing", "craft", "resurrect"):
        assert refusal(leader, route, hero) == "That is not part of playing with no GM."
    assert "only before setting off" in refusal(leader, "buy", hero, item="Torch")
    assert "no shop here" in refusal(leader, "enhance_item", owned(leader, "Dagger"), source="0", power="1")
    assert "only before setting off" in refusal(leader, "random_character")


def test_an_outing_takes_its_characters_as_they_are_and_leaves_them_as_it_ended(at):
    gathering = at("gathering", purpose=Solo.Purpose.OUTING.value).seat
    assert not any(map(gathering.offers, ("buy", "random_character", "storage", "undo")))
    assert gathering.offers("place_item")
    assert not at("over", purpose=Solo.Purpose.OUTING.value).seat.offers("level_up")
    assert at("over").seat.offers("level_up")


def test_stored_gear_can_be_packed_only_before_setting_off(at):
    leader = at("gathering")
    assert leader.post("place_item", owned(leader, "Poleaxe"), where="pack").status_code == 200


def test_stored_gear_stays_at_home_and_nothing_is_sent_there(at):
    leader = at("way")
    poleaxe, companion = owned(leader, "Poleaxe"), playing.hero(leader, 1)
    assert "stays at home" in refusal(leader, "place_item", poleaxe, where="pack")
    assert "stays at home" in refusal(leader, "give_item", poleaxe, to=companion.pk)
    assert "stays at home" in refusal(leader, "place_item", owned(leader, "Dagger"), where="stored")
    sheet = leader.get("sheet", playing.hero(leader)).text
    assert ">Store<" not in sheet
    assert f"/items/{poleaxe.pk}/" not in sheet


def test_a_save_that_is_due_cannot_be_made_ready_for_or_rolled_with_typed_dice(at):
    leader = at("roll")
    hero = playing.hero(leader)
    assert refusal(leader, "drop_pack", hero, dropped="on") == "Not now: the dice come first."
    assert "dice come first" in refusal(leader, "give_gold", hero, to=playing.hero(leader, 1).pk, amount="1")
    roll = PendingRoll.objects.get(character=hero)
    assert "not typed here" in refusal(leader, "answer_save", roll, faces="6 5")
    assert leader.post("answer_save", roll).status_code == 200
    assert "That stands" in refusal(leader, "undo", leader.last_event().number)


def test_bookkeeping_is_undone_only_until_the_story_moves_on(at):
    leader = at("way")
    leader.post("use_item", owned(leader, "Torch"))
    assert leader.post("undo", leader.last_event().number).status_code == 200
    undoing = leader.last_event().number
    assert owned(leader, "Torch").quantity == 2
    playing.choose(leader, "To the toll")
    assert "moved on" in refusal(leader, "undo", undoing)
    assert "That stands" in refusal(leader, "undo", leader.last_event().number)


def test_a_dropped_pack_is_taken_up_when_the_party_moves(at):
    leader = at("way")
    assert leader.post("drop_pack", playing.hero(leader), dropped="on").status_code == 200
    playing.choose(leader, "To the toll")
    assert not playing.hero(leader).pack_dropped


def test_a_players_reason_overrules_nothing_that_the_narrator_does(at):
    def forbidden(act):
        with act.as_agent(NARRATOR):
            act.forbid("rule", "The rules say no.")

    with pytest.raises(Refusal, match="The rules say no") as refused:
        at("way").do(forbidden, overrule="I say so")
    assert not refused.value.overridable


def test_a_run_that_a_loop_stopped_cannot_turn_back_from_its_end(player):
    leader = playing.started(player.user, "# Loop\n## A\n- [[B|On]]\n## B\n{go C}\n## C\n{go B}")
    playing.choose(leader, "On")
    assert choices.can_turn_back(playing.solo(leader))
    leader.do(choices.give_up)
    assert not choices.can_turn_back(playing.solo(leader))


def test_chat_rolls_in_the_open_and_runs_no_cue(at):
    leader = at("way")
    assert "no GM here" in refusal(leader, "chat", text="/blindroll 2d6")
    before = game_tables()
    for text in ("{xp 900}", "/r 2d6"):
        assert leader.post("chat", text=text).status_code == 200
    assert game_tables() == before


def test_the_api_knows_nothing_of_a_run(at, player, client):
    leader = at("way")
    headers = {"Authorization": f"Bearer {tokens.issue(player.user, 'Script', read_only=False)}"}
    listed = client.get(reverse("api:list_campaigns"), headers=headers).json()
    assert [each["id"] for each in listed["items"]] == [player.campaign.pk]
    run, hero = f"/api/v1/campaigns/{leader.campaign.pk}", playing.hero(leader).pk
    for tail in ("", "/log", "/characters", "/parties", "/fights"):
        assert client.get(run + tail, headers=headers).status_code == 404
    save = {"attribute": "DEX", "target": 10}
    for tail, order in (("/roll", {"expression": "2d6"}), (f"/characters/{hero}/save", save)):
        assert client.post(run + tail, order, "application/json", headers=headers).status_code == 404
