from dataclasses import replace
from html import unescape
from random import Random

import pytest

from adventures.narrator import choices
from campaign.engine.refusal import Refusal
from characters.access import items_in
from characters.gear.gifts import give_gold
from characters.models import Character
from rules import pool, tnt
from rules.errors import RuleError
from rules.tnt.cues import read_loot
from tests.adventures.delving import accepted, refusal
from tests.adventures.narrator.playing import (
    ALDRIC,
    choose,
    fight_it_out,
    hero,
    offered,
    place,
    roll,
    solo,
    started,
    wander,
)
from tests.cast import game_tables

WREN = pool.Hero(name="Wren", attributes={"Body": 3, "Intellect": 2, "Social": 2}, skills={"Spear": 3})
HOPELESS = "save DEX 9999"


@pytest.fixture(autouse=True)
def seeded(settings):
    settings.DICE_SEED = 17


def story(*places):
    """Each is the text of a place, named A, B, C and so on."""
    return "# Tale\n\n" + "\n\n".join(f"## {chr(65 + at)}\n\n{text}" for at, text in enumerate(places))


def page(person):
    return accepted(person.get("solo")).content.decode()


def wordings(person):
    return [each.wording for each in offered(person)]


def there_and_back(person):
    choose(person, "Out")
    choose(person, "In")


def test_a_place_is_read_out_and_its_cues_run_in_order(player):
    cues = '{loot 10 GP} {if gold 1 then say "Rich."} {xp 5}'
    text = f"> A cold hall.\n\nThe duke hides here. {cues}\n\n- [[B|Onward]]"
    me = started(player.user, story(text, "> A warm kitchen."))
    shown = page(me)
    assert shown.index("A cold hall") < shown.index("10 GP") < shown.index("Rich.") < shown.index("Onward")
    assert "duke" not in shown and "kitchen" not in shown
    assert (hero(me).purse.gold, hero(me).xp) == (ALDRIC.gold + 1000, ALDRIC.xp + 5)


def test_treasure_is_had_once_but_go_and_again_run_at_every_visit(player):
    me = started(
        player.user, story("- [[B|In]]", "{again xp 1} {loot 10 GP; go [[C]]} {xp 100}", "- [[A|Out]]")
    )
    choose(me, "In")
    there_and_back(me)
    assert place(me) == "C"
    assert (hero(me).purse.gold, hero(me).xp) == (ALDRIC.gold + 1000, ALDRIC.xp + 2)


def test_a_gms_choice_and_a_cue_that_cannot_be_read_do_nothing(player):
    me = started(player.user, story("{optional xp 5} {xp lots} {go [[Nowhere]]} {xp 1}\n\n- [[A|Stay]]"))
    assert hero(me).xp == ALDRIC.xp + 1
    assert "Nowhere" not in page(me)


def test_a_cue_on_an_exit_runs_only_when_that_exit_is_taken(player):
    me = started(player.user, story("- [[B|Jump]] {harm 2}\n- [[B|Walk]]", "- [[A|Back]]"))
    choose(me, "Walk")
    choose(me, "Back")
    assert not hero(me).lost
    choose(me, "Jump")
    assert (place(me), hero(me).lost) == ("B", {"CON": 2})


def test_a_save_waits_for_its_roll_and_reloading_changes_nothing(player):
    me = started(player.user, story(f"{{{HOPELESS} then go [[B]] else harm 3; go [[C]]}}", "", "- [[A|Up]]"))
    before = game_tables()
    assert "Roll" in page(me) and not offered(me)
    assert game_tables() == before
    roll(me)
    assert (place(me), hero(me).lost) == ("C", {"CON": 3})
    choose(me, "Up")
    roll(me)
    assert (place(me), hero(me).lost) == ("C", {"CON": 3})


def test_the_party_goes_the_way_of_most_and_the_rest_take_their_own_harm(player):
    mighty = [
        replace(ALDRIC, name=name, attributes=ALDRIC.attributes | {"STR": 400}) for name in ("Ann", "Bea")
    ]
    me = started(
        player.user, story("{save STR 200 then go [[B]] else harm 2; go [[C]]}", "", ""), ALDRIC, *mighty
    )
    roll(me)
    assert place(me) == "B"
    assert [hero(me, at).lost for at in range(3)] == [{"CON": 2}, {}, {}]


def test_a_deadly_branch_kills_only_those_who_took_it(player):
    mighty = replace(ALDRIC, name="Ann", attributes=ALDRIC.attributes | {"STR": 400})
    me = started(player.user, story("{save STR 200 else end dead}"), mighty, ALDRIC)
    roll(me)
    assert not solo(me).ending
    assert dict(Character.objects.filter(campaign=me.campaign).values_list("name", "dead")) == {
        "Ann": False,
        ALDRIC.name: True,
    }


@pytest.mark.parametrize("cue", ["{harm 500}", "{end Dead}", "{fight a dragon 900}"])
def test_death_ends_the_run_and_is_real(player, cue):
    me = started(player.user, story(f"{cue} {{xp 5}}"))
    fight_it_out(me)
    body = Character.objects.get(campaign=me.campaign, npc=False)
    assert (solo(me).ending, body.dead, body.xp) == ("dead", True, ALDRIC.xp)


def test_what_follows_a_fight_waits_for_the_win(player):
    me = started(player.user, story("{fight a rat 2; xp 7; go [[B]]}", "{end crossed}"))
    assert (solo(me).stage, hero(me).xp) == ("fight", ALDRIC.xp)
    fight_it_out(me)
    assert (solo(me).ending, hero(me).xp) == ("crossed", ALDRIC.xp + 7)


def test_those_who_run_go_back_and_their_foes_wait(player):
    tough = replace(ALDRIC, attributes=ALDRIC.attributes | {"CON": 900})
    me = started(
        player.user,
        story("- [[B|In]]", "{xp 1; fight an ogre 200 then loot 5 GP} {xp 50}\n\n- [[A|Out]]"),
        tough,
    )
    for _ in range(2):
        choose(me, "In")
        assert solo(me).stage == "fight"
        fight = hero(me).fights.last().fight
        accepted(me.post("solo_fight", fight=fight.pk, round=fight.round, order="flee"))
        assert (place(me), solo(me).stage, hero(me).xp) == ("A", "way", ALDRIC.xp + 1)


def test_a_toll_is_asked_until_it_is_paid_and_then_never_again(player):
    gate = "{pay 1 GP then loot a torch; go [[C]] else go [[A]]}"
    me = started(player.user, story("- [[B|In]]", gate, "- [[A|Out]]"))
    choose(me, "In")
    choose(me, "Refuse")
    choose(me, "In")
    choose(me, "Pay")
    there_and_back(me)
    assert (place(me), hero(me).purse.gold) == ("C", ALDRIC.gold - 100)


def test_a_toll_that_is_too_dear_can_only_be_refused(player):
    me = started(player.user, story("{pay 99999 GP else end poor}"))
    assert [each.kind for each in offered(me)] == ["refuse"]


def test_loot_is_taken_as_far_as_it_can_be_carried(player):
    me = started(player.user, story("{loot 90000 GP, a silver key}\n\n- [[A|Unlock]] {if has key}"))
    assert "Unlock" in wordings(me)
    assert "Silver key" in [item.name for item in items_in([hero(me).purse_id])]
    assert 0 < hero(me).purse.gold - ALDRIC.gold < 300_000
    assert "Lying here" in page(me)


def test_a_search_takes_ten_minutes_and_finds_secret_ways_and_things_once(player):
    me = started(player.user, story("{search STR 1 then loot 3 GP}\n\n- [[B|Crawl]] {secret}", ""))
    began = me.seat.now
    assert wordings(me) == ["Search"] and "Crawl" not in page(me)
    for _ in range(3):
        choose(me, "Search")
    assert wordings(me) == ["Crawl", "Search"]
    assert (me.seat.now - began, hero(me).purse.gold) == (1800, ALDRIC.gold + 300)


def test_a_place_can_say_that_no_search_finds_its_secret(player):
    genius = replace(ALDRIC, attributes=ALDRIC.attributes | {"INT": 90})
    me = started(
        player.user,
        story("{search never}\n\n- [[B|Crawl]] {secret}\n- [[C|Walk]]", "", "- [[B|Hatch]] {secret}"),
        genius,
    )
    for _ in range(3):
        choose(me, "Search")
    assert "Crawl" not in wordings(me) and "turns up nothing" in page(me)
    choose(me, "Walk")
    for _ in range(3):
        choose(me, "Search")
    assert "Hatch" in wordings(me)


def test_rest_mends_until_something_comes(player):
    me = started(player.user, story("{harm 3}"))
    began = me.seat.now
    choose(me, "until mended")
    assert (me.seat.now - began, hero(me).lost, wordings(me)) == (3 * 3600, {}, [])
    hunted = started(
        player.user,
        story("{harm 9}")
        + "\n\n## Table: Wanderers\n\nClaws click. {fight a rat 2}\nClaws click. {fight a rat 2}",
    )
    choose(hunted, "until mended")
    assert solo(hunted).stage == "fight" and "Claws click" in page(hunted)


@pytest.mark.parametrize(
    "places",
    [
        ("{go [[C]]}", "{go [[B]]}"),
        ("{table Spin}", "## Table: Spin\n\n{set a; table Spin}\n{set b; table Spin}"),
        ("{table Spin}", "## Table: Spin\n\n{table Spin}\n{table Spin}"),
    ],
)
def test_a_loop_is_stopped_with_its_place_named_and_the_run_is_kept(player, places):
    me = started(player.user, story("{loot 4 GP}\n\n- [[B|In]]", *places))
    choose(me, "In")
    assert f"“{place(me)}”" in solo(me).stopped and solo(me).stopped in unescape(page(me))
    me.do(choices.turn_back, solo(me).turn)
    assert (place(me), solo(me).stopped, hero(me).purse.gold) == ("A", "", ALDRIC.gold + 400)


def test_a_loop_with_a_way_out_pauses_and_goes_on_until_it_is_left(player):
    maze = "## Table: Maze\n\nd100\n1 {go [[C]]}\n2-100 Another bend. {go [[B]]}"
    me = started(player.user, story("- [[B|In]]", "{again table Maze}\n\n- [[A|Back]]", "{end out}", maze))
    choose(me, "In")
    assert "“B”" in solo(me).stopped and wordings(me) == ["Go on"] and page(me).count("Another bend") == 2
    waiting = solo(me).agenda
    assert me.post("drop_pack", hero(me), dropped="on").status_code == 200
    assert solo(me).agenda == waiting and not me.last_event().rolled
    assert wander(me, Random(1)) == "out"


def test_a_loop_with_no_dice_stops_at_its_first_place_unless_it_changes_the_party(player):
    me = started(player.user, story("{go [[C]]}", "{go [[C]]}", "{go [[D]]}", "{go [[B]]}"))
    assert "loop at “B”" in solo(me).stopped and not wordings(me)
    assert wander(started(player.user, story("{again harm 1} {go [[A]]}")), Random(1)) == "dead"


def test_the_filler_is_not_read_for_a_place_passed_through_nor_twice_running(player):
    me = started(player.user, story("{go [[B]]}", "> A hall.\n\n- [[C|On]]", "- [[D|On]]", "- [[B|On]]"))
    assert "bare and silent" not in page(me)
    choose(me, "On")
    choose(me, "On")
    assert me.get("solo_story").text.count("bare and silent") == 1


@pytest.mark.parametrize("lucky", [0, 1])
def test_a_tie_goes_with_those_who_passed_and_the_narrator_says_so(player, lucky):
    party = [replace(ALDRIC, name=name) for name in ("Ada", "Bede")]
    party[lucky] = replace(party[lucky], attributes={**ALDRIC.attributes, "LUC": 90})
    me = started(player.user, story("{save LUCK 60 then go [[B]] else go [[C]]}", "", ""), *party)
    roll(me)
    assert place(me) == "B" and "a tie goes with those who passed" in page(me)


def test_a_choice_that_is_repeated_stale_or_not_open_does_nothing(player):
    text = "{again xp 1}\n\n- [[A|Round]]\n- [[B|Door]] {if not barred}"
    me = started(player.user, story(text, "{set barred; go [[A]]}"))
    keys, turn = {each.wording: each.key for each in offered(me)}, solo(me).turn
    accepted(me.post("solo_choose", turn=turn, choice=keys["Door"]))
    before = game_tables()
    for key in keys.values():
        assert "moved on" in refusal(me.post("solo_choose", turn=turn, choice=key))
    for key in (keys["Door"], "pay", "search", "rest-1", ""):
        assert "not open" in refusal(me.post("solo_choose", turn=solo(me).turn, choice=key))
    assert game_tables() == before


def test_turning_back_undoes_even_death_and_hides_the_place_again(player):
    text = story("- [[B|In]]", "> A lake of fire.\n\n{fight a dragon 900}")
    me = started(player.user, text, may_turn_back=True)
    before = game_tables()
    choose(me, "In")
    fight_it_out(me)
    assert solo(me).ending == "dead"
    accepted(me.post("solo_turn_back", turn=solo(me).turn))
    assert game_tables() == before
    assert "lake of fire" not in page(me) + me.get("solo_story").content.decode()
    assert "any further" in refusal(me.post("solo_turn_back", turn=solo(me).turn))


def test_otherwise_what_was_chosen_stands(player):
    me = started(player.user, story("- [[B|In]]", ""))
    choose(me, "In")
    assert "no turning back" in refusal(me.post("solo_turn_back", turn=solo(me).turn))
    assert me.post("undo", me.last_event().number).status_code == 403
    assert place(me) == "B"


def test_a_run_with_no_way_on_can_be_ended_and_tells_its_story(player):
    me = started(player.user, story("> First.\n\n- [[B|Plunge]]", "> Second.", "> Unseen."))
    choose(me, "Plunge")
    assert ">The end</button>" in page(me)
    accepted(me.post("solo_give_up"))
    tale = me.get("solo_story").content.decode()
    assert tale.index("First.") < tale.index("Plunge") < tale.index("Second.") < tale.index("stops here")
    assert "Unseen" not in tale
    with pytest.raises(Refusal, match="is over"):
        me.do(choices.choose, solo(me).turn, "search")


def test_the_dice_pool_game_is_narrated_too(player):
    text = story(
        "{test Spear very easy then loot 2 gold} {harm 1}\n\n- [[B|In]]", "{fight a rat, Body 1 then end won}"
    )
    me = started(player.user, text, WREN)
    roll(me)
    assert (hero(me).health, hero(me).purse.gold) == ("injured", 200)
    choose(me, "Rest")
    assert hero(me).health == "healthy"
    assert wander(me, Random(1)) == "won"
    assert "Won" in page(me)


def test_a_step_that_fails_halfway_stops_the_run_and_the_dice_stand(player):
    me = started(
        player.user, story(f"{{{HOPELESS} else fight 199 rats 2}}\n\n- [[B|On]]", ""), ALDRIC, ALDRIC
    )
    roll(me)
    assert "“A”" in solo(me).stopped and "failure" in page(me)
    choose(me, "On")
    assert place(me) == "B"


def test_a_magic_item_that_is_misspelt_is_a_fault_and_not_plain_loot():
    with pytest.raises(RuleError, match="Restorative Potion of CON"):
        read_loot("Restorative Potion 2d6 CON", tnt.standard_book())


def test_the_things_of_the_dead_can_be_handed_on(player):
    frail = replace(ALDRIC, name="Ann", attributes=ALDRIC.attributes | {"LUC": 3})
    me = started(player.user, story("{harm 4 LUCK}"), frail, ALDRIC)
    body = Character.objects.get(campaign=me.campaign, dead=True)
    me.do(give_gold, body, ALDRIC.gold, hero(me))
    assert hero(me).purse.gold == 2 * ALDRIC.gold


@pytest.mark.parametrize(("who", "foes"), [(ALDRIC, "1d100-99 rats 4"), (WREN, "1d100-99 Rat, Body 1")])
def test_when_the_dice_bring_no_foes_the_way_is_clear(player, who, foes):
    me = started(player.user, story(f"{{fight {foes} then end clear}}"), who)
    assert solo(me).ending == "clear" and "nobody to fight" in page(me)
