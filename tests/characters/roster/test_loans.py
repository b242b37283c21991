"""A loan lasts only while the borrower can play."""

import pytest

from characters.harm.actions import hurt
from characters.models import Character
from characters.roster import actions as roster
from delvekeep.deletion.delete_account import delete_account

GOINGS = {
    "removed": lambda group: group.gm.post("remove_member", group.friend.seat.membership),
    "leaves": lambda group: group.friend.post("leave"),
    "watches": lambda group: group.gm.post("change_role", group.friend.seat.membership, role="spectator"),
    "deletes the account": lambda group: delete_account(group.friend.user),
}


@pytest.fixture
def lent(player, friend, borin):
    player.do(roster.lend, borin, friend.user.pk)
    return borin


def controller(character):
    return Character.objects.get(pk=character.pk).controller_id


@pytest.mark.parametrize("going", GOINGS)
def test_the_character_goes_back_to_its_player(group, gm, player, lent, going):
    gm.do(hurt, lent, 1)
    wound = gm.last_event()
    GOINGS[going](group)
    assert "Borin is no longer on loan." in player.reads()
    gm.undo(wound)
    assert controller(lent) == player.user.pk


def test_other_changes_of_seat_leave_the_loan(group, gm, player, friend, lent):
    gm.post("change_role", friend.seat.membership, role="gm")
    player.post("leave")
    assert controller(lent) == friend.user.pk


def test_a_spectator_is_not_shown_as_anyones_player(gm, player, borin):
    gm.post("change_role", player.seat.membership, role="spectator")
    assert "no player" in gm.get("table").text
