"""No undo or redo puts a character in the hands of someone who no longer plays."""

import pytest

from campaign.access import events
from campaign.engine.refusal import Refusal
from campaign.engine.undo import undo
from characters.roster import actions as roster
from tests.characters.roster.test_loans import GOINGS, controller

GONE = "Borin to someone who no longer plays"


@pytest.mark.parametrize("going", GOINGS)
def test_a_loan_that_was_ended_stays_ended(group, player, friend, borin, going):
    player.do(roster.lend, borin, friend.user.pk)
    player.do(roster.end_loan, borin)
    ending = player.last_event()
    GOINGS[going](group)
    assert GONE in player.post("undo", ending.number).text
    assert controller(borin) == player.user.pk


def test_a_loan_is_redone_only_once_the_borrower_plays_again(group, gm, player, friend, borin):
    player.do(roster.lend, borin, friend.user.pk)
    player.undo()
    undoing = player.last_event()
    GOINGS["watches"](group)
    assert GONE in player.post("undo", undoing.number).text
    gm.post("change_role", friend.seat.membership, role="player")
    player.undo(undoing)
    assert controller(borin) == friend.user.pk


def test_a_gift_is_not_taken_back_for_a_member_who_has_gone(gm, player, friend, borin):
    player.do(roster.give_character, borin, friend.user.pk)
    gift = gm.last_event()
    player.post("leave")
    with pytest.raises(Refusal, match=GONE):
        gm.undo(gift)
    assert controller(borin) == friend.user.pk


def test_a_rewind_is_judged_by_where_it_ends(group, gm, player, friend, borin):
    first = gm.last_event().number + 1
    player.do(roster.lend, borin, friend.user.pk)
    player.do(roster.end_loan, borin)
    player.do(roster.lend, borin, friend.user.pk)
    GOINGS["removed"](group)

    def rewind(number):
        gm.do(lambda act: undo(act, events(act.seat).get(number=number), range(number + 1, first + 3)))

    with pytest.raises(Refusal, match=GONE):
        rewind(first + 1)
    rewind(first)
    assert controller(borin) == player.user.pk
