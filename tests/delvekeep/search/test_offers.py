from dataclasses import replace

import pytest
from django.test import RequestFactory

from characters.advancement.experience import change_xp
from characters.harm.actions import hurt
from combat.fights.actions import start_fight
from delvekeep.search.offers import offers
from rules import tnt
from tests.magic.finds import give
from world.wiki.actions import write_page


def offered(person, typed, seat=None):
    groups = offers(RequestFactory().get("/"), seat or person.seat, typed)
    return [each for group in sorted(groups, key=lambda group: group.closeness) for each in group.offers]


def labels(person, typed, seat=None):
    return [each.label for each in offered(person, typed, seat)]


def test_a_gm_finds_things_by_the_words_that_people_use(gm):
    wanted = {
        "invite a player": "Invite players",
        "DAMAGE": "Harm or heal",
        "xp": "Award XP",
        "new page": "New page",
        "dark": "Switch between light and dark",
        "map": "Maps",
        "import": "Import notes",
        "people": "Players",
        "go to the table": "Table",
        "view as fri": "View as friend",
        "sign out": "Sign out",
        "manual": "Help",
        "roll 3d+2": "Roll 3d+2",
    }
    assert {typed: labels(gm, typed)[0] for typed in wanted} == wanted


def test_each_game_has_its_own_actions_and_dice(pool_group):
    assert labels(pool_group.gm, "xp") == ["Grant points"]
    assert labels(pool_group.gm, "5d6>=4") == ["Roll 5d6>=4"]
    assert labels(pool_group.gm, "3d+STR") == labels(pool_group.gm, "shop") == []


@pytest.mark.slow
@pytest.mark.parametrize("cast", ["group", "pool_group"])
def test_whatever_is_offered_opens_for_that_seat(request, guarded, cast):
    group = request.getfixturevalue(cast)
    for person in (group.player, group.friend):
        person.post("random_character" if cast == "group" else "pool_random_character", level=1)
    for person in (group.gm, group.player, group.spectator):
        every = {each for typed in ["", *"bcdefghilmnoprstuvw"] for each in offered(person, typed)}
        opened = {each.url for each in every if each.how in ("page", "panel")}
        assert len(opened) > 10
        assert [url for url in opened if person.client.get(url, follow=True).status_code != 200] == []


def test_nothing_that_changes_the_game_is_offered_to_those_who_cannot(group, aldric):
    assert "Make a save" in labels(group.player, "") and "Make a save" not in labels(group.friend, "")
    assert labels(group.player, "damage") == labels(group.player, "view as") == []
    borrowed = replace(group.player.seat, viewer=group.gm.user)
    assert labels(group.gm, "", borrowed)[0] == "Back to the GM's view"
    group.gm.post("archive_campaign", on="on")
    for seat in (group.spectator.seat, borrowed, group.gm.seat):
        assert [labels(group.gm, typed, seat) for typed in ("2d6", "undo", "new page")] == [[], [], []]


def test_undo_needs_its_whole_word_names_its_step_and_tells_no_secret(group):
    group.gm.do(hurt, group.creature("Lurker", shown="hidden"), 1)
    (undo,) = offered(group.gm, "undo")
    assert "Lurker" in undo.note and undo.url == group.gm.url("undo", group.gm.last_event().number)
    assert labels(group.gm, "und") == labels(group.player, "undo") == []


def test_a_page_of_that_very_name_comes_before_an_action_and_words_are_no_dice(gm):
    gm.do(write_page, title="Fire")
    listed = gm.get("search", q="fire", brief=1).context["listed"]
    assert [group.key for group in listed[:2]] == ["pages", "do"]
    assert labels(gm, "save the miller") == labels(gm, "2d6 goblins") == []


def test_a_gm_starts_a_fight_and_runs_its_round(gm, player, aldric):
    (start,) = offered(gm, "6 orcs 20")
    assert 'value="6 orcs 20"' in gm.client.get(start.url).text
    assert labels(gm, "room 2") == labels(player, "6 orcs 20") == labels(gm, "apply") == []
    gm.do(start_fight, [aldric], "Orc 20")
    assert player.client.get(offered(player, "declare")[0].url).status_code == 200
    assert "Roll the round" not in labels(player, "roll the round")
    gm.client.post(offered(gm, "roll the round")[0].url)
    gm.client.post(offered(gm, "apply")[0].url)
    assert offered(gm, "roll the round")[0].note == "Round 2"


def test_a_line_of_foes_starts_a_conflict(pool_group):
    (start,) = offered(pool_group.gm, "2 Bandit, Body 3")
    assert "\n2 Bandit, Body 3</textarea>" in pool_group.gm.client.get(start.url).text


def test_a_player_is_offered_what_their_character_can_do_now(group, aldric):
    def firsts():
        return [labels(group.player, typed)[0] for typed in ("level up", "potion", "cast")]

    assert firsts() == ["My sheet", "My sheet", "Cast a spell"]
    group.gm.do(change_xp, aldric, 5000, "A dragon")
    give(group.gm, aldric, tnt.Item("Restorative Potion", attribute="CON", power=1))
    assert firsts() == ["Level up", "Drink a potion", "Cast a spell"]
    assert labels(group.friend, "cast") == ["My sheet"]
