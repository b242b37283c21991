"""A step of making a character that is taken again leaves nothing of the first choice."""

import pytest

from characters.models import Draft
from tests.characters.approval.test_approval import pool_rolled, rolled
from tests.characters.creation.test_creation import PLACED, take
from tests.characters.creation.test_creation_extras import armed_human, finish

NORTHMAN = {**PLACED, "STR": 9, "INT": 18}


@pytest.fixture
def draft(player):
    begun = armed_human(player)
    take(player, begun, "assign", **NORTHMAN)
    take(player, begun, "homeland", homeland="Northman")
    return begun


@pytest.mark.parametrize(
    ("steps", "scores"),
    [
        ([("homeland", {"homeland": ""})], NORTHMAN),
        ([("homeland", {"homeland": "Corsair"})], {**NORTHMAN, "DEX": 18, "INT": 15}),
        ([("assign", PLACED), ("homeland", {"homeland": ""})], NORTHMAN),
        (
            [("race", {"race": "Dwarf", "faces": "2 5"}), ("race-roll", {"raised": "CON", "lowered": "CHA"})],
            {**NORTHMAN, "CON": 18, "CHA": 3},
        ),
    ],
    ids=["Khazan", "another homeland", "by way of Assign", "another race"],
)
def test_a_northmans_swap_is_taken_back(player, draft, steps, scores):
    for key, data in steps:
        take(player, draft, key, **data)
    assert finish(player, draft).attributes == scores


@pytest.mark.parametrize(
    ("typed", "shown", "price"), [("4 iron pitons", 4, 13_32), ("iron pitons", 6, 20_00)]
)
def test_pitons_in_an_outfit_cost_the_same_on_a_second_visit(player, draft, typed, shown, price):
    take(player, draft, "outfit", bought=typed)
    again = player.get("draft_step", draft, "outfit").context["form"].initial["bought"]
    assert again.startswith(f"{shown} x Iron Piton")
    take(player, draft, "outfit", bought=again)
    assert finish(player, draft).purse.gold == 100_00 - price


@pytest.mark.parametrize(
    ("game", "make", "routes"), [("group", rolled, ""), ("pool_group", pool_rolled, "pool_")]
)
def test_back_after_joining_leads_to_the_characters(request, guarded, game, make, routes):
    group = request.getfixturevalue(game)
    player = group.player
    make(player)
    player.undo()
    pk = Draft.objects.get().pk
    player.undo()
    assert player.get(f"{routes}draft_step", pk, "name")["Location"] == player.url("characters")
    assert "finished" in player.post(f"{routes}take_step", pk, "name", name="Twin").text
    assert group.friend.get(f"{routes}draft_step", pk, "name").status_code == 404
