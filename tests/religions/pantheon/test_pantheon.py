import pytest

from characters.models import Draft
from religions.models import Temple
from religions.pantheon import actions as pantheon
from religions.temples import actions as temples
from rules.tnt.powers.casting import costs
from tests.cast import game_tables

RAT = {"name": "Old Rat", "people": "Sewer folk", "list": "good", "cheap": ["Healing"], "dear": ["Oath"]}
LODGE = {"name": "The Lodge", "cheap": ["Light"], "dear": ["Wall"]}


def change(person, route, subject, **values):
    shown = person.get(route, subject).context["panel"].form.initial
    return person.post(route, subject, **{key: value for key, value in shown.items() if value} | values)


def cost(group, who, power):
    loaded = group.loaded(who)
    return costs(loaded.hero, loaded.book)[power].value


def listed(person, route="pantheon", **query):
    return [cult.patron.name for _, cults in person.get(route, **query).context["groups"] for cult in cults]


@pytest.fixture
def cleric(group):
    return group.hero("aldric", character_class="Cleric", god="The Virgin")


@pytest.fixture
def wizard(group):
    return group.hero("aldric", character_class="Wizard", god="")


def test_the_pantheon_is_filtered_by_list_and_by_what_is_cheap(player):
    assert len(listed(player)) == 25
    assert len(listed(player, list="evil")) == 12
    assert listed(player, cheap="Healing") == ["The Virgin", "The Maiden of Spring", "Ingrid Hearthmother"]
    assert listed(player, cheap="Resurrection", list="evil") == ["The Lord of Gluttony"]
    assert len(listed(player, cheap="Nonsense")) == 25


@pytest.mark.parametrize(
    ("god", "healing"), [("The Virgin", [1, 2]), ("Gurrsh", [4, 8]), ("The Hanged Man", [2, 2])]
)
def test_a_gods_page_prices_each_miracle_for_a_cleric_and_a_paladin(player, god, healing):
    page = player.get("god", god).context
    names = [calling.name for calling in page["callings"]]
    prices = {each.power.name: dict(zip(names, each.costs, strict=True)) for each in page["offerings"]}
    assert len(prices) == 13
    assert [prices["Healing"][name].value for name in ("Cleric", "Paladin")] == healing


def test_a_hidden_cultist_is_listed_for_the_gm_alone(group, gm, player):
    spy = group.creature("Gravemoss", shown="hidden")

    def convert(act, who):
        who.god = "Golgaar"
        who.save()
        act.say("faith", "Someone kneels.")

    gm.do(convert, spy)
    assert "Gravemoss" in gm.get("god", "Golgaar").text
    assert "Gravemoss" not in player.get("god", "Golgaar").text + player.get("pantheon").text


def test_only_the_gm_moves_a_cleric_to_an_invented_god_whose_costs_then_hold(group, gm, player, cleric):
    assert player.post("new_god", **RAT).status_code == 403
    assert gm.post("new_god", **RAT).status_code == 200
    assert "Only the GM" in player.post("follow_god", "Old Rat", character=cleric.pk).text
    assert "must have a god" in change(player, "faith", cleric, god="").text
    assert gm.post("follow_god", "Old Rat", character=cleric.pk).status_code == 200
    assert [cost(group, cleric, power) for power in ("Healing", "Wrath", "Oath")] == [1, 2, 4]


def test_anyone_else_takes_and_leaves_a_god_freely(group, player, friend, wizard):
    assert friend.post("follow_god", "Gurrsh", character=wizard.pk).status_code == 422
    player.post("follow_god", "Gurrsh", character=wizard.pk)
    assert group.loaded(wizard).hero.god == "Gurrsh"
    change(player, "faith", wizard, god="")
    assert group.loaded(wizard).hero.god == ""


@pytest.mark.parametrize(
    ("fault", "field"),
    [
        ({"name": "virgin"}, "name"),
        ({"name": "a/b"}, "name"),
        ({"name": ".."}, "name"),
        ({"cheap": ["Curse"]}, "cheap"),
        ({"cheap": ["Light"]}, "cheap"),
        ({"dear": ["Healing"]}, "dear"),
        ({"people": ""}, "people"),
    ],
)
def test_a_bad_god_is_refused_beside_its_field(gm, fault, field):
    before = game_tables()
    assert list(gm.post("new_god", **RAT | fault).json()["errors"]) == [field]
    assert game_tables() == before


def test_a_renamed_god_keeps_followers_and_temples_and_can_go_back_to_print(group, gm, cleric):
    gm.do(temples.found_temple, "Mercy", "The Virgin")
    change(gm, "edit_god", "The Virgin", name="Our Lady? 100%", cheap=["Oath"])
    assert group.loaded(cleric).hero.god == Temple.objects.get().god == "Our Lady? 100%"
    assert (cost(group, cleric, "Oath"), cost(group, cleric, "Healing")) == (1, 2)
    assert "adapted" in gm.get("god", "The Virgin").text
    gm.post("revert_god", "Our Lady? 100%")
    assert (group.loaded(cleric).hero.god, cost(group, cleric, "Healing")) == ("The Virgin", 1)
    assert "adapted" not in gm.get("god", "The Virgin").text


def test_an_archived_god_serves_old_followers_and_takes_no_new_ones(group, gm, player, cleric, wizard):
    temple = gm.do(temples.found_temple, "Mercy", "The Virgin")
    gm.post("archive_god", "The Virgin", on="on")
    assert cost(group, cleric, "Healing") == 1
    assert "archived" in player.post("follow_god", "The Virgin", character=wizard.pk).text
    assert "god" in gm.post("new_temple", name="Late", god="The Virgin").json()["errors"]
    assert change(gm, "edit_temple", temple, place="Nurg").status_code == 200
    assert change(gm, "correct_character", cleric, race="Dwarf", reason="A slip").status_code == 200
    gm.post("archive_god", "The Virgin")
    assert player.post("follow_god", "The Virgin", character=wizard.pk).status_code == 200


def test_a_sheet_opens_with_a_warning_when_its_god_is_undone(group, gm, player, cleric):
    gm.post("new_god", **RAT)
    made = gm.last_event()
    gm.do(pantheon.profess, cleric, "Old Rat")
    gm.undo(made)
    assert "Old Rat is not in the rules" in player.client.get(cleric.get_absolute_url()).text
    assert player.get("god", "Old Rat").status_code == 404
    assert player.post("follow_god", "Gurrsh", character=cleric.pk).status_code == 200


def test_only_spell_casters_join_an_order_and_the_gm_can_correct_it(group, gm, player, wizard, cleric):
    gm.post("new_order", **LODGE)
    assert player.post("follow_order", "The Lodge", character=cleric.pk).status_code == 422
    player.post("follow_order", "The Lodge", character=wizard.pk)
    assert [cost(group, wizard, power) for power in ("Light", "Lock", "Wall")] == [1, 2, 4]
    assert len(player.get("order", "The Lodge").context["offerings"]) == 25
    change(gm, "correct_character", wizard, order="", reason="Expelled")
    assert cost(group, wizard, "Light") == 2


def test_creation_shows_what_is_cheap_and_dear_and_keeps_the_order(gm, player):
    gm.post("new_order", **LODGE)
    player.post("new_character", faces="4 " * 28)
    draft = Draft.objects.get()
    chosen = {"character_class": "Wizard", "god": "Gurrsh", "order": "The Lodge"}
    preview = player.get("draft_step", draft, "class", preview=1, **chosen).text
    assert "Double cost: Holy Shield and Healing." in preview
    assert "Half cost: Light." in preview
    refused = player.post("take_step", draft, "class", **chosen | {"character_class": "Warrior"})
    assert list(refused.json()["errors"]) == ["order"]
    player.post("take_step", draft, "class", **chosen)
    assert Draft.objects.get().order == "The Lodge"
