"""What the games share works in both, and nothing of one shows in a campaign of the other."""

import pytest

from campaign.models import Campaign
from characters.models import Item
from characters.pool.enrolment import enrol
from rules import pool
from tests.invariants.vocabulary import foreign_words

ROPE = pool.Gear("Rope", pool.Grade.AVERAGE, ("Climbing",))


def arrive(person, name, **values):
    return person.do(
        enrol, pool.Hero(name=name, attributes={"Body": 3, "Intellect": 2, "Social": 2}, **values)
    )


@pytest.fixture
def wren(pool_group):
    return arrive(pool_group.player, "Wren", copper=1500, gear=(ROPE,))


@pytest.fixture
def tam(pool_group):
    return arrive(pool_group.friend, "Tam")


def coins_of(character):
    character.purse.refresh_from_db()
    return character.purse.gold


def test_a_campaign_is_made_for_the_game_that_was_chosen(gm):
    for game in ("pool", "tnt"):
        gm.client.post("/campaigns/new/", {"name": "Twins", "game": game})
    assert [each.game.key for each in Campaign.objects.filter(name="Twins").order_by("pk")] == ["pool", "tnt"]


def test_an_unknown_game_is_refused_beside_its_field(gm):
    response = gm.client.post("/campaigns/new/", {"name": "Chess", "game": "chess"})
    assert list(response.context["form"].errors) == ["game"]


def test_the_word_lists_see_text_and_labels_but_not_markup():
    assert foreign_words('<a class="XP" title="ESS">12 GP</a>', "pool") == ["ESS", "GP"]
    assert foreign_words("<p>Intellect 2, 4 silver.</p>", "tnt") == ["4 silver", "Intellect"]


def test_loot_is_split_down_to_the_copper(pool_group, wren, tam):
    gm = pool_group.gm
    assert gm.post("drop_loot", 1, gold="3g 4s 5c").status_code == 200
    assert gm.post("split_gold", 1, amount="345 copper", who=[wren.pk, tam.pk]).status_code == 200
    assert (coins_of(wren), coins_of(tam)) == (1672, 172)
    assert "1 copper stays in the party purse" in gm.reads()[-1]


def test_the_split_is_offered_in_words_that_it_reads_back(pool_group, wren):
    gm = pool_group.gm
    gm.post("drop_loot", 1, gold="1234g 5c")
    offered = gm.get("split_gold", 1).context["panel"].form["amount"].value()
    gm.post("split_gold", 1, amount=offered, who=[wren.pk])
    assert coins_of(wren) == 1500 + 123405


def test_a_gift_of_coins_is_counted_and_refused_in_coins(pool_group, wren, tam):
    player = pool_group.player
    refused = player.post("give_gold", wren, to=tam.pk, amount="15g 2s")
    assert "2 silver too little" in refused.json()["errors"]["amount"][0]
    player.post("give_gold", wren, to=tam.pk, amount="7s")
    assert (coins_of(wren), coins_of(tam)) == (1430, 70)


def test_gear_keeps_its_grade_and_skills_through_the_stash(pool_group, wren, tam):
    pool_group.player.post("deposit_item", 1, item=wren.purse.items.get().pk, quantity=1)
    pool_group.friend.post("claim_item", 1, Item.objects.get(), tam)
    assert list(tam.purse.items.values_list("name", "grade", "skills")) == [("Rope", 2, ["Climbing"])]


def test_the_gm_drops_graded_gear_as_loot(pool_group, wren):
    skill = next(iter(pool_group.gm.seat.book.skills)).name
    pool_group.gm.post("drop_loot", 1, name="Elven cloak", grade=3, skills=[skill])
    assert f"Superior: {skill}" in pool_group.player.get("party").content.decode()


def test_the_unconscious_cannot_reach_the_party_purse(pool_group):
    sleeper = arrive(pool_group.player, "Odo", copper=100, health=pool.Health.UNCONSCIOUS)
    refused = pool_group.player.post("deposit_gold", 1, who=sleeper.pk, amount="1s")
    assert "Odo is unconscious" in str(refused.json()["errors"])


def test_time_passes_and_is_undone(pool_group, wren):
    gm = pool_group.gm
    before = gm.seat.now
    gm.post("pass_time", span="3 h")
    assert gm.seat.now == before + 3 * 3600
    gm.undo()
    assert gm.seat.now == before
