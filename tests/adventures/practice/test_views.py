from html import unescape

import pytest
from django.urls import reverse

from adventures.narrator.discarding import MOST_KEPT
from adventures.narrator.shelf import runs_of
from campaign.book_actions import publish
from campaign.models import Campaign, Homebrew
from characters.models import Item
from tests.adventures.delving import accepted, refusal
from tests.adventures.games.fighting import order, shown
from tests.adventures.narrator.playing import fight_it_out, hero, solo
from tests.cast import Person, game_tables


def send(person, **given):
    return person.client.post(reverse("start_practice"), given, headers={"HX-Request": "true"})


def practise(person, **given):
    url = accepted(send(person, **given))["HX-Redirect"]
    return Person(person.user, Campaign.objects.get(pk=url.split("/")[2]))


def preview(person, **given):
    return unescape(
        accepted(person.client.get(reverse("practice"), {"preview": 1, **given})).content.decode()
    )


def rows_of(campaign):
    return {
        name: [row for row in rows if row["campaign_id"] == campaign.pk]
        for name, rows in game_tables().items()
    }


@pytest.mark.slow
def test_a_copy_dies_and_fights_again_while_nothing_changes_at_home(player, aldric):
    assert f"?character={aldric.pk}" in player.get("sheet", aldric).content.decode()
    assert (
        "Aldric"
        in accepted(player.client.get(reverse("practice"), {"character": aldric.pk})).content.decode()
    )
    before = rows_of(player.campaign)
    me = practise(player, character=aldric.pk, who=aldric.pk, line="ogre 900")
    assert shown(me).foes[0].numbers.view.health.value == 900
    assert "over" in refusal(me.post("solo_fight_again"))
    fight_it_out(me)
    assert player.url("sheet", aldric) in me.get("solo").content.decode()
    assert "That was only practice: nobody has really died." in me.reads()
    accepted(me.post("solo_fight_again"))
    assert (solo(me).stage, hero(me).lost) == ("fight", aldric.lost)
    assert rows_of(player.campaign) == before


@pytest.mark.parametrize(("game", "line"), [("tnt", "2 rats 2"), ("pool", "rat, Body 1; bat, Body 1")])
def test_a_new_character_can_practise_in_either_game(player, game, line):
    assert "to win for a new character" in preview(player, game=game, line=line)
    me = practise(player, game=game, line=line)
    assert len(shown(me).foes) == 2
    accepted(order(me, "flee"))
    assert "Fight again" in me.get("solo").content.decode()


@pytest.mark.slow
def test_a_line_can_neither_name_nor_learn_of_the_gms_bestiary(gm, player, aldric):
    asked = [
        {"character": aldric.pk, "who": aldric.pk, "line": line} for line in ("Grelk", "Grel", "Cave Troll")
    ]
    before = [preview(player, **each) for each in asked]

    def invent(act):
        entries = ({"name": name, "description": "", "mr": 4321} for name in ("Grelk", "Cave Troll"))
        publish(
            act, *(Homebrew(table="monsters", name=it["name"], schema="Monster", entry=it) for it in entries)
        )
        act.say("homebrew", "Two monsters are added.")

    gm.do(invent)
    assert gm.seat.book.monsters["Cave Troll"].mr == 4321
    assert [preview(player, **each) for each in asked] == before
    assert refusal(send(player, **asked[0]))
    assert shown(practise(player, **asked[2])).foes[0].numbers.view.full_health != 4321


def test_a_copy_carries_no_secret_of_what_a_potion_really_is(group, player):
    borin = group.hero("borin", items=())

    def plant(act):
        Item(purse=borin.purse, name="Dull potion", loot=True, truth=[{"name": "Cursed Potion"}]).save()
        act.say("loot", "Borin finds a bottle.")

    group.gm.do(plant)
    me = practise(player, character=borin.pk, who=borin.pk, line="rat 1")
    assert [bool(Item.objects.get(purse=each.purse_id).truth) for each in (borin, hero(me))] == [True, False]


def test_only_what_a_person_may_read_can_be_copied(group, aldric):
    assert send(group.outsider, character=aldric.pk, who=aldric.pk, line="rat 1").status_code == 404
    assert send(group.player, character=group.creature().pk, line="rat 1").status_code == 404


@pytest.mark.parametrize("line", ["rat 1} {xp 900", "rat 1 then xp 900", "[[Ambush]]", "9000 rats 1", ";"])
def test_a_line_that_is_more_than_foes_is_refused_and_makes_no_run(player, line):
    assert "line" in send(player, game="tnt", line=line).json()["errors"]
    assert not runs_of(player.user).exists()


@pytest.mark.slow
def test_only_the_latest_few_are_kept(player):
    made = [practise(player, game="pool", line="rat, Body 1").campaign.pk for _ in range(MOST_KEPT + 1)]
    assert sorted(each.campaign_id for each in runs_of(player.user)) == made[1:]
