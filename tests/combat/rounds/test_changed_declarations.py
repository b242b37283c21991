"""What was declared is checked again, and the board and the log describe only the round that is applied."""

import pytest

from characters.gear.actions import place_item, throw_away
from characters.harm.actions import hurt
from characters.harm.effects import add_effect
from characters.models import Effect, Item
from combat.fights import melees
from combat.fights.actions import add_foes, start_fight, take_out
from combat.fights.board import board
from combat.models import Fight
from combat.rounds import declarations, roll as rounds
from rules import tnt
from tests.combat.field import apply, declares, fights, lost, now, play, presses, rolls, row, says, total, who
from tests.combat.scene import drawn, losses, places, totals
from tests.magic.finds import give

WIELDED, WORN = tnt.Where.WIELDED, tnt.Where.WORN
SCORES = {"STR": 10, "DEX": 10, "CON": 30, "INT": 16, "LUC": 10, "CHA": 10, "ESS": 12}


@pytest.fixture
def wrestler(group):
    return group.hero("borin", items=())


@pytest.fixture
def pinned(gm, wrestler):
    """Borin, with STR 20, holds the Imp."""
    fight = gm.do(start_fight, [wrestler], "Imp 10/50")
    says(gm, "Borin", act="grapple", targets=[row("Imp").pk])
    fights(gm, Borin=20, Imp=1)
    return fight


@pytest.fixture
def slinger(group, gm):
    arms = (tnt.Item("Maul", WIELDED), tnt.Item("Sling", WORN), tnt.Item("Sling Bullets", WORN, 5))
    hero = group.hero("borin", items=arms)
    gm.do(start_fight, [hero], "Troll 10/500")
    return hero


def types(person, faces, **more):
    return person.post("fight_dice", Fight.objects.get(), who("Borin"), faces=faces, **more)


@pytest.mark.parametrize(
    ("dice", "sides", "told", "loss"),
    [
        ("5 6", [19, 4], "Borin rolls 19, and Imp rolls 4. Borin keeps the hold, and squeezes for 2.", 2),
        ("1 1", [10, 4], "Borin rolls a botch, and Imp rolls 4. Imp breaks free.", 0),
    ],
)
def test_a_round_of_a_hold_shows_both_totals_the_winner_and_the_squeeze(
    gm, player, pinned, dice, sides, told, loss
):
    told = f"STR against STR: {told}"
    rolls(gm, Borin=dice, Imp="1 2")
    assert (board(player.seat).verdict, totals(player)) == (told, sides)
    assert places(player)["Borin"].numbers.roll.shown.value == sides[0]
    apply(gm)
    assert lost("Imp") == loss
    assert f"Round 2: {told}" in player.reads()
    assert not any("nobody is hurt" in line for line in player.reads())


def test_a_typed_total_stands_for_the_str_roll(gm, pinned):
    fights(gm, Borin=5, Imp=6)
    assert (lost("Imp"), row("Imp").carried) == (0, {})


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda gm, fight: gm.do(hurt, who("Orc 2"), 20), "Orc 2 is down."),
        (lambda gm, fight: gm.do(melees.split, fight, [who("Orc 2")]), "Orc 2 is out of reach."),
        (lambda gm, fight: gm.do(melees.change_sides, fight, [who("Orc 2")]), "Orc 2 is out of reach."),
        (lambda gm, fight: gm.do(take_out, row("Orc 2")), "Someone whom it named is out of reach."),
    ],
    ids=["dies", "moves", "turns", "is taken out"],
)
def test_a_grapple_whose_target_has_gone_needs_a_new_choice(gm, player, wrestler, change, why):
    fight = gm.do(start_fight, [wrestler], "2 orcs 20")
    says(player, "Borin", act="grapple", targets=[row("Orc 2").pk])
    change(gm, fight)
    mine = places(player)["Borin"]
    assert (mine.ready, mine.numbers.doing, mine.numbers.changed) == (False, "fights", why)
    assert "Choose again." in drawn(player)
    fights(gm, Borin=100)
    assert row("Orc 1").carried == {}
    assert f"{why} Borin now fights." in player.reads()


def test_ready_accepts_what_the_board_shows(gm, player, wrestler):
    fight = gm.do(start_fight, [wrestler], "2 orcs 20")
    says(player, "Borin", act="grapple", targets=[row("Orc 2").pk], flee=True)
    gm.do(hurt, who("Orc 2"), 20)
    player.post("ready", fight)
    assert (row("Borin").declaration, places(player)["Borin"].ready) == ({"flee": True}, True)


def test_a_target_who_dies_after_the_roll_changes_the_board_and_the_log(gm, player, wrestler):
    gm.do(start_fight, [wrestler], "2 orcs 20")
    says(player, "Borin", act="grapple", targets=[row("Orc 2").pk])
    rolls(gm, **{"Borin": 15, "Orc 1": 10, "Orc 2": 0})
    gm.do(hurt, who("Orc 2"), 20)
    assert (places(player)["Borin"].numbers.doing, losses(gm)) == ("fights", {"Orc 1": 5})
    apply(gm)
    assert (lost("Orc 1"), "Orc 2 is down. Borin now fights." in player.reads()) == (5, True)


def test_a_lapse_names_no_hidden_monster(gm, player, wrestler):
    fight = gm.do(start_fight, [wrestler], "Rat 1/50")
    gm.do(add_foes, fight, "Lurker 20", "hidden")
    says(gm, "Borin", act="grapple", targets=[row("Lurker").pk])
    gm.do(hurt, who("Lurker"), 20)
    before = drawn(player)
    fights(gm)
    assert "Lurker" not in before + " ".join(player.reads())
    assert "Lurker is down. Borin now fights." in gm.reads()


@pytest.mark.parametrize("mover", ["Borin", "Imp"])
def test_a_hold_ends_when_either_moves_to_another_melee(gm, player, aldric, pinned, mover):
    gm.do(melees.split, pinned, [who(mover)])
    assert "Imp is out of the grip of Borin." in player.reads()
    gm.do(melees.merge, pinned)
    shown = places(gm)["Imp"].numbers
    assert (shown.notes, shown.doing, shown.changed) == ([], "fights", "The hold has ended.")
    says(gm, "Imp", defend=True)
    fights(gm, Borin=3, Imp=3)
    assert lost("Imp") == 0


@pytest.mark.parametrize("how", ["declares", "draws"])
def test_a_holder_who_does_anything_else_frees_the_foe_for_that_round(gm, player, pinned, how):
    if how == "declares":
        says(player, "Borin")
    else:
        give(gm, who("Borin"), tnt.Item("Dagger", WIELDED))
    assert places(gm)["Imp"].numbers.changed == "The hold has ended."
    rolls(gm, Borin=0, Imp="4")
    assert total(gm, "Imp") == 9


def test_an_edited_loss_that_a_later_change_leaves_no_room_for_is_said_to_go(gm, borin):
    fight = gm.do(start_fight, [borin], "Troll 10/500")
    rolls(gm, Borin=30, Troll=10)
    gm.do(rounds.edit_losses, fight, {who("Troll"): 7})
    gm.do(rounds.type_total, row("Troll"), 30)
    apply(gm)
    assert "The loss of 7 that the GM set for Troll no longer holds." in gm.reads()


def test_one_whose_holder_falls_is_free_to_declare(gm, aldric, pinned):
    gm.do(hurt, who("Borin"), 30)
    says(gm, "Imp", flee=True)
    assert places(gm)["Imp"].numbers.notes == []


def test_a_shot_whose_weapon_has_gone_needs_a_new_choice(gm, player, slinger):
    says(player, "Borin", act="shoot", weapon="Sling")
    player.do(throw_away, slinger, Item.objects.get(name="Sling"), 1)
    assert places(player)["Borin"].numbers.changed == "Borin has no Sling ready to shoot or throw."
    play(gm)
    assert "Borin has no Sling ready to shoot or throw. Borin now fights." in player.reads()


def test_what_the_gm_overruled_does_not_lapse(gm, borin):
    gm.do(start_fight, [borin], "Imp 1/50")
    said = tnt.combat.Declaration.from_json({"act": "grapple", "targets": [row("Imp").pk]})
    gm.do(declarations.declare, row("Borin"), said, overrule="He uses the haft")
    fights(gm, Borin=20)
    assert (row("Borin").declaration["act"], now(gm).lapses) == ("hold", {})


def test_the_stunned_are_shown_doing_nothing_and_their_potion_is_accounted_for(group, gm, player):
    borin = group.hero("borin", items=(tnt.Item("Restorative Potion", attribute="CON", power=1),))
    gm.do(start_fight, [borin], "Rat 1")
    player.do(declarations.declare_potion, row("Borin"), Item.objects.get())
    gm.do(lambda act, one: add_effect(act, Effect(character=one, name="Daze", condition="stunned")), borin)
    assert places(player)["Borin"].numbers.doing == "does nothing"
    fights(gm, Rat=0)
    assert any(line.endswith("comes to nothing. Borin is stunned.") for line in player.reads())


def test_a_potion_that_has_gone_needs_a_new_choice(group, gm, player):
    borin = group.hero("borin", items=(tnt.Item("Restorative Potion", attribute="CON", power=1),))
    gm.do(start_fight, [borin], "Rat 1/50")
    player.do(declarations.declare_potion, row("Borin"), Item.objects.get())
    player.do(throw_away, borin, Item.objects.get(), 1)
    assert (places(player)["Borin"].numbers.doing, places(player)["Borin"].ready) == ("fights", False)
    rolls(gm)
    assert places(player)["Borin"].numbers.doing == "fights"
    assert any("Borin no longer has it." in line for line in player.reads())


def test_declaring_for_several_keeps_someone_unready(gm, borin):
    fight = gm.do(start_fight, [borin], "Orc 20")
    says(gm, "Borin", unready=True)
    gm.post("declare_for_many", fight, characters=[borin.pk, who("Orc").pk], act="fight", ways=["defend"])
    assert (row("Borin").declaration, row("Orc").declaration) == (
        {"defend": True, "unready": True},
        {"defend": True},
    )


def test_real_dice_for_one_weapon_are_not_used_for_another(gm, player, slinger):
    types(player, "6 6 6 6 5")
    says(player, "Borin", stunt=True)
    assert row("Borin").faces == [6, 6, 6, 6, 5]
    says(player, "Borin", act="shoot", weapon="Sling")
    assert (
        "Borin's real dice were thrown for 5d, and the roll has changed. They are set aside."
        in player.reads()
    )
    gm.do(rounds.roll_round, Fight.objects.get(), faces="1 2 1")
    assert (row("Borin").faces, row("Borin").typed) == ([1, 2], False)


def test_real_dice_do_not_outlast_a_change_of_weapon_on_the_sheet(gm, player, slinger):
    types(player, "6 6 6 6 5")
    player.do(place_item, slinger, Item.objects.get(name="Maul"), "worn")
    shown = places(player)["Borin"].numbers
    assert (shown.roll, shown.typed, "thrown for 5d" in shown.changed) == (None, False, True)
    gm.do(rounds.roll_round, Fight.objects.get(), faces="2 1")
    assert row("Borin").faces == [2]


def test_real_dice_from_a_panel_that_stayed_open_are_refused(gm, player, slinger):
    panel = player.get("fight_dice", Fight.objects.get(), slinger)
    opened_for = panel.context["panel"].form["opened_for"].value()
    fights(gm)
    assert "now for 5d in round 2" in types(player, "6 6 6 6 5", opened_for=opened_for).text
    assert row("Borin").faces == []
    assert types(player, "6 6 6 6 5", opened_for="5d in round 2").status_code == 200


def test_the_undone_dice_bring_back_the_edited_losses(gm, borin):
    fight = gm.do(start_fight, [borin], "Troll 10/500")
    rolls(gm, Borin=30, Troll=10)
    gm.do(rounds.edit_losses, fight, {who("Troll"): 7})
    apply(gm)
    gm.undo()
    presses(gm, "roll_round", keep_dice="1")
    assert (total(gm, "Borin"), losses(gm)) == (30, {"Troll": 7})
    assert "Troll's loss stays at 7, as the GM set it." in gm.reads()
    gm.do(rounds.reroll, fight, [borin])
    assert "The loss of 7 that the GM set for Troll no longer holds." in gm.reads()


def test_a_wizard_is_the_last_to_take_a_spare_point(group, gm):
    wizard = group.hero("borin", character_class="Wizard", attributes=SCORES, items=())
    warrior = group.hero("sefa", character_class="Warrior", attributes=SCORES | {"CON": 12}, items=())
    gm.do(start_fight, [wizard, warrior], "Orc 20")
    fights(gm, Borin=0, Sefa=0, Orc=11)
    assert (lost("Borin"), lost("Sefa")) == (5, 6)


def test_grapple_is_offered_with_a_weapon_in_hand_and_puts_it_away(gm, player, slinger):
    panel = player.get("declare", Fight.objects.get(), slinger).text
    assert 'value="grapple"' in panel
    assert "Put away Maul" in panel
    refused = player.post("declare", Fight.objects.get(), slinger, act="grapple", seize=who("Troll").pk)
    assert "needs both hands free" in refused.text
    declares(player, "Borin", act="grapple", seize=who("Troll").pk, sheathe="on")
    assert (Item.objects.get(name="Maul").where, row("Borin").declaration["act"]) == ("worn", "grapple")


def test_the_panel_says_why_a_choice_is_missing(gm, player, wrestler):
    gm.do(start_fight, [wrestler], "Orc 20")
    assert (
        "Borin has nothing ready to shoot or throw."
        in player.get("declare", Fight.objects.get(), wrestler).text
    )


def test_one_who_fled_is_not_drawn_as_fallen(gm, player, borin, aldric):
    gm.do(start_fight, [borin, aldric], "Rat 1/50")
    says(player, "Borin", flee=True)
    fights(gm)
    assert "fled" in drawn(player)
    assert "fallen" not in drawn(player)
    assert "skull" not in drawn(player)


def test_nobody_is_awaited_once_the_last_foe_falls(gm, player, borin):
    gm.do(start_fight, [borin], "Rat 1")
    assert "Not ready yet" in drawn(player)
    fights(gm)
    assert "Not ready yet" not in drawn(player)
    assert "No foe in sight is left standing." in drawn(player)
