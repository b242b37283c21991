"""Each way to fight, as its user reaches it."""

import re

import pytest

from campaign.log.lines import EVERYONE
from characters.harm.actions import hurt
from characters.harm.hazards import ignite
from characters.harm.poison import poison
from characters.models import Character, Effect, Item
from combat.encounters import actions as encounters
from combat.fights import melees
from combat.fights.actions import start_fight
from rules import tnt
from rules.tnt.values import EdgePick
from tests.cast import game_tables, sample
from tests.combat.field import declares, fights, lost, owned, presses, rolls, row, total, who
from tests.combat.scene import drawn

WIELDED, WORN = tnt.Where.WIELDED, tnt.Where.WORN
SIX = "1 2 3 4 5 6"
HTMX = {"HX-Request": "true"}
TROLL = "Troll 10/500"


def borin_with(group, *items):
    return group.hero("borin", items=(*sample("borin").items, *items))


def item(name):
    return Item.objects.get(name=name)


def behind(person, button):
    """What the table's button of that label opens."""
    found = re.search(rf'hx-get="([^"]+)">(?:<svg.*?</svg>)?{button}<', person.get("table").text)
    return person.client.get(found[1], headers=HTMX)


def test_a_home_stone_takes_its_owner_and_a_friend_who_keeps_still(group, gm, player, friend, sefa):
    borin = borin_with(group, tnt.Item("Home Stone", WORN, power=1, destination="Khazan"))
    gm.do(start_fight, [borin, sefa], TROLL)
    declares(player, "Borin", act="stone", stone=item("Home Stone").pk, companions=[sefa.pk])
    declares(friend, "Sefa", act="nothing")
    fights(gm, Troll=0)
    assert (row("Borin").left, row("Sefa").left) == ("teleported", "teleported")


def test_a_fire_is_put_out_from_the_declaration(gm, player, aldric, borin):
    gm.do(start_fight, [aldric, borin], TROLL)
    gm.do(ignite, borin)
    declares(player, "Aldric", act="douse", burning=borin.pk)
    fights(gm, Borin=0, Troll=0, then="6 5")
    assert (lost("Borin"), Effect.objects.count()) == (0, 0)


def test_a_pinned_character_is_squeezed_and_then_breaks_free(gm, player, borin):
    gm.do(start_fight, [borin], "Troll 37/500")
    declares(gm, "Troll", act="grapple", seize=borin.pk)
    fights(gm, Borin=1, Troll=30)
    assert "pinned" in drawn(player)
    declares(player, "Borin", act="escape")
    rolls(gm, Borin="1 3", Troll="6 5")
    assert "MR ÷" not in drawn(player)
    presses(gm, "apply_round")
    assert lost("Borin") == 3
    fights(gm, Borin="6 5", Troll="1 3")
    assert (lost("Borin"), row("Borin").carried) == (3, {})


def test_a_bodyguard_takes_both_shares_with_armour_once(group, gm, player, sefa):
    borin = group.hero("borin", xp=900, edges=(EdgePick("Bodyguard"),))
    gm.do(start_fight, [borin, sefa], TROLL)
    declares(player, "Borin", guard=sefa.pk)
    fights(gm, Borin=0, Sefa=0, Troll=16)
    assert (lost("Borin"), lost("Sefa")) == (16 - group.loaded(borin).view.armour.value, 0)


def test_coating_a_weapon_takes_a_round_and_the_next_poisons_the_chosen_foe(group, gm, player):
    borin = borin_with(group, tnt.Item("Poison 1d"))
    gm.do(start_fight, [borin], "Ann 2/99, Bob 2/99")
    player.post("coat_weapon", borin, dose=item("Poison 1d").pk, attribute="CON")
    assert owned("Borin", "Poison 1d") == 1
    fights(gm, Ann=0, Bob=0)
    assert (owned("Borin", "Poison 1d"), lost("Bob")) == (0, 0)
    declares(player, "Borin", poison_target=who("Bob").pk)
    fights(gm, Borin=2, Ann=0, Bob=0, then="4")
    assert (lost("Ann"), lost("Bob")) == (1, 5)


def test_an_antidote_takes_the_round_and_undoes_with_it(group, gm, player, sefa):
    borin = borin_with(group, tnt.Item("Antidote 1d"))
    gm.do(poison, sefa, 1, faces="6")
    gm.do(start_fight, [borin, sefa], TROLL)
    player.post("give_antidote", sefa, helper=borin.pk)
    assert (lost("Sefa"), "Gives Sefa an antidote" in drawn(player)) == (6, True)
    gm.post("type_total", row("Sefa").fight, sefa, total=0)
    gm.post("type_total", row("Sefa").fight, who("Troll"), total=0)
    before = game_tables()
    fights(gm)
    assert (lost("Sefa"), lost("Troll"), owned("Borin", "Antidote 1d")) == (3, 0, 0)
    gm.undo()
    assert game_tables() == before


def test_a_crossbow_shoots_every_other_round_and_its_bolts_are_searched_for(group, gm, player):
    sefa = group.hero("sefa", items=(tnt.Item("Light Crossbow", WIELDED), tnt.Item("Bolts", WORN, 5)))
    fight = gm.do(start_fight, [sefa], TROLL)
    declares(player, "Sefa", act="shoot")
    fights(gm, Troll=0)
    hit = lost("Troll")
    assert hit and "reloading" in drawn(player)
    fights(gm, Troll=0)
    assert (lost("Troll"), owned("Sefa", "Bolts")) == (hit, 4)
    fights(gm, Troll=0)
    gm.post("end_fight", fight, ending="surrender", faces="6 4")
    assert owned("Sefa", "Bolts") == 4


@pytest.mark.parametrize(
    ("edge", "items", "spent"),
    [
        ("Snap Shot", (tnt.Item("Shortbow", WIELDED), tnt.Item("Arrows", WORN, 3)), "Arrows"),
        ("Quick Throw", (tnt.Item("Javelin", WIELDED), tnt.Item("Javelin", WORN, 2)), "Javelin"),
    ],
)
def test_two_shots_add_five_and_each_is_searched_for(group, gm, player, edge, items, spent):
    fight = gm.do(start_fight, [group.hero("sefa", xp=900, items=items, edges=(EdgePick(edge),))], TROLL)
    declares(player, "Sefa", act="shoot")
    rolls(gm, Sefa="1 2" if spent == "Arrows" else "1 2 3", Troll=0)
    single = total(gm, "Sefa")
    declares(gm, "Sefa", act="shoot", ways="rapid")
    presses(gm, "apply_round")
    assert (lost("Troll"), owned("Sefa", spent)) == (single + 5, 1)
    gm.post("end_fight", fight, ending="won", faces="5 1")
    assert owned("Sefa", spent) == 2


@pytest.mark.parametrize(("troll", "left"), [(9, "retreated"), (11, "")])
def test_a_retreat_needs_the_side_to_win(gm, player, borin, troll, left):
    gm.do(start_fight, [borin], TROLL)
    declares(player, "Borin", ways="retreat")
    fights(gm, Borin=10, Troll=troll)
    assert row("Borin").left == left


def test_an_open_declaration_is_not_marked_as_the_gms_secret(gm, player, fight):
    declares(player, "Borin", ways="defend")
    assert [line["to"] for line in gm.last_event().lines] == [EVERYONE.stored()]


def test_a_roll_that_is_kept_stands(group, gm, player):
    borin = borin_with(group, tnt.Item("Disposable Lucky Charm", WORN, power=1))
    fight = gm.do(start_fight, [borin], TROLL)
    rolls(gm, Borin=SIX, Troll=0)
    player.post("keep_fight_roll", fight, borin)
    assert player.post("fight_charm", fight, borin).status_code == 422
    presses(gm, "apply_round")
    assert (lost("Troll"), owned("Borin", "Disposable Lucky Charm")) == (33, 1)


def test_undone_dice_are_offered_only_when_there_are_some(gm, player, borin):
    gm.do(start_fight, [borin], TROLL)
    assert "undone dice" not in drawn(gm)
    presses(gm, "roll_round", faces=f"{SIX} 4")
    presses(gm, "apply_round")
    gm.post("undo", gm.last_event().number)
    assert ("undone dice" in drawn(gm), "undone dice" in drawn(player)) == (True, False)
    declares(gm, "Borin", ways="stunt", feat="Off the <table>")
    assert "Off the &lt;table&gt;" in drawn(player)
    presses(gm, "roll_round", keep_dice=1)
    presses(gm, "apply_round")
    assert lost("Troll") == 45 - 9
    assert "undone dice" not in drawn(gm)
    assert "Off the" not in drawn(player)


def test_a_full_sheet_npc_is_brought_in_against_the_party(group, gm, player, borin):
    def turn(act, character):
        character.npc, character.player_id = True, None
        character.shown = "named"
        character.save()
        act.say("character", "Someone turns.")

    sefa = group.hero("sefa")
    gm.do(turn, sefa)
    fight = gm.do(start_fight, [borin], TROLL)
    gm.post("bring_in", fight, characters=[sefa.pk], side="foes")
    fights(gm, Borin=20, Sefa=0, Troll=0)
    assert lost("Sefa") == 10 - group.loaded(sefa).view.armour.value
    assert "Sefa is hurt." in player.reads()


def test_the_forecast_loot_and_xp_buttons_open_their_panels(gm, player, fight):
    assert "%" in behind(gm, "Forecast").text
    assert player.get("fight_forecast", fight).status_code == 403
    gm.post("end_fight", fight, ending="surrender")
    for button in ("Drop loot", "On to the XP"):
        assert "<form" in behind(gm, button).text
        assert button not in drawn(player)


def test_an_encounter_reinforces_the_chosen_melee(gm, borin, fight):
    gm.do(melees.split, fight, [borin], "The stairs")
    pack = gm.do(encounters.prepare, "Pack", "Warg 30")
    assert "Pack" in behind(gm, "Send in a saved encounter").text
    assert "The stairs" in gm.get("send_encounter", pack).text
    gm.post("send_encounter", pack, melee=2)
    assert row("Warg").melee == 2


def test_a_fight_that_is_put_by_offers_to_start_another(gm, borin, fight):
    gm.post("pause_fight", fight)
    assert 'id="fight-start"' in gm.get("table").text
    assert "A fight begins" in gm.post("quick_fight", line="Rat 1", shown="named", characters=[borin.pk]).text


def test_a_sheathed_weapon_halves_the_first_round_only(group, gm, player, aldric):
    borin, sefa = group.hero("borin", items=(tnt.Item("Dagger", WORN),)), group.hero("sefa", items=())
    gm.do(start_fight, [borin, aldric, sefa], TROLL)
    declares(player, "Borin", ways="defend")
    assert [name for name in ("Borin", "Aldric", "Sefa") if row(name).declaration.get("unready")] == ["Borin"]
    fights(gm, Troll=0)
    assert "unready" not in row("Borin").declaration


def test_a_big_split_fight_adds_no_queries_to_the_table(gm, player, borin, sefa):
    fight = gm.do(start_fight, [borin, sefa], "Orc 20")
    few = [gm.queries("table"), player.queries("table")]
    gm.post("add_foes", fight, line="60 rats 5", shown="full")
    gm.do(melees.split, fight, [sefa, *Character.objects.filter(mr=5)[:30]])
    assert [gm.queries("table"), player.queries("table")] == few
    rolls(gm)
    assert max(*few, gm.queries("table"), player.queries("table")) <= 25


def test_players_get_the_same_fight_whatever_a_named_monsters_rating(gm, player, borin):
    def seen(line):
        first = gm.last_event().number
        gm.post("quick_fight", line=line, shown="named", characters=[borin.pk])
        fight = row("Borin").fight
        gm.do(hurt, who("Ogre"), 1)
        rolls(gm, Borin=SIX, Ogre=30)
        pages = [drawn(player), player.client.get(player.url("declare", fight, borin), headers=HTMX).text]
        presses(gm, "apply_round")
        gm.post("end_fight", fight, ending="surrender")
        pages += [drawn(player), "\n".join(player.reads()[-6:])]
        for event in gm.campaign.events.filter(number__gt=first).order_by("-number"):
            event.refresh_from_db()
            if event.standing:
                gm.undo(event)
        return [re.sub(r"fights/\d+|value=\"[^\"]+\"|\"csrf[^>]+", "", page) for page in pages]

    assert seen("Ogre 40") == seen("Ogre 973/411")
