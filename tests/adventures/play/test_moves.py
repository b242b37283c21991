from dataclasses import replace

import pytest

from adventures.models import Room
from adventures.prepare.actions import add_adventure, delete_place, write_place
from campaign.engine.refusal import Refusal
from characters.models import Character, Item
from combat.fights.actions import start_fight
from parties.access import parties
from rules.adventures.markdown_file import read_markdown
from rules.adventures.shapes import Door, DoorKind, Floor
from rules.clock import MINUTE
from tests.adventures.delving import accepted, delve, entered, exit_named, go, press, refusal, table
from tests.cast import game_tables

CAVES = """# Caves
## 1. Mouth
> A cold wind blows.
- [[Hall|Go in]]
- [[Hoard|Behind the ivy]] {secret}
- [[Ledge|Climb]] {if has rope}
- [[end:gave up|Go home]]
## 2. Hall
> Pillars drip.
A GM's note. {set drums}
- [[Mouth|Back out]]
- [[Ledge|Follow the drums]] {if drums}
## 3. Hoard
> Coins glitter.
- [[Mouth|Through the ivy]] {secret}
## 4. Ledge
> A long drop.
- [[Hall|Down]]
"""


@pytest.fixture
def caves(gm, aldric, borin):
    return entered(gm, CAVES)


def test_one_click_shows_the_next_place_and_passes_a_turn(gm, player, caves):
    began = gm.seat.now
    go(gm, "Go in")
    assert "Pillars drip." in table(player)
    assert "A GM's note." in table(gm)
    assert gm.seat.now == began + 10 * MINUTE
    assert player.reads()[-1] == "The party goes on: Go in."


def test_undo_hides_a_place_again(gm, player, caves):
    before = game_tables()
    go(gm, "Go in")
    gm.undo()
    assert game_tables() == before
    assert "Pillars" not in table(player) + accepted(player.get("way_so_far", 1)).content.decode()


def test_a_second_click_from_the_same_place_does_nothing(gm, caves):
    moved = delve(gm).marker.moved
    go(gm, "Go in", moved=moved)
    assert "has moved since" in refusal(gm.post("take_exit", 1, exit=0, moved=moved))
    assert delve(gm).place.name == "Hall"


def test_a_secret_door_is_found_from_both_sides_until_that_is_undone(gm, player, caves):
    assert "ivy" not in table(player)
    accepted(gm.post("find_exit", 1, exit=exit_named(gm, "ivy")))
    assert "Behind the ivy" in table(player)
    gm.undo()
    assert "ivy" not in table(player)
    go(gm, "ivy")
    assert "Through the ivy" in table(player)


def test_an_exit_is_offered_only_while_its_condition_holds(gm, player, caves):
    go(gm, "Go in")
    assert "drums" not in table(player)
    assert "open only if drums" in refusal(gm.post("take_exit", 1, exit=1))
    accepted(press(gm, "set drums"))
    assert "Follow the drums" in table(player)


def test_rope_counts_inside_an_unopened_kit_and_not_in_a_dropped_pack(group, gm, player):
    hero = group.hero("sefa", items=())
    entered(gm, CAVES)
    assert "Climb" not in table(player)
    gm.do(
        lambda act: (
            Item(purse=act.reload(hero).purse, name="Adventurer's Kit").save(),
            act.say("gear", "Kit"),
        )
    )
    assert "Climb" in table(player)
    accepted(player.post("drop_pack", hero, dropped="on"))
    assert "Climb" not in table(player)


def test_a_search_takes_time_and_is_remembered(gm, caves):
    began = gm.seat.now
    accepted(gm.post("search_place", 1))
    assert gm.seat.now == began + 10 * MINUTE
    assert "Searched." in table(gm)


def test_a_way_out_ends_it_and_the_rooms_remember_until_it_starts_afresh(gm, player, caves):
    accepted(gm.post("search_place", 1))
    go(gm, "Go home")
    assert "gave up" in table(player)
    accepted(gm.post("leave_adventure", 1))
    assert "cold wind" not in table(player)
    accepted(gm.post("enter_adventure", caves))
    assert "Searched." in table(gm)
    accepted(gm.post("start_afresh", caves))
    assert not Room.objects.exists()
    assert delve(gm) is None


def test_a_party_that_left_midway_comes_back_to_where_it_was(gm, caves):
    go(gm, "Go in")
    accepted(gm.post("leave_adventure", 1))
    accepted(gm.post("enter_adventure", caves))
    assert delve(gm).place.name == "Hall"


def test_the_gm_reads_another_place_without_showing_it(gm, player, caves):
    last = gm.last_event()
    assert "Coins glitter." in accepted(gm.get("read_place", 1, place=3)).content.decode()
    assert player.get("read_place", 1, place=3).status_code == 403
    assert gm.last_event() == last


def test_going_to_a_place_by_no_open_way_has_to_be_overruled(gm, caves):
    assert "No open way" in refusal(gm.post("walk_to", 1, place=3))
    accepted(gm.post("walk_to", 1, place=3, overrule="A portal"))
    assert delve(gm).marker.reached == [1, 3]


def test_bare_corridors_cost_no_clicks_and_no_time(gm, aldric):
    text = "## A\n> a\n- [[B|east]]\n## B\n- [[A]]\n- [[C]]\n## C\n- [[B]]\n- [[D]]\n- [[E]]\n"
    text += "## D\n> d\n## E\n> e"
    plain = read_markdown(text)
    floors = (
        Floor(x, 0, 1 if place.name in "BC" else 3, 3)
        for x, place in zip(range(0, 20, 4), plain.places, strict=True)
    )
    places = tuple(replace(place, floor=floor) for place, floor in zip(plain.places, floors, strict=True))
    row = gm.do(add_adventure, replace(plain, places=places))
    accepted(gm.post("enter_adventure", row))
    assert "On to E" in table(gm)
    began = gm.seat.now
    go(gm, "east")
    assert (delve(gm).place.name, gm.seat.now) == ("C", began)
    gm.undo()
    accepted(gm.post("walk_to", 1, place=5))
    assert (delve(gm).marker.reached, gm.seat.now) == ([1, 2, 3, 5], began + 10 * MINUTE)


def test_two_parties_are_in_different_places_and_pool_their_maps(group, gm, player, friend):
    group.hero("aldric")
    borin = group.hero("borin", friend)
    entered(gm, CAVES)
    accepted(gm.post("split_party", 1, who=[borin.pk]))
    go(gm, "Go in", 2)
    assert "Pillars drip." in table(friend)
    assert "Pillars" not in table(player)
    assert "is not here" in refusal(gm.post("join_parties", 1, party=2))
    go(gm, "Back out", 2)
    accepted(gm.post("join_parties", 2, party=1))
    assert len(parties(gm.seat)) == 1
    assert delve(gm).marker.reached == [1, 2]


def test_a_fight_must_end_before_the_party_moves_and_then_clears_itself_away(gm, player, aldric, caves):
    gm.do(start_fight, [aldric], "a rat 1")
    assert "not over" in refusal(gm.post("take_exit", 1, exit=0))
    rat = Character.objects.get(name="Rat")
    accepted(gm.post("harm", who=[rat.pk], points="5", change="hurt", attribute="CON", armour="none"))
    go(gm, "Go in")
    assert "All is quiet" in table(player)
    assert Room.objects.get(place=1).history == ["Killed: Rat."]


def test_editing_a_place_blocks_no_undo_of_a_move_and_an_occupied_one_stays(gm, player, caves):
    go(gm, "Go in")
    move, hall = gm.last_event(), caves.places.get(number=2)
    gm.do(write_place, hall, "2. Hall", "> Pillars weep.")
    assert "Pillars weep." in table(player)
    with pytest.raises(Refusal, match="Move it first"):
        gm.do(delete_place, hall)
    gm.undo(move)
    assert delve(gm).place.name == "Mouth"


def test_players_point_at_an_exit_or_a_spot_until_the_party_moves(gm, player, group, caves):
    accepted(player.post("point", 1, exit=0))
    assert "player</bdi> points" in table(gm)
    accepted(player.post("point", 1, x="1", y="1"))
    assert "chart-finger" in table(gm)
    assert "no longer open" in refusal(player.post("point", 1, exit=9))
    assert group.spectator.post("point", 1, exit=0).status_code == 403
    go(gm, "Go in")
    assert "chart-finger" not in table(gm)


@pytest.mark.parametrize(
    "route", ["take_exit", "find_exit", "walk_to", "search_place", "place_cue", "leave_adventure"]
)
def test_only_a_gm_runs_it(player, caves, route):
    assert player.post(route, 1, exit=1, place=3).status_code == 403


@pytest.mark.parametrize(("kind", "drawn"), [(DoorKind.PORTCULLIS, True), (DoorKind.DOOR, False)])
def test_a_shut_portcullis_is_on_the_players_map_but_other_shut_ways_are_wall(
    gm, player, aldric, kind, drawn
):
    plain = read_markdown("## A\n- [[B|Under the bars]] {if raised}\n## B")
    first = replace(plain.places[0], floor=Floor(0, 0, 3, 3, (Door(3, 1, 1, 0, kind, 2),)))
    accepted(
        gm.post("enter_adventure", gm.do(add_adventure, replace(plain, places=(first, plain.places[1]))))
    )
    assert bool(delve(player).seen[1]) == drawn
    assert "Under the bars" not in table(player)
