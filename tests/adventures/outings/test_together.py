from datetime import timedelta

import pytest
from django.utils import timezone

from adventures.narrator import choices, company
from adventures.narrator.endings import kill
from adventures.narrator.solos import NARRATOR, QUIET_MINUTES, heroes, leads
from adventures.narrator.starting import begin
from adventures.narrator.story import Tale
from adventures.outings import ending, setting_out
from campaign import actions as campaigns
from campaign.engine.refusal import Refusal
from campaign.models import Campaign, Event, Membership
from characters.pool.creation import create_random
from delvekeep.deletion.purge_campaign import purge
from tests.adventures.narrator import playing
from tests.adventures.outings.going import deliver, entry, finish, go, joined, now, offered, outing_of


@pytest.fixture
def sefa(group, friend):
    return group.hero("sefa", player=friend, gold=2_50)


@pytest.fixture
def gathered(group, player, friend, aldric, sefa):
    def gather(first=""):
        away = go(player, offered(group, first=first), aldric, gather=True)
        return away, joined(away, friend, sefa)

    return gather


def falls_quiet(person, minutes=QUIET_MINUTES + 1):
    then = timezone.now() - timedelta(minutes=minutes)
    Membership.objects.filter(campaign=person.campaign, user=person.user).update(seen_at=then, joined_at=then)
    Event.objects.filter(campaign=person.campaign).update(at=then)


def test_giving_up_takes_the_vote_and_says_what_it_costs(gathered, aldric):
    away, other = gathered("{loot 30 GP}")
    away.do(begin)
    assert "Nobody in the party keeps any XP" in other.get("solo_give_up").text
    away.do(choices.give_up)
    with pytest.raises(Refusal):
        playing.roll(away)
    with pytest.raises(Refusal):
        away.do(company.decide_by, False)
    assert not playing.solo(away).ending
    other.do(choices.give_up)
    deliver(away)
    page = away.get("solo_story").text
    assert "have come home, and no gains" in page
    assert "115 GP" not in page and "any levels" not in page
    assert now(aldric).purse.gold == 100_00


def test_a_friend_who_is_away_does_not_bar_giving_up(gathered):
    away, other = gathered()
    away.do(begin)
    falls_quiet(other)
    away.do(choices.give_up)
    assert playing.solo(away).ending == "given up"


def test_the_lead_can_be_taken_only_from_one_who_is_long_away(gathered):
    away, other = gathered()
    away.do(begin)
    falls_quiet(away, QUIET_MINUTES - 1)
    assert other.post("solo_take_lead").status_code == 422
    falls_quiet(away)
    assert "Take the lead" in other.client.get(f"/campaigns/{away.campaign.pk}/solo/?after=999").text
    other.post("solo_take_lead")
    assert leads(other.seat, playing.solo(other))
    assert "takes the lead" in entry(other)


def test_a_toll_is_shared_and_the_deciding_vote_is_logged_with_no_undo(gathered):
    away, other = gathered('{pay 10 GP then say "Pass." else say "No."}')
    away.do(begin)
    playing.choose(away, "Pay")
    assert away.post("undo", away.last_event().number).status_code == 403
    playing.choose(other, "Refuse")
    assert entry(other).startswith(f"{other.user.username} votes: Refuse to pay The vote is tied")
    assert [each.purse.gold for each in heroes(away.seat)] == [92_00, 50]
    assert ("Choices made", 1) in Tale(away.seat, playing.solo(away)).figures


def test_a_friend_withdraws_alone_and_may_come_again(gathered, friend, sefa):
    away, _ = gathered()
    setting_out.call_off(friend.user, friend.campaign.pk, outing_of(away).pk)
    assert [str(each) for each in outing_of(away).travellers.all()] == ["Aldric"]
    assert (len(heroes(away.seat)), len(away.seat.members)) == (1, 1)
    other = joined(away, friend, sefa)
    assert [each.name for each in heroes(away.seat)] == ["Aldric", sefa.name]
    assert "stays behind" not in other.get("solo").text


def test_friends_are_told_that_it_is_called_off(gathered, player):
    away, other = gathered()
    setting_out.call_off(player.user, player.campaign.pk, outing_of(away).pk)
    assert "has been called off" in other.get("solo").text
    with pytest.raises(Refusal):
        away.do(begin)
    assert other.post("solo_leave").status_code == 200


def test_an_open_page_hears_of_being_called_home(
    group, gm, player, aldric, django_capture_on_commit_callbacks
):
    away = go(player, offered(group), aldric)
    seen = away.last_event().number
    with django_capture_on_commit_callbacks(execute=True):
        gm.do(ending.call_home, outing_of(away))
    assert (
        "called the party home" in away.client.get(f"/campaigns/{away.campaign.pk}/solo/?after={seen}").text
    )


def test_the_player_of_the_dead_is_told_that_they_watch(gathered):
    away, other = gathered()
    away.do(begin)

    def die(act, who):
        with act.as_agent(NARRATOR):
            kill(act, [who], "a rock")

    other.do(die, heroes(away.seat)[1])
    page = other.get("solo").text
    assert "you are watching now" in page
    assert "Drop pack" not in page and "/cast/" not in page


def test_a_waiting_result_is_with_the_requests_and_on_the_sheet(group, gm, player, aldric):
    away = go(player, offered(group, needs_approval=True), aldric)
    assert "is away on an outing" in player.get("sheet", aldric).text
    finish(away)
    assert "is back from an outing" in player.get("sheet", aldric).text
    home = gm.get("campaign").text
    assert "Waiting for your approval" in home and "1 request</b> waiting" in home


def test_an_outing_can_be_deleted_once_its_campaign_is_purged(group, gm, player, aldric):
    away = go(player, offered(group), aldric)
    gm.do(campaigns.delete)
    assert away.post("solo_leave").status_code == 422
    purge(gm.campaign.pk, Campaign.objects.all())
    away.post("solo_leave")
    assert not Campaign.objects.filter(deleted_at=None).exists()


def test_a_conflict_is_named_with_the_number_of_its_foes(pool_group):
    hero = pool_group.player.do(create_random)
    away = go(pool_group.player, offered(pool_group, first="{fight 2 Wolf, Body 3}"), hero)
    assert "The party against 2 × Wolf." in entry(away)
