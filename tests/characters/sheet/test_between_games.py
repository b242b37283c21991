import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.approval.review import Review
from characters.models import ChangeRequest, Item
from characters.saves import actions as saves
from characters.sheet import edits
from tests.cast import game_tables


def opened(person, route, character):
    """A panel's fields as it first shows them."""
    form = person.get(route, character).context["panel"].form
    return {name: value for name, value in form.initial.items() if value is not None} | {"reason": "Because"}


def now(group, character):
    return group.loaded(character).character


@pytest.fixture
def strict(gm):
    gm.post("require_approval", on="on")


@pytest.mark.parametrize(
    ("typed", "change"), [("+30", 3000), ("−5", -500), ("1,000", 100_000), ("-1,5", -150), ("30 gp", 3000)]
)
def test_gold_changes_by_what_people_type(group, player, typed, change):
    hero = group.hero("aldric", gold=1000)
    player.post("edit_gold", hero, amount=typed, reason="Dice")
    assert now(group, hero).purse.gold == 1000 + change


@pytest.mark.parametrize("route", ["edit_gold", "edit_xp"])
@pytest.mark.parametrize("typed", ["", "0", "-", "--5", "lots", "1.000", "9" * 30, "-999999"])
def test_a_bad_amount_gets_a_message_and_changes_nothing(player, aldric, route, typed):
    before = game_tables()
    assert "amount" in player.post(route, aldric, amount=typed, reason="Dice").json()["errors"]
    assert game_tables() == before


def test_edited_xp_is_in_the_xp_log(group, player, aldric):
    player.post("edit_xp", aldric, amount="+300", reason="Last week")
    assert now(group, aldric).xp == aldric.xp + 300
    assert aldric.xp_log.values_list("amount", "reason").last() == (300, "Last week")


def test_two_tabs_keep_different_edits_and_clash_on_the_same_one(group, player, aldric):
    tab = opened(player, "edit_scores", aldric)
    player.post("edit_scores", aldric, **tab | {"STR": 30})
    player.post("edit_scores", aldric, **tab | {"DEX": 31})
    assert "STR" in player.post("edit_scores", aldric, **tab | {"STR": 32}).json()["errors"]
    assert now(group, aldric).attributes == aldric.attributes | {"STR": 30, "DEX": 31}


def test_only_its_player_and_the_gm_edit_a_sheet(group, gm, player, friend, aldric):
    assert friend.post("edit_gold", aldric, amount="5", reason="Mine").status_code == 403
    assert player.get("correct_character", aldric).status_code == 403
    assert player.get("review").status_code == 403
    gm.post("rename_character", aldric, **opened(gm, "rename_character", aldric) | {"name": "Al"})
    assert now(group, aldric).name == "Al"


def test_the_gm_corrects_race_and_edges_with_a_logged_reason(group, gm, aldric):
    gm.post("correct_character", aldric, **opened(gm, "correct_character", aldric) | {"race": "Dwarf"})
    assert "→ Dwarf (Because)" in gm.reads()[-1]
    label, pick = next(iter(gm.get("correct_edges", aldric).context["panel"].form.picks.items()))
    for rank in (1, 0):
        gm.post("correct_edges", aldric, edge=label, rank=rank, reason="A slip")
        assert (pick in group.loaded(aldric).hero.edges) == bool(rank)


def test_a_corrected_rating_stays_secret(group, gm, player):
    orc = group.creature(mr=20)
    heard = player.reads()
    gm.post("correct_character", orc, **opened(gm, "correct_character", orc) | {"mr": 77})
    assert now(group, orc).mr == 77
    assert player.reads() == heard
    assert "MR 77" in gm.get("sheet_edit", orc).text


def test_an_approved_request_applies_to_the_sheet_as_it_is_by_then(group, gm, player, aldric, strict):
    was = aldric.attributes["STR"]
    player.post("edit_scores", aldric, **opened(player, "edit_scores", aldric) | {"STR": was + 2})
    assert now(group, aldric).attributes["STR"] == was
    gm.do(edits.edit, aldric, {"scores": {"STR": 5}})
    asked = ChangeRequest.objects.get()
    assert player.post("approve_request", asked).status_code == 403
    gm.post("approve_request", asked)
    assert now(group, aldric).attributes["STR"] == was + 7
    assert gm.post("approve_request", asked).status_code == 404


def test_loot_waits_for_approval(gm, player, aldric, strict):
    player.post("add_loot", aldric, ware="*", name="Jade idol", worth="40", weight="12")
    assert not Item.objects.filter(name="Jade idol")
    assert "Jade idol, worth 40 GP each" in gm.get("campaign").text
    gm.post("approve_request", ChangeRequest.objects.get())
    assert Item.objects.get(name="Jade idol", purse=aldric.purse).worth == 4000


def test_wounds_count_at_once_but_erasing_them_waits(group, player, aldric, strict):
    for points in (3, 0):
        player.post("edit_lost", aldric, **opened(player, "edit_lost", aldric) | {"CON": points})
        assert now(group, aldric).lost == {"CON": 3}
    assert str(ChangeRequest.objects.get()) == "3 CON regained"


def test_a_declined_request_shows_its_note_to_its_player_alone(gm, player, friend, aldric, strict):
    asked = player.do(edits.edit, aldric, {"gold": 900}, "Found")
    gm.post("decline_request", asked, note="It was brass")
    assert "It was brass" in player.get("sheet_edit", aldric).text
    assert "brass" not in " ".join(friend.reads())
    assert friend.post("withdraw_request", asked).status_code == 404
    assert gm.post("approve_request", asked).status_code == 422
    player.post("withdraw_request", asked)
    assert not ChangeRequest.objects.all()


def test_the_review_lists_players_changes_until_they_are_seen(gm, player, friend, aldric, sefa):
    player.do(edits.edit, aldric, {"gold": 100}, "Busking")
    gm.do(edits.edit, aldric, {"gold": 100}, "Bounty")
    player.do(saves.attempt, aldric, saves.SaveRequest("DEX", 10))
    assert [(who, len(entries)) for who, entries in Review(gm.seat).by_character] == [(aldric, 1)]
    through = re.search(r'name="through" value="(\d+)"', gm.get("review").text)[1]
    friend.do(edits.edit, sefa, {"xp": 5}, "Reading")
    gm.post("mark_seen", through=through)
    assert [who for who, _ in Review(gm.seat).by_character] == [sefa]


def test_the_review_takes_no_more_queries_as_changes_grow(gm, player, friend, aldric, sefa):
    def queries():
        with CaptureQueriesContext(connection) as made:
            gm.get("review")
        return len(made)

    player.do(edits.edit, aldric, {"gold": 100})
    queries()
    few = queries()
    for _ in range(5):
        friend.do(edits.edit, sefa, {"xp": 5})
    assert queries() <= few
