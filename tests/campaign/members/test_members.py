import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from campaign.members import actions as members
from campaign.models import Invitation

PASSWORD = "a lantern and a rope"


def sign_up(visitor, link):
    form = {"username": "Þóra", "password1": PASSWORD, "password2": PASSWORD, "next": link}
    return visitor.post(reverse("account_signup"), form)


@pytest.fixture
def link(gm):
    gm.post("invite", role="player", days=7)
    return Invitation.objects.first().get_absolute_url()


@pytest.fixture
def deputy(gm, friend):
    gm.post("change_role", friend.seat.membership, role="gm")
    return friend


def test_a_stranger_signs_up_through_an_invitation_and_takes_a_seat(gm, link):
    visitor = Client()
    assert "Under Khazan" in visitor.get(link).text
    assert sign_up(visitor, link).url == link
    assert visitor.post(link).url == gm.url("campaign")
    assert "Þóra joins as a player." in gm.reads()


@pytest.mark.parametrize("end", ["expired", "revoked"])
def test_a_dead_link_seats_nobody_even_if_it_was_opened_in_time(group, link, end):
    visitor = Client()
    visitor.get(link)
    if end == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    else:
        group.gm.post("revoke_invitation", Invitation.objects.first())
    sign_up(visitor, link)
    assert not User.objects.filter(username="Þóra").exists()
    assert group.outsider.client.post(link).status_code == 404
    assert group.outsider.get("log").status_code == 404


def test_looking_at_a_link_takes_no_seat_and_following_one_changes_no_seat(group, link):
    group.outsider.client.get(link)
    assert group.outsider.get("log").status_code == 404
    group.spectator.client.post(link)
    assert group.spectator.seat.role == "spectator"


def test_people_see_only_the_links_that_they_could_have_made(gm, player, deputy, link):
    for_gms = gm.do(members.invite, "gm", 1).token
    assert for_gms in gm.get("people").text
    assert link in deputy.get("people").text and for_gms not in deputy.get("people").text
    assert "/join/" not in player.get("people").text + player.get("people", after=0).text


def test_a_player_manages_nobody(player, friend):
    seat = friend.seat.membership
    assert player.post("invite", role="player", days=7).status_code == 403
    for route in ("change_role", "remove_member", "hand_over"):
        assert player.post(route, seat, role="spectator").status_code == 403
    assert player.get("campaign_settings").status_code == 403


def test_a_gm_manages_players_but_not_gms_the_owner_or_the_campaign_itself(gm, player, deputy):
    assert deputy.post("change_role", player.seat.membership, role="gm").status_code == 422
    assert deputy.post("invite", role="gm", days=7).status_code == 422
    assert deputy.post("remove_member", gm.seat.membership).status_code == 403
    assert deputy.post("hand_over", deputy.seat.membership).status_code == 403
    assert deputy.post("archive_campaign", on="on").status_code == 403
    assert deputy.post("delete_campaign").status_code == 403
    deputy.post("change_role", player.seat.membership, role="spectator")
    assert player.seat.role == "spectator"


def test_a_player_who_leaves_leaves_their_character(group, player, aldric):
    player.post("leave")
    assert player.get("log").status_code == 404
    assert group.loaded(aldric).character.name == aldric.name


def test_a_removed_player_leaves_their_character_and_cannot_walk_back_in(group, gm, player, aldric, link):
    gm.post("remove_member", player.seat.membership, revoke_links="on")
    assert player.client.post(link).status_code == 404
    assert player.get("people", after=0).status_code == 404
    assert group.loaded(aldric).character.name == aldric.name


def test_the_owner_leaves_only_after_handing_over(gm, player):
    assert gm.post("leave").status_code == 422
    gm.post("hand_over", player.seat.membership)
    assert (gm.seat.role, player.seat.role) == ("gm", "owner")
    gm.post("leave")
    assert gm.get("log").status_code == 404
