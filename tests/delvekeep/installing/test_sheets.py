import re

import pytest
from django.urls import reverse

from campaign.models import Membership
from characters.harm import actions as harm
from characters.pool import creation as pool_creation
from tests.invariants.vocabulary import foreign_words


def kept(person, **query):
    return person.client.get(reverse("own_sheets"), {"campaign": person.campaign.pk, **query}).json()


def test_each_person_is_given_their_own_sheets_and_no_other(group, aldric, sefa):
    group.creature(shown="full")
    assert [sheet["url"] for sheet in kept(group.player)["sheets"]] == [aldric.get_absolute_url()]
    assert kept(group.friend)["own"] == [sefa.pk]
    for person in (group.gm, group.spectator, group.outsider):
        assert kept(person).keys() == {"account", "own"} and kept(person)["own"] == []


@pytest.mark.parametrize("game", ["group", "pool_group"])
def test_a_kept_sheet_has_nothing_to_press_or_fetch(request, game):
    group = request.getfixturevalue(game)
    hero = group.hero("aldric") if game == "group" else group.player.do(pool_creation.create_random)
    (sheet,) = kept(group.player)["sheets"]
    assert sheet["name"] == hero.name and "Gear" in sheet["html"]
    assert not re.search(r"<(a|button|form|input|img|script|link)\b", sheet["html"])
    assert not foreign_words(sheet["html"], group.campaign.ruleset)


def test_sheets_are_drawn_again_after_a_deed_but_not_after_talk(gm, player, aldric):
    before = kept(player)
    assert gm.post("chat", text="Hello").status_code == 200
    after_talk = kept(player, since=before["at"])
    assert "sheets" not in after_talk and after_talk["at"] > before["at"]
    gm.do(harm.hurt, aldric, 9)
    assert kept(player, since=before["at"])["sheets"] != before["sheets"]
    assert "sheets" in kept(player, since=10**30)


def test_a_gm_who_views_as_a_player_is_given_no_sheet(group, aldric):
    group.hero("borin", group.gm)
    assert len(kept(group.gm)["sheets"]) == 1
    group.gm.post("view_as", group.player.seat.membership)
    assert "sheets" not in kept(group.gm) and aldric.pk not in kept(group.gm)["own"]


def test_someone_who_has_lost_their_seat_may_keep_nothing(player, aldric):
    Membership.objects.filter(user=player.user).delete()
    assert kept(player)["own"] == [] and "sheets" not in kept(player)


def test_bad_numbers_are_refused(player):
    assert player.client.get(reverse("own_sheets"), {"campaign": "x"}).status_code == 400
    assert "sheets" not in kept(player, campaign=10**30)
