import pytest

from adventures.cues.buttons import without_marks
from adventures.models import Prompt, Room
from adventures.prepare.actions import write_place
from characters.harm.actions import hurt
from characters.models import Character, PendingRoll
from combat.access import running
from combat.encounters.actions import prepare
from parties.access import parties
from rules.adventures.cue_words import spoken
from rules.adventures.cues import read_steps
from rules.clock import HOUR
from tests.adventures.delving import accepted, delve, entered, go, press, prompt, refusal, table
from tests.cast import game_tables

FAILS, PASSES = "1 1", "6 5"


@pytest.fixture
def aldric(group):
    return group.hero("aldric", lost={})


@pytest.fixture
def room(gm, aldric, borin):
    return lambda text: entered(
        gm, f"## Room\n{text}\n- [[Road|On]]\n## Road\n- [[Room|Back]]\n## Pit\n## Ledge"
    )


def now(character):
    return Character.objects.select_related("purse").get(pk=character.pk)


def answer(player, character, faces):
    accepted(player.post("answer_save", PendingRoll.objects.get(character=character), faces=faces))


def kill(gm, name):
    gm.do(hurt, Character.objects.get(name=name, dismissed=False), 1000)


def foes():
    return sorted(Character.objects.filter(npc=True, dismissed=False).values_list("name", flat=True))


@pytest.mark.parametrize(
    "cue",
    [
        *("roll 2d6+3", "save DEX 10 else harm 1", "harm 2d6", "heal 5", "fight 2d6 goblins 12", "xp 50"),
        *("loot 3d6x10 GP, 1d3 torches", "pay 5 GP", "lose 1 GP", "time 1 hour", "set lever", "unset lever"),
        *("go [[Pit]]", "end escaped", "if gold 1 then xp 1"),
    ],
)
def test_every_cue_is_one_logged_action_that_can_be_undone(gm, player, room, cue):
    room(f"{{{cue}}}")
    before, last = game_tables(), gm.last_event().number
    assert f"<bdi>{without_marks(spoken(read_steps(cue)))}</bdi>" in table(gm)
    accepted(press(gm, cue))
    assert gm.last_event().number == last + 1
    assert "{" + cue not in table(player)
    assert "button cue" not in table(player)
    table(gm)
    gm.undo()
    assert game_tables() == before


def test_steps_are_done_in_order_to_the_whole_party(gm, aldric, borin, room):
    room("{harm 3 STR; xp 50; time 1 hour; harm 4; heal 1}")
    began = gm.seat.now
    accepted(press(gm, "harm"))
    assert [(now(each).lost, now(each).xp - each.xp) for each in (aldric, borin)] == [
        ({"STR": 2, "CON": 3}, 50)
    ] * 2
    assert gm.seat.now == began + HOUR


def test_armour_counts_only_if_said(group, gm, aldric, room):
    room("{harm 14 less armour}")
    accepted(press(gm, "harm"))
    assert now(aldric).lost == {"CON": 14 - group.loaded(aldric).view.armour.value}


def test_a_trap_is_two_clicks(gm, player, aldric, borin, room):
    room("{save DEX 10 else harm 3; set noise}")
    accepted(press(gm, "save"))
    answer(player, aldric, FAILS)
    assert "Waiting for Borin." in table(gm)
    answer(player, borin, PASSES)
    assert "noise" not in table(player)
    accepted(gm.post("follow_prompt", prompt("save"), branch="else"))
    assert (now(aldric).lost, now(borin).lost) == ({"CON": 3}, {})
    assert delve(gm).marker.run.flags == ["noise"]
    assert not Prompt.objects.exists()


def test_one_who_fails_late_is_harmed_too_but_treasure_falls_once(gm, player, aldric, borin, room):
    room("{save DEX 10 else harm 3; loot 7 GP}")
    accepted(press(gm, "save"))
    for each in (aldric, borin):
        answer(player, each, FAILS)
        accepted(gm.post("follow_prompt", prompt("save"), branch="else"))
    assert (now(aldric).lost, now(borin).lost, delve(gm).room.purse.gold) == ({"CON": 3}, {"CON": 3}, 7_00)


def test_those_who_fall_are_a_party_of_their_own(gm, player, aldric, borin, room):
    room("{save DEX 10 then go [[Ledge]] else harm 2; go [[Pit]]}")
    accepted(press(gm, "save"))
    answer(player, aldric, FAILS)
    answer(player, borin, PASSES)
    for branch in ("else", "then"):
        accepted(gm.post("follow_prompt", prompt("save"), branch=branch))
    assert [party.name for party in parties(gm.seat)] == ["The party", "Aldric's party"]
    assert [(delve(gm, n).place.name, delve(gm, n).members) for n in (1, 2)] == [
        ("Ledge", [borin]),
        ("Pit", [aldric]),
    ]


def test_after_any_save_one_click_harms_those_who_failed(gm, player, aldric, borin):
    accepted(gm.post("ask_for_save", who=[aldric.pk, borin.pk], attribute="DEX", target="10", kind="single"))
    ask = PendingRoll.objects.first().ask
    answer(player, aldric, FAILS)
    answer(player, borin, PASSES)
    assert "Harm 2d6" in table(gm)
    assert "Harm 2d6" not in table(player)
    assert player.post("harm_failures", ask=ask, amount="1d6").status_code == 403
    accepted(gm.post("harm_failures", ask=ask, amount="2d6", faces="2 3"))
    assert (now(aldric).lost, now(borin).lost) == ({"CON": 5}, {})
    assert "dealt with" in refusal(gm.post("harm_failures", ask=ask, amount="2d6"))
    assert "Harm 2d6" not in table(gm)


def test_what_follows_a_fight_waits_for_it_to_be_won(gm, aldric, room):
    room("{fight a troll 24; xp 24; go [[Road]]}")
    accepted(press(gm, "fight"))
    assert now(aldric).xp == aldric.xp
    kill(gm, "Troll")
    accepted(gm.post("end_fight", running(gm.seat), ending="won"))
    assert "did not turn out" in refusal(gm.post("follow_prompt", prompt("fight"), branch="else"))
    accepted(gm.post("follow_prompt", prompt("fight"), branch="then"))
    assert (now(aldric).xp, delve(gm).place.name) == (aldric.xp + 24, "Road")
    assert Room.objects.get(place=1).history == ["Killed: Troll."]


def test_foes_that_were_fled_from_are_still_there_but_not_the_dead_or_the_treasure(gm, room):
    room("{loot 5 GP; fight 3 goblins 12 and a ghoul else go [[Road]]}")
    accepted(press(gm, "fight"))
    kill(gm, "Goblin 1")
    accepted(gm.post("follow_prompt", prompt("fight"), branch="else"))
    assert (delve(gm).place.name, foes()) == ("Road", [])
    go(gm, "Back")
    assert "still here: 1 × Ghoul, 2 × Goblin" in table(gm)
    accepted(press(gm, "fight"))
    assert (foes(), delve(gm).room.purse.gold) == (["Ghoul", "Goblin 1", "Goblin 2"], 5_00)
    accepted(gm.post("follow_prompt", prompt("fight"), branch="then"))
    assert "done here already" in refusal(press(gm, "fight"))


def test_a_saved_encounter_is_fought_by_its_link(gm, room):
    gm.do(prepare, "The Watch", "2 orcs 20")
    room("{fight [[the watch]]}")
    accepted(press(gm, "fight"))
    assert foes() == ["Orc 1", "Orc 2"]


def test_the_forecast_on_a_button_is_the_gms_and_weighs_a_rolled_number(gm, player, room):
    room("{fight a rat 1}")

    def chance(line):
        return accepted(gm.get("cue_forecast", foes=line)).content.decode()

    assert "cues/forecast/?foes=a+rat+1" in table(gm)
    assert (chance("a rat 1"), chance("a giant 900"), chance("???")) == (
        "100% to win",
        "0% to win",
        "no forecast",
    )
    assert 5 < int(chance("1d6 ogres 30").partition("%")[0]) < 95
    assert player.get("cue_forecast", foes="a rat 1").status_code == 403


def test_a_toll_asks_first_and_players_never_see_its_branches(gm, player, friend, aldric, room):
    room("{pay 5 GP then go [[Road]] else fight a troll 24}")
    accepted(press(gm, "pay"))
    assert now(aldric).purse.gold == aldric.purse.gold
    assert "pays" in table(player)
    assert "troll" not in table(player).lower().replace("trolls", "")
    assert friend.post("pay_toll", prompt("pay"), who=aldric.pk).status_code == 403
    accepted(player.post("pay_toll", prompt("pay"), who=aldric.pk))
    assert now(aldric).purse.gold == aldric.purse.gold - 5_00
    assert player.post("follow_prompt", prompt("pay"), branch="then").status_code == 403
    accepted(gm.post("follow_prompt", prompt("pay"), branch="then"))
    assert delve(gm).place.name == "Road"


def test_a_toll_that_cannot_be_paid_is_refused_and_its_else_follows(gm, player, room):
    room("{pay 1,000,000 GP else fight a troll 24}")
    accepted(press(gm, "pay"))
    assert "short" in refusal(gm.post("pay_toll", prompt("pay")))
    accepted(player.post("refuse_toll", prompt("pay")))
    accepted(gm.post("follow_prompt", prompt("pay"), branch="else"))
    assert foes() == ["Troll"]


def test_a_cue_is_used_up_only_when_it_does_something(gm, aldric, room):
    room(
        "{if lever then xp 1} {set lever} {again xp 10} "
        "{if race dwarf then xp 100} {if class wizard then xp 1000}"
    )
    for words in ("if lever", "set lever", "if lever", "again", "again", "dwarf", "wizard"):
        accepted(press(gm, words))
    assert now(aldric).xp == aldric.xp + 121
    assert "Again" in refusal(press(gm, "if lever"))
    accepted(press(gm, "if lever", again="on"))
    assert now(aldric).xp == aldric.xp + 122


def test_the_party_loses_a_thing_once_though_it_is_packed_in_a_kit(gm, aldric, room):
    room("{again lose rope}")
    accepted(press(gm, "lose"))
    assert "Aldric loses Rope." in gm.reads()
    assert {"Rope", "Torch"} & set(aldric.purse.items.values_list("name", flat=True)) == {"Torch"}
    for _ in range(2):
        accepted(press(gm, "lose"))
    assert gm.reads()[-1] == "Aldric and Borin had no rope to lose."


def test_a_broken_cue_is_marked_and_does_nothing(gm, room):
    room("{xp 5; save DEZ 10} {xp 1}")
    before = game_tables()
    assert "no attribute called" in table(gm)
    assert "no attribute called" in refusal(press(gm, "DEZ"))
    assert game_tables() == before
    accepted(press(gm, "xp 1"))


def test_outside_an_adventure_loot_goes_to_the_stash_and_go_is_refused(gm, aldric):
    accepted(gm.post("do_cue", cue="loot 5 GP"))
    assert parties(gm.seat)[0].gold == 5_00
    assert "needs an adventure" in refusal(gm.post("do_cue", cue="go [[Pit]]"))


def test_a_gms_words_stay_text(gm, room):
    room('{set <b>x</b>"} [a](http://a.example "{xp 1}") <script>alert(1)</script>')
    assert not any(markup in table(gm) for markup in ("<b>x", "<script>alert", 'title="<'))


def test_a_cue_can_be_for_one_character(gm, aldric, borin, room):
    room("{save DEX 10} {harm 2}")
    accepted(press(gm, "save", only=borin.pk))
    accepted(press(gm, "harm", only=borin.pk))
    assert [each.character for each in PendingRoll.objects.all()] == [borin]
    assert (now(aldric).lost, now(borin).lost) == ({}, {"CON": 2})


def test_foes_that_were_fled_from_come_back_only_while_their_condition_holds(gm, room):
    room("{if not drained then fight an eel 88} {set drained}")
    accepted(press(gm, "fight"))
    accepted(gm.post("follow_prompt", prompt("fight"), branch="else"))
    accepted(press(gm, "set drained"))
    accepted(press(gm, "fight"))
    assert foes() == []


def test_a_cue_from_anywhere_can_be_for_one_character(gm, aldric, borin, room):
    room("")
    accepted(gm.post("do_cue", cue="harm 2", only=borin.pk))
    assert (now(aldric).lost, now(borin).lost) == ({}, {"CON": 2})
    assert "not with the party" in refusal(gm.post("do_cue", cue="harm 2", only=10**6))


def test_a_button_does_what_it_says_when_its_condition_has_changed_since_they_fled(gm, aldric, room):
    room("{if robed then xp 60 else fight 3 skeletons 10} {set robed}")
    accepted(press(gm, "fight"))
    accepted(gm.post("follow_prompt", prompt("fight"), branch="else"))
    assert "still here" in table(gm)
    accepted(press(gm, "set robed"))
    assert "still here" not in table(gm)
    accepted(press(gm, "fight"))
    assert (foes(), now(aldric).xp) == ([], aldric.xp + 60)
    assert "done here already" in refusal(press(gm, "fight"))


@pytest.mark.parametrize("from_the_room", [True, False])
def test_a_fights_loot_lies_where_it_was_fought_though_the_party_has_moved_on(gm, room, from_the_room):
    cue = "fight a rat 1 then loot 9 GP"
    room(f"{{{cue}}}")
    accepted(press(gm, "fight") if from_the_room else gm.post("do_cue", cue=cue))
    kill(gm, "Rat")
    go(gm, "On")
    assert "Back in Room." in table(gm)
    accepted(gm.post("follow_prompt", prompt("fight"), branch="then"))
    assert [(each.place, each.purse.gold) for each in Room.objects.exclude(purse=None)] == [(1, 9_00)]


def test_what_lies_where_it_ends_is_brought_home(gm, room):
    room("{loot 30 GP, a cup; end rich}")
    accepted(press(gm, "loot"))
    [party] = parties(gm.seat)
    assert (party.gold, [each.name for each in party.purse.items.all()]) == (30_00, ["Cup"])


def test_a_reworded_cue_stays_done_and_its_foes_go_on_waiting(gm, room):
    row = room("{loot 60 GP} {fight 2 orcs 9}")
    for words in ("loot", "fight"):
        accepted(press(gm, words))
    accepted(gm.post("follow_prompt", prompt("fight"), branch="else"))
    gm.do(write_place, row.places.get(number=1), "Room", "{xp 1} {loot 65 GP, a cup} {fight 2 orcs 12}")
    assert "done here already" in refusal(press(gm, "loot"))
    accepted(press(gm, "xp"))
    assert "still here: 2 × Orc" in table(gm)
    accepted(press(gm, "fight"))
    assert set(Character.objects.filter(npc=True, dismissed=False).values_list("mr", flat=True)) == {12}


def test_a_fight_that_is_put_by_does_not_follow_the_party(gm, room):
    room("{fight a troll 24}")
    accepted(press(gm, "fight"))
    assert "Run away" in table(gm)
    accepted(gm.post("pause_fight", running(gm.seat)))
    go(gm, "On")
    assert "Run away" not in table(gm)


def test_the_room_notes_who_was_left_standing_in_a_quick_fight(gm, aldric, room):
    room("")
    accepted(gm.post("quick_fight", line="2 orcs 20", characters=[aldric.pk], shown="named"))
    go(gm, "On", overrule="They run")
    assert Room.objects.get(place=1).history == ["Left standing: Orc 1 and Orc 2."]


def test_a_save_has_no_second_card_until_a_roll_is_in(gm, player, aldric, room):
    room("{save DEX 10 else harm 3}")
    accepted(press(gm, "save"))
    assert 'aria-label="What follows"' not in table(gm)
    answer(player, aldric, FAILS)
    assert "<bdi>DEX save, 10</bdi>" in table(gm)


def test_a_party_with_nobody_standing_is_not_offered_the_win(gm, room):
    room("{fight a troll 24} {harm 500}")
    accepted(press(gm, "fight"))
    assert "End it as won" in table(gm)
    accepted(press(gm, "harm"))
    assert "End it as won" not in table(gm)
