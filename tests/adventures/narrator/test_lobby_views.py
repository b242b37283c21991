import re
from dataclasses import replace

import pytest

from adventures.models import Outing
from adventures.narrator import choices, party
from adventures.narrator.solos import MOST_IN_PARTY, heroes
from adventures.narrator.starting import create_solo
from campaign.models import Invitation
from characters.models import Character, Effect
from rules.adventures.markdown_file import read_markdown
from rules.pool import Health
from rules.pool.stocking import USUAL_HEROES
from tests.adventures.narrator.playing import ALDRIC, choose, hero, place, roll, solo, started
from tests.cast import Person

CAVE = """# Cave
The GM's secret.
## Mouth
> A mouth.
- [[Ledge|Climb]]
- [[Den|Go in]]
- [[Pit|Jump]]
- [[end:home|Go home]]
## Ledge
> A ledge.
{save DEX 1 else say "Ouch."}
- [[Mouth|Back]]
## Den
> A den.
{fight rat 4}
- [[Mouth|Back]]
## Pit
> A pit.
{save DEX 30 else harm 40}
- [[Mouth|Back]]
"""


def gathering(user, game="tnt"):
    return Person(user, create_solo(user, game, read_markdown(CAVE)))


def joins(leader, user):
    assert leader.post("solo_link", on="on").status_code == 200
    friend = Person(user, leader.campaign)
    link = Invitation.objects.get(campaign=leader.campaign, revoked=False).get_absolute_url()
    assert "Join the party" in friend.client.get(link).text
    friend.client.post(link)
    return friend


def names(person):
    return [each.name for each in heroes(person.seat)]


@pytest.fixture
def pair(group):
    leader = started(group.player.user, CAVE, friends=[(group.friend.user, "borin")], may_turn_back=True)
    return leader, Person(group.friend.user, leader.campaign)


@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_a_party_is_gathered_up_to_its_size_and_sets_off_without_those_removed(player, game):
    leader = gathering(player.user, game)
    assert "fit to go" in leader.post("solo_begin").text
    for _ in range(MOST_IN_PARTY):
        leader.post("solo_roll_one")
    assert "up to 8" in leader.post({"tnt": "random_character", "pool": "pool_random_character"}[game]).text
    first = hero(leader)
    leader.post("solo_set_going", first)
    page = leader.get("solo").text
    assert "Take along" in page and "secret" not in page
    leader.post("solo_may_turn_back", on="on")
    leader.post("solo_begin")
    assert (len(names(leader)), solo(leader).may_turn_back, place(leader)) == (7, True, "Mouth")
    assert leader.post("solo_set_going", first, on="on").status_code == 422
    assert leader.post("solo_may_turn_back").status_code == 422
    assert leader.post("solo_roll_one").status_code == 422


def test_a_friend_is_only_a_player_and_does_not_lead_by_being_first_with_a_character(group):
    leader = gathering(group.player.user)
    friend = joins(leader, group.friend.user)
    friend.post("solo_roll_one")
    assert friend.seat.role == "player" and "/join/" not in friend.get("solo").text
    own = leader.seat.membership
    tries = [
        ("solo_begin",),
        ("solo_by_vote",),
        ("solo_link",),
        ("solo_remove", own),
        ("solo_hand_over", own),
    ]
    assert {friend.post(*each).status_code for each in tries} == {422}
    leader.post("solo_hand_over", friend.seat.membership)
    assert friend.post("solo_begin").status_code == 200


def test_a_copy_comes_from_ones_own_campaign_and_leaves_the_original_alone(group, aldric):
    others = group.hero("borin", group.friend)
    leader = gathering(group.player.user)
    assert "Nothing goes back" in leader.get("solo_bring").text
    assert leader.post("solo_bring", character=others.pk).status_code == 422
    leader.post("solo_bring", character=aldric.pk)
    assert hero(leader).pk != aldric.pk and (hero(leader).name, hero(leader).lost) == (
        aldric.name,
        aldric.lost,
    )


@pytest.mark.parametrize(
    "who", [replace(ALDRIC, lost={"CON": 5}), replace(USUAL_HEROES[0], health=Health.INJURED)]
)
def test_a_survivor_starts_the_next_run_rested_and_is_not_offered_once_dead(player, who):
    first = started(player.user, CAVE, who)
    game, survivor = first.seat.game.key, hero(first)

    def afflict(act):
        Effect(character_id=survivor.pk, name="Dazed", started=0, ends=10**6).save()
        act.say("harm", "Dazed.")

    if game == "tnt":
        first.do(afflict)
    choose(first, "Go home")
    second = Person(
        player.user, create_solo(player.user, game, read_markdown("## Drop\n> Down.\n{end dead}"))
    )
    second.post("solo_bring", character=survivor.pk)
    copy = hero(second)
    assert (copy.lost, copy.effects.count(), copy.health in ("", Health.HEALTHY)) == ({}, 0, True)
    second.post("solo_begin")
    assert party.survivors(gathering(player.user, game).seat) == []


def test_a_latecomer_adds_one_character_between_fights_and_nobody_turns_back_past_it(group):
    leader = started(group.player.user, CAVE, may_turn_back=True)
    choose(leader, "Go in")
    friend = joins(leader, group.friend.user)
    assert "Not now" in friend.post("solo_roll_one").text
    while solo(leader).stage == "fight":
        roll(leader)
    assert "You can add one character" in friend.get("solo").text
    assert friend.post("random_character", name="Late").status_code == 200
    assert names(leader) == ["Aldric", "Late"] and not choices.can_turn_back(solo(leader))
    assert friend.post("random_character").status_code == 403
    assert friend.post("solo_roll_one").status_code == 422


def test_leaving_and_coming_back_does_not_replace_the_dead(group):
    tough = replace(ALDRIC, attributes={**ALDRIC.attributes, "CON": 90})
    leader = started(group.player.user, CAVE, tough, friends=[(group.friend.user, "sefa")])
    choose(leader, "Jump")
    roll(leader)
    assert Character.objects.filter(campaign=leader.campaign, dead=True).count() == 1
    Person(group.friend.user, leader.campaign).post("solo_leave")
    assert joins(leader, group.friend.user).post("solo_roll_one").status_code == 422


def test_the_character_of_a_leader_who_leaves_is_played_by_the_next_and_can_be_taken_back(pair, group):
    leader, friend = pair
    choose(leader, "Climb")
    leader.post("solo_leave")
    assert leader.get("solo").status_code == 404
    assert {each.controller_id for each in heroes(friend.seat)} == {friend.user.pk}
    friend.post("solo_turn_back", turn=solo(friend).turn)
    assert (place(friend), solo(friend).leader_id) == ("Mouth", friend.user.pk)
    assert {each.controller_id for each in heroes(friend.seat)} == {friend.user.pk}
    joins(friend, leader.user).post("solo_take_back")
    assert hero(friend).controller_id == leader.user.pk


def test_removing_someone_closes_the_link_and_their_vote_is_not_awaited(pair):
    leader, friend = pair
    leader.post("solo_link", on="on")
    leader.post("solo_by_vote", on="on")
    choose(leader, "Go in")
    assert place(leader) == "Mouth"
    leader.post("solo_remove", friend.seat.membership)
    assert not Invitation.objects.filter(campaign=leader.campaign, revoked=False).exists()
    choose(leader, "Go in")
    assert place(leader) == "Den"


def test_the_last_to_leave_deletes_the_run_but_never_an_outing(group, player):
    alone, outing = started(player.user, CAVE), started(player.user, CAVE, purpose="outing")
    assert alone.post("solo_leave").status_code == 200 and alone.get("solo").status_code == 404
    Outing.objects.create(
        campaign=group.campaign, run_id=outing.campaign.pk, adventure_id=0, needs_approval=False
    )
    assert outing.post("solo_leave").status_code == 422
    assert outing.post("solo_link", on="on").status_code == 422


def test_going_deeper_takes_everyone_to_one_new_dungeon_however_many_press_it(pair):
    leader, friend = pair
    assert leader.post("solo_go_deeper").status_code == 422
    choose(leader, "Go home")
    assert "Take them into Endless" in friend.get("solo").text
    address = friend.post("solo_go_deeper")["HX-Redirect"]
    assert "Follow them into Endless" in leader.get("solo_story").text
    assert leader.post("solo_go_deeper")["HX-Redirect"] == address
    players = Character.objects.filter(campaign=address.split("/")[2]).values_list("name", "player")
    assert list(players) == [("Aldric", leader.user.pk), ("Borin", friend.user.pk)]
    assert "leave the dungeon" in leader.client.get(address).text


def test_play_again_opens_a_lobby_from_which_endless_can_be_taken_instead(player):
    first = started(player.user, CAVE)
    choose(first, "Go home")
    address = first.post("solo_play_again", gather="on")["HX-Redirect"]
    assert "Who goes?" in first.client.get(address).text
    first.client.post(f"{address}roll-one/")
    first.client.post(f"{address}begin/", {"endless": "on"})
    assert "leave the dungeon" in first.client.get(address).text


def test_nobody_undoes_a_characters_arrival_once_the_run_has_begun(player):
    leader = gathering(player.user)
    leader.post("solo_roll_one")
    leader.post("solo_roll_one")
    arrival = leader.last_event()
    leader.post("solo_begin")
    assert leader.post("undo", arrival.number).status_code in (403, 422)
    assert len(names(leader)) == 2


@pytest.mark.parametrize(
    ("foe", "own", "other"), [("rat 4", ALDRIC, "borin"), ("1 Rat, Body 1", *USUAL_HEROES[:2])]
)
def test_whoever_is_left_can_fight_on_for_a_friend_who_leaves_in_a_fight(group, foe, own, other):
    leader = started(group.player.user, CAVE.replace("rat 4", foe), own, friends=[(group.friend.user, other)])
    choose(leader, "Go in")
    Person(group.friend.user, leader.campaign).post("solo_leave")
    while found := re.search(r'"fight": (\d+), "round": (\d+)', leader.get("solo").text):
        assert leader.post("solo_fight", order="on", fight=found[1], round=found[2]).status_code == 200
    assert (solo(leader).stage, len(names(leader))) == ("way", 2) and "Rat" in " ".join(leader.reads())


def test_play_again_rolls_a_character_and_begins_for_someone_who_played_alone(player):
    first = started(player.user, CAVE)
    choose(first, "Go home")
    assert "A mouth." in first.client.get(first.post("solo_play_again")["HX-Redirect"]).text


@pytest.mark.parametrize(("game", "one"), [("tnt", ALDRIC), ("pool", USUAL_HEROES[0])])
def test_a_survivor_leaves_behind_the_loot_that_opened_a_way(player, game, one):
    orchard = "# Orchard\n## Tree\n{loot an apple, a leaf}\n- [[end:fed|Eat]] {if has apple}"
    first = started(player.user, orchard, one)
    choose(first, "Eat")
    leader = gathering(player.user, game)
    leader.post("solo_bring", character=hero(first).pk)
    had, has = ({item.name for item in hero(each).purse.items.all()} for each in (first, leader))
    assert (had - has, "Leaf" in has) == ({"Apple"}, True)
    assert "belongs to the last story: Apple." in leader.client.get(leader.url("solo")).text


def test_a_lobby_waits_on_the_home_page_only_once_somebody_is_in_it(player):
    leader = gathering(player.user)
    assert "not begun" not in leader.client.get("/").text
    leader.post("solo_roll_one")
    assert "gathering since" in leader.client.get("/").text
