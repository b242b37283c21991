import pytest

from campaign.book_actions import archive_entry
from characters.models import Character, Draft
from rules.dice.rolls import GivenDice
from rules.tnt import origins
from tests.characters.creation.test_creation import FACES, PLACED, reach_race, take
from tests.characters.sheet.test_story import picture


@pytest.fixture
def draft(player):
    return armed_human(player)


def armed_human(person, **options):
    person.post("new_character", faces=FACES, **options)
    draft = Draft.objects.get()
    reach_race(person, draft)
    take(person, draft, "race", race="Human")
    take(person, draft, "weapons", arms="shield")
    return draft


def finish(person, draft):
    take(person, draft, "name", name="Gravemoss")
    return Character.objects.get()


def test_a_foreigners_highest_roll_moves_and_must_stay(player, draft):
    take(player, draft, "homeland", homeland="Easterling")
    assert "highest roll in INT" in player.post("take_step", draft, "assign", **PLACED).text
    made = finish(player, draft)
    assert (made.homeland, made.attributes) == ("Easterling", {**PLACED, "INT": 18, "STR": 9})


def test_only_a_human_stays_a_foreigner(player, draft):
    take(player, draft, "homeland", homeland="Corsair")
    take(player, draft, "race", race="Elf")
    assert Draft.objects.get().homeland == ""
    assert player.post("take_step", draft, "homeland", homeland="Corsair").status_code == 422


def test_a_kite_shield_costs_30_more_and_a_dagger_cashes_in_for_20(player, draft):
    take(player, draft, "outfit", bought="2 daggers", **{"trade-1": "Kite Shield", "trade-2": "cash"})
    made = finish(player, draft)
    assert made.purse.gold == (100 - 30 + 20 - 40) * 100
    assert [item.name for item in made.purse.items.filter(where="wielded")] == ["Long Sword", "Kite Shield"]
    assert made.purse.items.get(name="Dagger").quantity == 2


def test_other_weapons_keep_what_was_bought_and_the_trades_that_still_apply(player, draft):
    take(player, draft, "outfit", bought="3 x Torch", **{"trade-1": "Kite Shield", "trade-2": "cash"})
    take(player, draft, "weapons", arms="two-handed")
    assert Draft.objects.get().outfit == {"trades": {"1": ""}, "bought": {"Torch": 3}}
    assert not finish(player, draft).purse.items.filter(name__in=["Dagger", "Kite Shield"])


def test_weapons_that_paid_for_the_outfit_are_not_changed_before_it(player, draft):
    take(player, draft, "outfit", bought="Great Sword", **{"trade-0": "cash"})
    outfit = Draft.objects.get().outfit
    assert "change it first" in player.post("take_step", draft, "weapons", arms="two-handed").text
    assert (Draft.objects.get().arms, Draft.objects.get().outfit) == ("shield", outfit)


def test_nobody_starts_in_debt(player, draft):
    assert "50 GP more" in player.post("take_step", draft, "outfit", bought="Great Sword").text


@pytest.mark.parametrize(("kind", "name"), [("heroic", "Curiosity"), ("villainous", "Power")])
def test_a_motivation_is_rolled_before_the_table(player, friend, draft, kind, name):
    take(player, draft, "motivation", motivation=kind, faces="5 2")
    assert f"A {kind} motivation for player's new character: {name}." in friend.reads()
    assert finish(player, draft).motivation.startswith(name)


def test_the_dice_can_give_every_motivation():
    throws = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    found = {origins.roll_motivation(GivenDice(t), villainous=v)[0] for t in throws for v in (True, False)}
    assert found == set(origins.motivations())


def test_the_portrait_and_backstory_reach_the_sheet(player, draft):
    take(player, draft, "story", backstory="Raised by <b>geese</b>.", portrait=picture())
    made = finish(player, draft)
    assert "Raised by &lt;b&gt;geese" in player.get("sheet_notes", made).text
    assert player.get("portrait", made).status_code == 200


def test_a_hidden_npc_is_made_unseen_and_can_be_revealed(gm, player):
    before = player.reads()
    npc = finish(gm, armed_human(gm, npc_shown="hidden"))
    assert player.reads() == before
    assert ["Gravemoss" in each.get("characters").text for each in (gm, player)] == [True, False]
    gm.post("show_npc", npc, shown="named")
    assert "Gravemoss" in player.get("characters").text
    assert player.get("download_character", npc).status_code == 404


@pytest.mark.parametrize(
    ("typed", "counted", "price"),
    [
        ("20 arrows", "Arrows × 20", 5),
        ("arrows", "Arrows × 20", 5),
        ("2 quivers of bolts", "Bolts × 40", 10),
        ("Pouch of 20 sling bullets", "Sling Bullets × 20", 2),
        ("cut-down mail", "Cut-down Mail", 100),
        ("giant knife", "Giant Knife", 100),
    ],
)
def test_ammunition_and_special_makes_are_bought_at_their_price(group, player, draft, typed, counted, price):
    take(player, draft, "outfit", bought=typed)
    hero = group.loaded(finish(player, draft)).hero
    assert (hero.items[-1].counted, hero.gold) == (counted, (100 - price) * 100)


def test_only_what_is_on_the_price_list_is_bought(gm, player, draft):
    gm.do(archive_entry, "items", "Sling", True)
    for typed in ("sling", "Loot: Torch", "dagger +1", "amulet of STR +1"):
        assert "not on the starting" in player.post("take_step", draft, "outfit", bought=typed).text
