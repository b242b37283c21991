"""Approval is about results: the GM sees before and after, and no detour gets round it."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.engine.refusal import Refusal
from characters.advancement.actions import Step, level_up
from characters.gear import actions as gear, gifts
from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from characters.harm.recovery import recover
from characters.models import ChangeRequest, Character, Draft, Item
from characters.pool import gear as pool_gear
from characters.pool.enrolment import enrol
from characters.sheet import edits
from delvekeep.demo.pool import OSWIN
from parties.shop import actions as shop
from religions.resurrection.actions import offer_plea
from rules import format_money, pool, tnt
from rules.clock import HOUR
from tests.cast import SAMPLES, game_tables
from tests.characters.creation.test_creation_extras import armed_human
from tests.characters.creation.test_existing import BORIN, PAPER, upload
from tests.characters.pool import test_file
from tests.characters.sheet.test_between_games import now, opened
from tests.releases.test_releases import imported


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def ask_for(player, route, who, **numbers):
    assert player.post(route, who, **opened(player, route, who) | numbers).status_code == 200


def approve_all(gm):
    while request := ChangeRequest.objects.first():
        assert gm.post("approve_request", request).status_code == 200


@pytest.fixture
def strict(gm):
    gm.post("require_approval", on="on")


@pytest.fixture
def hale(group, aldric):
    return group.hero(
        "aldric", attributes=aldric.attributes | {"CON": 19, "STR": 10}, gold=100_00, xp=0, lost={}
    )


def test_asking_for_con_21_twice_from_19_gives_21(group, gm, player, hale, strict):
    ask_for(player, "edit_scores", hale, CON=21, STR=11)
    ask_for(player, "edit_scores", hale, CON=21)
    assert [str(each) for each in ChangeRequest.objects.all()] == ["STR +1", "CON +2"]
    approve_all(gm)
    assert now(group, hale).attributes == hale.attributes | {"CON": 21, "STR": 11}


def test_asking_twice_to_erase_a_wound_erases_it_once(group, gm, player, hale, strict):
    for points in (6, 3, 3):
        ask_for(player, "edit_lost", hale, CON=points)
    approve_all(gm)
    assert now(group, hale).lost == {"CON": 3}


def test_twin_requests_from_an_earlier_release_give_21_too(group, gm, hale):
    def leave_waiting(act):
        act.say("request", "Asked.")
        ChangeRequest(character_id=hale.pk, change={"scores": {"CON": 2}}, summary="CON +2").save()

    gm.do(leave_waiting), gm.do(leave_waiting)
    assert words(gm.get("review")).count("CON 19 → 21") == 2
    approve_all(gm)
    assert now(group, hale).attributes["CON"] == 21


def test_the_gm_sees_before_and_after_as_they_stand_now(gm, player, hale, strict):
    gm.do(hurt, hale, 5)
    torches = {"name": "Torch", "quantity": 3}
    for change in ({"scores": {"CON": 2}}, {"gold": 30_00}, {"xp": 300}, {"lost": {"CON": -4}}):
        player.do(edits.edit, hale, change)
    player.do(edits.edit, hale, {"item": torches | {"name": "Idol", "loot": True}})
    gm.do(edits.edit, hale, {"scores": {"CON": 1}, "gold": -10_00, "lost": {"CON": -2}})
    for page in ("campaign", "review"):
        shown = words(gm.get(page))
        for row in ("CON 20 → 22", "Gold 90 GP → 120 GP", "XP 0 → 300", "Level 1 → 2", "CON lost 3 → 0"):
            assert row in shown
        assert "Idol 0 → 3" in shown


def rolled(player):
    player.post("take_step", armed_human(player), "name", name="Wat")


def pool_rolled(player):
    player.post("pool_new_character")
    draft = Draft.objects.get()
    skills = {f"skill-{name}": points for name, points in OSWIN.skills.items()}
    for step, data in (("attributes", OSWIN.attributes), ("skills", skills), ("name", {"name": "Wat"})):
        assert player.post("pool_take_step", draft, step, **data).status_code == 200


WAYS = {
    "rolled": rolled,
    "random": lambda player: player.post("random_character"),
    "typed": lambda player: player.post("type_in_character", **PAPER, gold="5"),
    "uploaded": lambda player: upload(player, BORIN.encode()),
    "pool rolled": pool_rolled,
    "pool random": lambda player: player.post("pool_random_character"),
    "pool uploaded": lambda player: player.post(
        "pool_upload_character", file=SimpleUploadedFile("f", test_file.data())
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_every_new_character_waits_and_the_gm_sees_its_scores_and_gear(request, guarded, way):
    group = request.getfixturevalue("pool_group" if "pool" in way else "group")
    gm, player = group.gm, group.player
    other = group.friend.do(enrol, OSWIN) if "pool" in way else group.hero("sefa", group.friend)
    gm.post("require_approval", on="on")
    WAYS[way](player)
    made, shown = ChangeRequest.objects.get().character, words(gm.get("review"))
    assert any("asks to join" in line for line in group.friend.reads())
    assert all(f"{name} {score}" in shown for name, score in made.attributes.items())
    assert all(item.name in shown for item in made.purse.items.all())
    assert "waits for the GM's approval" in words(player.get("sheet", made))
    assert "Bring back" not in player.get("characters").text
    for refused in (
        player.post("give_gold", made, amount="1", to=other.pk),
        player.post("set_standing", made, standing="retired"),
        player.post("give_character", made, player_id=group.friend.user.pk),
        player.post("lend_character", made, player_id=group.friend.user.pk),
    ):
        assert "approval" in refused.text
    with pytest.raises(Refusal, match="approval"):
        group.friend.do(gifts.give_gold, other, 1, made)
    approve_all(gm)
    assert group.friend.reads()[-1] == f"{made} joins the game."
    assert player.post("give_gold", made, amount="1", to=other.pk).status_code == 200


def test_someone_who_waits_stands_in_nobodys_way_as_time_passes(group, gm, player, hale, strict):
    player.post("type_in_character", **PAPER, lost_CON=3)
    made = ChangeRequest.objects.get().character

    def take_an_hour(act):
        gear.drop_pack(act, act.reload(hale))
        since, act.campaign.clock.now = act.now, act.now + HOUR
        act.campaign.clock.save()
        recover(act, since)

    player.do(take_an_hour)
    assert now(group, made).lost == {"CON": 2}


def test_a_character_changed_since_the_gm_looked_is_not_approved(gm, player, strict):
    player.post("type_in_character", **PAPER)
    request = ChangeRequest.objects.get()

    def seen():
        return re.search(r'name="seen" value="(\w+)"', gm.get("sheet_edit", request.character).text)[1]

    stale = seen()
    player.post("withdraw_request", request)
    player.post("edit_gold", request.character, amount="+9000", reason="Forgot")
    assert "has changed" in gm.post("approve_request", request, seen=stale).text
    assert gm.post("approve_request", request, seen=seen()).status_code == 200


def test_someone_who_waits_neither_pays_nor_pleads_for_the_dead(gm, player, borin, strict):
    gm.do(hurt, borin, 40), gm.do(confirm_death, borin)
    player.post("type_in_character", **PAPER, gold="9000")
    rich, before = Character.objects.get(name="Wat"), game_tables()
    assert player.post("pledge", borin, purse=rich.purse_id, amount="9000").status_code != 200
    with pytest.raises(Refusal, match="approval"):
        player.do(offer_plea, borin, rich)
    assert game_tables() == before


def test_undoing_your_own_points_lost_waits(group, gm, player, hale, strict):
    ask_for(player, "edit_lost", hale, CON=5)
    assert player.post("undo", player.last_event().number).status_code == 200
    assert now(group, hale).lost == {"CON": 5}
    assert "CON lost 5 → 0" in words(gm.get("review"))
    approve_all(gm)
    assert now(group, hale).lost == {}


@pytest.mark.parametrize("change", [{"gold": 500}, {"xp": 50}, {"scores": {"STR": 3}}], ids=str)
@pytest.mark.parametrize("redo", [False, True])
def test_an_edit_from_before_approval_was_on_gives_nothing_by_undo_or_redo(group, gm, player, change, redo):
    who = group.hero("aldric", gold=1000, xp=100)
    [(key, by)] = change.items()
    player.do(edits.edit, who, change if redo else {key: {"STR": -3} if key == "scores" else -by})
    if redo:
        player.undo()
    event, before = player.last_event(), group.loaded(who).hero
    gm.post("require_approval", on="on")
    player.undo(event)
    assert (group.loaded(who).hero, ChangeRequest.objects.get().change) == (before, change)


def test_redo_does_not_bring_in_a_character_unapproved(gm, player):
    player.post("type_in_character", **PAPER, gold="9000")
    player.undo()
    undoing = player.last_event()
    gm.post("require_approval", on="on")
    assert "approval" in player.post("undo", undoing.number).text
    assert not Character.objects.exists()
    player.post("type_in_character", **PAPER)
    player.undo(), player.undo()
    assert ChangeRequest.objects.get().character.standing == "benched"


@pytest.mark.parametrize("name", ["Torch", "Iron Pitons"])
def test_what_was_used_up_comes_back_only_by_the_gms_undo(group, gm, player, strict, name):
    who = group.hero("aldric", items=(tnt.Item(name, quantity=2),))
    player.do(gear.use_up, who, Item.objects.get())
    used = player.last_event()
    assert "Ask the GM" in player.post("undo", used.number).text
    gm.undo(used)
    assert Item.objects.get().quantity == 2


def test_trades_and_moves_are_undone_and_redone_freely(group, player, sefa, strict):
    who = group.hero("aldric", gold=100_00, xp=300, level_taken=1, items=(tnt.Item("Dagger"),))
    dagger = Item.objects.get(purse=who.purse_id)
    for declared in (
        lambda: player.do(shop.buy, who, tnt.Item("Torch")),
        lambda: player.do(shop.sell, who, dagger, 1),
        lambda: player.do(gear.place_item, who, dagger, "wielded"),
        lambda: player.do(gifts.give_gold, who, 100, sefa),
        lambda: player.do(gifts.give_item, who, dagger, 1, sefa),
        lambda: player.do(level_up, who, [Step(2, ("STR", "STR"))]),
    ):
        before = game_tables()
        declared()
        after = game_tables()
        player.undo()
        assert game_tables() == before != after
        player.undo()
        assert game_tables() == after
        player.undo()


def test_worsened_dice_pool_gear_is_not_bettered_by_undo(pool_group):
    gm, player = pool_group.gm, pool_group.player
    who = player.do(enrol, OSWIN)
    gm.do(pool_gear.add_gear, who, pool.Gear("Fine rope", pool.Grade.SUPERIOR))
    gm.post("require_approval", on="on")
    player.do(pool_gear.edit_gear, Item.objects.get(name="Fine rope"), pool.Gear("Fine rope"))
    assert "approval" in player.post("undo", player.last_event().number).text


@pytest.mark.slow
def test_the_request_that_the_first_release_left_waiting_is_answered(guarded):
    gm = imported((SAMPLES.parent / "releases/0.1.0/campaign-1.zip").read_bytes())
    purse = ChangeRequest.objects.get().character.purse
    was = purse.gold
    assert f"Gold {format_money(was)} → {format_money(was + 50_00)}" in words(gm.get("review"))
    approve_all(gm)
    purse.refresh_from_db()
    assert purse.gold == was + 50_00
