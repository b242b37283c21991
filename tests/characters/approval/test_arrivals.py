"""A character that waits for approval is never lost, and can be mended."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import ChangeRequest, Character, Item
from characters.pool.enrolment import enrol
from delvekeep.demo.pool import OSWIN
from tests.characters.creation.test_existing import BORIN, PAPER, upload
from tests.characters.pool import test_file
from tests.editing import save


def asked():
    return ChangeRequest.objects.get()


@pytest.mark.parametrize("way", ["typed", "uploaded"])
def test_a_declined_character_is_cleared_mended_and_approved(group, gm, player, way):
    gm.post("require_approval", on="on")
    if way == "typed":
        player.post("type_in_character", **PAPER, pack="poleaxe")
    else:
        upload(player, BORIN.encode())
    origin = {"race": "Elf", "character_class": "Warrior", "reason": "As asked"}
    who, first, axe = Character.objects.get(), asked(), Item.objects.get(name="Poleaxe")
    assert save(player, "correct_character", who, **origin).status_code == 403

    gm.post("decline_request", first, note="No poleaxes")
    assert all(words in player.get("sheet_edit", who).text for words in ("No poleaxes", "Send again"))
    player.post("withdraw_request", first)
    assert save(group.friend, "correct_character", who, **origin).status_code == 403
    assert player.post("sell", axe).status_code == 422
    for mended in (
        save(player, "correct_character", who, **origin),
        player.post("correct_edges", who, edge="Tracking", rank=1, reason="Forgot it"),
        player.post("edit_xp", who, amount="+70", reason="Miscounted"),
        player.post("discard_item", axe),
        player.post("send_again", first),
    ):
        assert mended.status_code == 200, mended.text

    assert "70 XP" in asked().summary
    assert gm.post("approve_request", first).status_code == 404
    assert save(player, "correct_character", who, **origin).status_code == 403
    gm.post("approve_request", asked())
    who.refresh_from_db()
    assert (who.standing, who.dismissed, who.race, who.xp) == ("active", False, "Elf", 70)
    assert not Item.objects.filter(name="Poleaxe")


def test_a_dice_pool_upload_is_withdrawn_mended_and_keeps_its_gear_until_it_joins(pool_group):
    gm, player, friend = pool_group.gm, pool_group.player, pool_group.friend.do(enrol, OSWIN)
    gm.post("require_approval", on="on")
    player.post("pool_upload_character", file=SimpleUploadedFile("f", test_file.data()))
    who = asked().character
    gear = who.purse.items.first()
    assert "approval" in player.post("pool_give_gear", gear, receiver=friend.pk).text
    player.post("withdraw_request", asked())
    assert save(player, "pool_correct", who, Body=1).status_code == 200
    gm.post("require_approval")
    player.post("send_again", asked())
    who.refresh_from_db()
    assert (who.standing, who.dismissed, who.attributes["Body"]) == ("active", False, 1)


def test_only_a_character_that_never_joined_is_removed_with_its_request(gm, player, aldric):
    gm.post("require_approval", on="on")
    player.post("edit_gold", aldric, amount="+5", reason="Found")
    assert player.post("remove_arrival", asked()).status_code == 422
    assert player.post("send_again", asked()).status_code == 422
