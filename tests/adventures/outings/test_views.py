from io import BytesIO

import pytest

from adventures.models import Adventure, Offer, Outing
from campaign.models import Event
from characters.pool.creation import create_random
from delvekeep.archive.export_campaign import export_campaign
from delvekeep.archive.import_campaign import import_campaign
from tests.adventures.narrator import playing
from tests.adventures.outings.going import finish, go, now, offered, outing_of

pytestmark = pytest.mark.slow


def test_players_see_only_the_title_and_the_note_until_it_is_withdrawn(group, gm, player, aldric):
    offer = offered(group, "{frobnicate}")
    assert "“To mend” lists 1 thing" in gm.get("offer_adventure", offer.adventure_id).text
    gm.post("offer_adventure", offer.adventure_id, note="Bring <rope>.", needs_approval="on")
    for page in (player.get("campaign").text, player.client.get("/play/").text):
        assert "The Cave" in page
        assert "Bring &lt;rope&gt;." in page
        assert "troll is" not in page
    assert player.post("withdraw_offer", offer.adventure_id).status_code == 403
    gm.post("withdraw_offer", offer.adventure_id)
    assert player.post("set_out", offer, who=aldric.pk).status_code == 404


def test_only_ones_own_living_characters_who_are_not_on_loan_set_out(group, gm, player, friend, aldric):
    offer, dead = offered(group), group.hero("borin", dead=True)
    gm.post("lend_character", aldric, player_id=friend.user.pk)
    assert now(aldric).borrower_id
    tries = [
        (player, dead),
        (player, aldric),
        (friend, aldric),
        (group.spectator, aldric),
        (group.outsider, aldric),
    ]
    assert [who.post("set_out", offer, who=it.pk).status_code for who, it in tries] == [
        422,
        422,
        422,
        403,
        404,
    ]
    assert not Outing.objects.exists()


def test_a_character_goes_on_one_outing_at_a_time_and_on_each_once(group, gm, player, aldric):
    first, second = offered(group), offered(group)
    away = go(player, first, aldric)
    assert "on an outing already" in player.post("set_out", second, who=aldric.pk).text
    finish(away)
    assert "has taken this adventure already" in player.post("set_out", first, who=aldric.pk).text
    gm.post("offer_adventure", first.adventure_id, repeatable="on")
    assert player.post("set_out", first, who=aldric.pk).status_code == 200


def test_nothing_comes_home_from_a_cancelled_outing(group, gm, player, aldric):
    offer = offered(group, "{xp 50}")
    away = go(player, offer, aldric)
    gm.post("decline_outing", outing_of(away), note="It was not ready.", may_go_again="on")
    finish(away)
    assert now(aldric).xp == 0
    assert "It was not ready." in away.get("solo").text
    assert player.post("set_out", offer, who=aldric.pk).status_code == 200


def test_friends_come_along_until_the_party_sets_off_or_is_called_off(group, player, friend, aldric):
    offer, sefa = offered(group), group.hero("sefa", player=friend)
    outing = outing_of(go(player, offer, aldric, gather=True))
    assert friend.post("call_off_outing", outing).status_code == 403
    assert friend.client.get(friend.post("come_along", outing, who=sefa.pk)["HX-Redirect"]).status_code == 200
    player.post("call_off_outing", outing)
    outing = outing_of(go(player, offer, aldric))
    assert friend.post("come_along", outing, who=sefa.pk).status_code == 422
    assert player.post("call_off_outing", outing).status_code == 422


def test_a_run_takes_no_other_character_and_cannot_be_left(group, player, aldric):
    away = go(player, offered(group), aldric, gather=True)
    for route in ("random_character", "solo_roll_one", "solo_leave"):
        assert away.post(route).status_code in (403, 422)
    assert away.post("solo_begin", endless="on").status_code == 422
    assert away.post("undo", away.last_event().number).status_code == 403


def test_the_story_is_for_gms_and_survives_the_adventures_deletion(group, gm, player, friend, aldric):
    offer = offered(group, "{xp 50}")
    away = go(player, offer, aldric)
    gm.post("delete_adventure", offer.adventure_id)
    assert not Adventure.objects.filter(pk=offer.adventure_id).exists()
    finish(away)
    outing = outing_of(away)
    assert playing.solo(away).ending == "triumph"
    assert outing.get_absolute_url() in friend.get("log").text
    assert "It is warm in here." in gm.get("outing", outing).text
    assert "gains 50 XP" in friend.get("outing", outing).text
    assert "warm in here" not in friend.get("outing", outing).text


def test_an_import_has_the_result_but_no_outing(group, gm, player, aldric):
    finish(go(player, offered(group, "{xp 50}"), aldric))
    export_campaign(gm.user, gm.campaign.pk, file := BytesIO())
    file.seek(0)
    copy = import_campaign(gm.user, file)
    lines = [line for event in Event.objects.filter(campaign=copy) for line in event.lines]
    assert any("gains 50 XP" in line["text"] for line in lines)
    assert not any("outing" in line["data"] for line in lines)
    assert not Offer.objects.filter(campaign=copy).exists()


@pytest.mark.parametrize("needs_approval", [False, True])
def test_a_dice_pool_death_reaches_home_with_no_further_press(
    pool_group, django_capture_on_commit_callbacks, needs_approval
):
    gm, player = pool_group.gm, pool_group.player
    hero = player.do(create_random)
    away = go(player, offered(pool_group, "{end dead}", needs_approval=needs_approval), hero)
    with django_capture_on_commit_callbacks(execute=True):
        playing.choose(away, "Go in")
    assert now(hero).dead != needs_approval
    assert ("waits for the GM" in gm.reads()[-1]) == needs_approval
    assert ("<bdi>Dead</bdi>" in gm.get("outing", outing_of(away)).text) == needs_approval
