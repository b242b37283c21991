import re

import pytest

from campaign.book_actions import save_entry
from characters.models import ChangeRequest, Item
from characters.pool.enrolment import enrol
from characters.pool.loaded import load_pool_character
from characters.pool.scores import grant_points
from characters.sheet.edits import require_approval
from rules import pool
from tests.cast import game_tables
from tests.editing import version

WREN = pool.Hero(
    name="Wren",
    attributes={"Body": 3, "Intellect": 2, "Social": 2},
    skills={"Bows": 3, "Swim": 1},
    copper=1300,
    attribute_points=1,
    skill_points=1,
)


@pytest.fixture
def wren(pool_group):
    return pool_group.player.do(enrol, WREN)


@pytest.fixture
def now(pool_group):
    return lambda row: load_pool_character(pool_group.gm.seat, type(row).objects.get(pk=row.pk)).hero


def test_the_sheet_explains_each_pool_and_offers_tests_to_its_player(pool_group, wren):
    assert pool_group.player.get("sheet_notes", wren).status_code == 200
    assert pool_group.player.queries("sheet", wren) <= 15
    page = pool_group.player.get("sheet", wren).text
    assert "Bows dice: 6" in page
    assert "skill=Bows" in page
    assert "skill=Bows" not in pool_group.friend.get("sheet", wren).text


def test_paying_makes_change_and_never_overdraws(pool_group, wren, now):
    pool_group.player.post("pool_pay", wren, amount="3s")
    assert any("The change from 1 gold is 7 silver" in line for line in pool_group.friend.reads())
    assert "only 12 gold 7 silver" in pool_group.player.post("pool_pay", wren, amount="13g").text
    assert pool_group.friend.post("pool_receive", wren, amount="12c").status_code == 403
    pool_group.player.post("pool_receive", wren, amount="12c")
    assert now(wren).copper == 1282


def test_gear_is_bought_edited_given_and_discarded_and_each_step_undone(pool_group, wren, now):
    player, other = pool_group.player, pool_group.friend.do(enrol, WREN)
    start = game_tables()

    def twice(person, route, row, **data):
        before = game_tables()
        assert person.post(route, row, **data).status_code == 200
        assert game_tables() != before
        pool_group.gm.undo()
        assert game_tables() == before
        person.post(route, row, **data)

    twice(player, "pool_add_gear", wren, name="Yew bow", grade=2, skills=["Bows"], price="2g 5s")
    bow = Item.objects.get()
    assert now(wren).copper == 1050
    twice(
        player,
        "pool_edit_gear",
        bow,
        name="Yew bow",
        grade=3,
        skills=["Bows"],
        version=version(player, "pool_edit_gear", bow),
    )
    twice(player, "pool_give_gear", bow, receiver=other.pk)
    assert now(other).best_gear("Bows").grade == pool.Grade.SUPERIOR
    assert player.post("pool_discard_gear", bow).status_code == 403
    twice(pool_group.friend, "pool_discard_gear", bow)
    assert game_tables()["characters.Item"] == start["characters.Item"]


def test_gear_waits_for_approval_where_the_gm_wants_that(pool_group, wren, now):
    pool_group.gm.do(require_approval, True)
    pool_group.player.post("pool_add_gear", wren, name="Yew bow", grade=2, skills=["Bows"], price="1g")
    assert not now(wren).gear
    pool_group.gm.post("approve_request", ChangeRequest.objects.get())
    assert (now(wren).best_gear("Bows").name, now(wren).copper) == ("Yew bow", 1200)


def test_granted_points_are_spent_once(pool_group, wren, now):
    post = pool_group.player.post
    assert "mastered" in post("pool_raise_skill", wren, skill="Bows").text
    assert [post("pool_raise_skill", wren, skill="swim").status_code for _ in range(2)] == [200, 422]
    assert [post("pool_raise_attribute", wren, attribute="Body").status_code for _ in range(2)] == [200, 422]
    assert (now(wren).skill("Swim"), now(wren).attribute("Body")) == (2, 4)


def test_a_correction_changes_only_what_the_gm_touched(pool_group, wren, now):
    form = {"Body": 5, "skill-Swim": 1, "version": version(pool_group.gm, "pool_correct", wren)}
    assert pool_group.player.post("pool_correct", wren, **form).status_code == 403
    pool_group.player.post("pool_raise_skill", wren, skill="Swim")
    pool_group.gm.post("pool_correct", wren, **form)
    assert (now(wren).attribute("Body"), now(wren).skills) == (5, {"Bows": 3, "Swim": 2})


def test_a_renamed_skill_keeps_its_dice(pool_group, wren, now):
    pool_group.gm.do(save_entry, "skills", pool.Skill(name="Archery", description=""), "Bows")
    assert now(wren).skills == {"Archery": 3, "Swim": 1}


def test_two_people_editing_one_piece_of_gear_keep_both_changes(pool_group, wren, now):
    pool_group.player.post("pool_add_gear", wren, name="Bow", grade=1, skills=["Bows"])
    bow = Item.objects.get()
    opened = {"version": version(pool_group.gm, "pool_edit_gear", bow)}
    pool_group.gm.post("pool_edit_gear", bow, name="Bow", grade=3, skills=["Spear"], **opened)
    pool_group.player.post("pool_edit_gear", bow, name="Old Yew", grade=1, skills=["Bows"], **opened)
    [gear] = now(wren).gear
    assert (gear.name, gear.grade, gear.skills) == ("Old Yew", 3, ("Spear",))


def test_the_sheet_lists_granted_points_and_why(pool_group, wren):
    assert "no points yet" in pool_group.player.get("sheet", wren).text
    pool_group.gm.do(grant_points, [wren], "Crossing the ford", skill_points=2)
    assert "+2 skill points</b>: <bdi>Crossing the ford" in pool_group.player.get("sheet", wren).text


def test_the_dice_box_suggests_nothing_from_the_other_game(pool_group):
    [said] = pool_group.player.post("roll", expression="fireball").json()["errors"]["expression"]
    assert "2d6+3" in said
    assert not re.search("save|crit", said)


def test_coins_asked_for_show_on_the_review_page_and_can_then_be_given_away(pool_group, wren, now):
    other = pool_group.friend.do(enrol, WREN)
    pool_group.gm.do(require_approval, True)
    pool_group.player.post("pool_receive", wren, amount="2g 5c", reason="Busking")
    page = pool_group.gm.get("review").text
    assert "2 gold 5 copper" in page
    assert not re.search(r"\b(XP|GP)\b", page)
    pool_group.gm.post("approve_request", ChangeRequest.objects.get())
    assert pool_group.player.post("give_gold", wren, to=other.pk, amount="3s").status_code == 200
    assert (now(wren).copper, now(other).copper) == (1475, 1330)


def test_gear_follows_a_renamed_skill(pool_group, wren, now):
    pool_group.player.post("pool_add_gear", wren, name="Yew bow", grade=2, skills=["Bows"])
    pool_group.gm.do(save_entry, "skills", pool.Skill(name="Archery", description=""), "Bows")
    assert now(wren).best_gear("Archery").name == "Yew bow"
    assert "Archery dice: 6" in pool_group.player.get("sheet", wren).text
