"""Nothing is lost in silence when a fight or a conflict ends."""

import pytest

from characters.gear import goods
from characters.models import Character, Item, OpposedTest
from characters.pool.creation import create_random
from combat.conflicts import actions as conflicts
from combat.fights.actions import start_fight
from combat.models import Conflict, Contender, Fight
from rules import tnt
from tests.cast import game_tables
from tests.combat.field import fights, lost, owned, presses, rolls, row, says
from tests.combat.scene import drawn, places


@pytest.fixture
def thrower(group):
    return group.hero("borin", items=(tnt.Item("Maul", tnt.Where.WIELDED),))


@pytest.fixture
def duel(gm, thrower):
    return gm.do(start_fight, [thrower], "Ogre 1/500")


@pytest.fixture
def thrown(gm, player, duel, thrower):
    player.post("declare_quickly", duel, thrower, choice="shoot")
    fights(gm, Ogre=0)
    assert owned("Borin", "Maul") == 0
    return duel


def gives_back(gm, name, fate="back"):
    answer = gm.post("left_behind", characters=[Character.objects.get(name=name).pk], fate=fate)
    assert answer.status_code == 200, answer.text


def test_the_button_and_the_declaration_name_what_will_be_thrown(gm, player, duel, thrower):
    assert ("shoot", "Throw Maul") in places(player)["Borin"].choices
    player.post("declare_quickly", duel, thrower, choice="shoot")
    assert player.reads()[-1] == "Round 1: Borin throws Maul."
    assert "Throws Maul" in drawn(player)


def test_a_declaration_for_several_names_each_ones_weapon(gm, thrower, sefa):
    fight = gm.do(start_fight, [thrower, sefa], "Ogre 1/500")
    gm.post("declare_for_many", fight, act="shoot", characters=[thrower.pk, sefa.pk])
    assert gm.reads()[-2:] == ["Round 1: Borin throws Maul.", "Round 1: Sefa throws Dagger."]


def test_a_weapon_that_was_not_declared_is_never_thrown(gm, player, duel, thrower):
    def swap(act, hero):
        act.say("gear", "A swap.")
        goods.move_item(Item.objects.get(name="Maul"), 1, hero.purse)
        goods.add_item(Item(purse=hero.purse, name="Hatchet", where="wielded"))

    player.post("declare_quickly", duel, thrower, choice="shoot")
    gm.do(swap, thrower)
    fights(gm, Ogre=0)
    assert (owned("Borin", "Maul"), owned("Borin", "Hatchet")) == (1, 1)


@pytest.mark.parametrize("ending", ["broken-off", "fled", "yielded", "lost"])
def test_what_is_left_behind_is_listed_and_can_be_given_back(gm, player, thrown, ending):
    gm.post("end_fight", thrown, ending=ending)
    assert player.reads()[-1] == "Borin leaves behind 1 × Maul."
    assert "1 × Maul" in drawn(player)
    assert player.post("left_behind", characters=[row("Borin").character_id], fate="back").status_code == 403
    before = game_tables()
    gives_back(gm, "Borin")
    assert (owned("Borin", "Maul"), player.reads()[-1]) == (1, "Borin gets back 1 × Maul.")
    assert "Left behind" not in drawn(gm)
    gm.undo()
    assert game_tables() == before


def test_one_who_ran_from_a_fight_that_is_won_can_be_given_their_weapon_back(gm, thrown):
    says(gm, "Borin", flee=True)
    fights(gm, Ogre=0)
    gm.post("end_fight", thrown, ending="won")
    gives_back(gm, "Borin")
    assert owned("Borin", "Maul") == 1


def test_one_who_was_taken_out_can_be_given_their_weapon_back(gm, thrown, thrower):
    gm.post("take_out", thrown, thrower)
    assert list(places(gm)) == ["Ogre"]
    gm.post("end_fight", thrown, ending="won")
    gives_back(gm, "Borin")
    assert owned("Borin", "Maul") == 1


def test_the_list_outlasts_later_fights_until_it_is_written_off(gm, thrown, thrower):
    gm.post("end_fight", thrown, ending="broken-off")
    later = gm.do(start_fight, [thrower], "Rat 5")
    gm.post("end_fight", later, ending="won")
    gm.post("put_fight_away", later)
    assert "1 × Maul" in drawn(gm)
    gives_back(gm, "Borin", "lost")
    assert (owned("Borin", "Maul"), gm.reads()[-1]) == (0, "Borin has lost for good 1 × Maul.")
    assert "Nothing has been left behind" in gm.post("left_behind", fate="back").text


def test_arrows_come_back_too_and_a_hidden_archers_are_listed_only_for_the_gms(group, gm, player, aldric):
    def hide(act, archer):
        act.say("character", "Someone slips away.")
        archer.npc, archer.shown = True, "hidden"
        archer.save()

    bow = (tnt.Item("Shortbow", tnt.Where.WIELDED), tnt.Item("Arrows", tnt.Where.WORN, 5))
    sefa = group.hero("sefa", items=bow)
    fight, arrows = gm.do(start_fight, [aldric, sefa], "Ogre 1/500"), owned("Sefa", "Arrows")
    gm.do(hide, sefa)
    says(gm, "Sefa", act="shoot")
    fights(gm, Ogre=0)
    gm.post("end_fight", fight, ending="broken-off")
    assert "1 × arrows" in drawn(gm)
    assert "arrows" not in drawn(player) + repr(player.reads())
    gives_back(gm, "Sefa")
    assert owned("Sefa", "Arrows") == arrows


def test_ending_with_a_rolled_round_asks_what_becomes_of_it(gm, duel):
    rolls(gm, Borin=0, Ogre=5)
    assert "Borin loses 5" in gm.get("end_fight", duel).text
    answer = gm.post("end_fight", duel, ending="fled")
    assert "Round 1 is rolled" in answer.json()["errors"]["rolled"][0]
    assert not Fight.objects.get().ended


@pytest.mark.parametrize(
    ("choice", "loss", "line"),
    [
        ("apply", 5, "The fight ends after 1 round."),
        ("discard", 0, "Round 1 was rolled, and the GM discards it."),
    ],
)
def test_a_rolled_round_is_applied_or_discarded_by_choice(gm, player, duel, choice, loss, line):
    rolls(gm, Borin=0, Ogre=5)
    gm.post("end_fight", duel, ending="broken-off", rolled=choice)
    assert (lost("Borin"), Fight.objects.get().ended) == (loss, True)
    assert line in player.reads()
    gm.undo()
    assert (lost("Borin"), Fight.objects.get().ended) == (0, False)


def test_the_ending_that_is_offered_counts_the_rolled_round(gm, duel):
    rolls(gm, Borin=600, Ogre=0)
    assert gm.get("end_fight", duel).context["panel"].form.initial["ending"] == "won"


def test_no_other_way_off_the_table_drops_a_rolled_round(gm, duel, thrower):
    presses(gm, "roll_round")
    assert "Apply it or undo it" in gm.post("pause_fight", duel).text
    assert (
        "in another fight"
        in gm.post("quick_fight", line="Rat 5", characters=[thrower.pk], shown="named").text
    )
    gm.post("take_out", duel, thrower)
    assert gm.reads()[-1] == "Round 1 is worked out again without Borin."


@pytest.fixture
def beaten(pool_group):
    """An NPC who has lost a test in a conflict, and has not been hurt for it."""
    gm = pool_group.gm
    gm.post("begin_conflict", npcs="Bandit; Chief", shown="named")
    first, second = Contender.objects.all()
    while not (opposed := gm.do(conflicts.face, first, second)).loser:
        pass
    return opposed.loser


@pytest.mark.parametrize("choice", ["apply", "discard"])
def test_ending_a_conflict_asks_about_a_loss_that_is_not_applied(pool_group, beaten, choice):
    gm, conflict = pool_group.gm, Conflict.objects.get()
    assert f"{beaten} loses 1 level of health" in gm.get("end_conflict", conflict).text
    assert f"{beaten} lost a test" in gm.post("end_conflict", conflict, keep_npcs="on").text
    assert gm.post("end_conflict", conflict, keep_npcs="on", rolled=choice).status_code == 200
    assert (Character.objects.get(pk=beaten.pk).health != beaten.health) == (choice == "apply")


def test_a_conflict_ends_unasked_if_the_loser_leaves_with_it(pool_group, beaten):
    assert pool_group.gm.post("end_conflict", Conflict.objects.get()).status_code == 200


def test_a_test_that_waits_on_one_who_leaves_is_called_off_aloud(pool_group):
    gm, player = pool_group.gm, pool_group.player
    hero = player.do(create_random, "Wren")
    gm.post("begin_conflict", who=[hero.pk], npcs="Bandit", shown="named")
    gm.do(conflicts.face, *Contender.objects.all())
    gm.post("end_conflict", Conflict.objects.get())
    assert player.reads()[-1] == "An opposed test between Wren and Bandit is called off."
    assert not OpposedTest.objects.exists()
