import pytest

from characters.models import Character
from combat.encounters import actions as encounters
from combat.models import Combatant, Encounter, Fight, MonsterGroup
from rules import tnt
from rules.tnt.combat import parse_foes
from rules.tnt.monsters import monster_rating

BOOK = tnt.standard_book()
MAW = {"name": "Mire Maw", "mr": "40", "armour": "3", "abilities": "Swallows, Swims", "tags": ["undead"]}


def send(person, route, *ids, **changes):
    """Open a panel, change these fields and send it."""
    form = person.get(route, *ids).context["panel"].form
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return person.post(route, *ids, **{**shown, **changes})


def foes():
    return {each.character.name: each for each in Combatant.objects.filter(spawned=True)}


def listed(gm, **query):
    return [each.monster.name for each in gm.get("bestiary", **query).context["found"]]


@pytest.fixture
def delver(group):
    return group.hero("aldric")


@pytest.fixture
def crypt(gm):
    return gm.do(encounters.prepare, "Crypt", "3 ghouls, 2 orcs 20")


def test_the_bestiary_has_the_rules_two_and_thirty_more_whose_powers_exist():
    orc, murgo = BOOK.monsters["Red Hand Orc"], BOOK.monsters["Murgo Bonecracker"]
    assert (orc.mr, orc.con_mr, murgo.mr, murgo.con_mr, len(BOOK.monsters)) == (20, None, 80, 80, 32)
    powers = {name for monster in BOOK.monsters for name in monster.powers}
    assert powers
    assert powers <= set(BOOK.powers.names)


@pytest.mark.parametrize("line", ["2 ghouls", "ghoul x2", "2× GHOUL", "ghoul, ghoul"])
def test_a_name_without_an_mr_comes_from_the_bestiary(line):
    found = [(each.name, each.mr, each.tags) for each in parse_foes(line, (), BOOK)]
    assert found == [("Ghoul 1", 30, ("undead",)), ("Ghoul 2", 30, ("undead",))]


def test_each_special_ability_adds_a_tenth_without_compounding():
    assert monster_rating([(2, tnt.Creature("Bat", 50, abilities=("Flight", "Poison")))]).value == 120


def test_the_bestiary_is_searched_filtered_and_sorted(gm):
    assert listed(gm, q="POISON", order="Strongest first") == ["Manticore", "Giant Spider"]
    assert listed(gm, q="flight", kind="Bosses", order="By name") == ["Elder Dragon", "Pit Demon"]
    assert listed(gm, kind="undead")[0] == "Skeleton"
    assert len(listed(gm, kind="nonsense", order="nonsense")) == 32


def test_a_printed_monster_is_copied_adapted_archived_and_put_back(gm):
    send(gm, "copy_monster", "Murgo", mr="90")
    send(gm, "edit_monster", "Ghoul", mr="35", powers="magic missile")
    monsters = gm.seat.book.monsters
    assert (monsters["Murgo Bonecracker (copy)"].mr, monsters["Murgo"].mr) == (90, 80)
    assert (monsters["Ghoul"].mr, monsters["Ghoul"].powers) == (35, ("Magic Missile",))
    assert "Put back the original" in gm.get("monster", "Ghoul").text
    gm.post("archive_monster", "Ghoul", on="on")
    assert "Ghoul" not in listed(gm)
    gm.post("delete_monster", "Ghoul")
    assert gm.seat.book.monsters["Ghoul"] == BOOK.monsters["Ghoul"]
    assert gm.post("delete_monster", "Ghoul").status_code == 422


@pytest.mark.parametrize(
    ("field", "typed", "words"),
    [
        ("mr", "10001", "10,000"),
        ("name", "ghoul", "belongs to Ghoul"),
        ("name", "a/b", "slash"),
        ("powers", "Magic Misile", "Magic Missile"),
        ("abilities", "x" * 61, "60 characters"),
    ],
)
def test_a_bad_monster_is_refused_beside_its_field(gm, field, typed, words):
    assert words in send(gm, "new_monster", **{**MAW, field: typed}).json()["errors"][field][0]


def test_deleting_a_monster_leaves_encounters_and_fights_whole(gm, delver):
    send(gm, "new_monster", **MAW)
    lair = gm.do(encounters.prepare, "Lair", "mire maw")
    gm.post("start_encounter", lair)
    gm.post("delete_monster", "Mire Maw")
    assert gm.get("monster", "Mire Maw").status_code == 404
    assert "Swallows" in gm.get("encounter", lair).text
    gm.post("send_encounter", lair)
    kept = [(c.mr, c.armour, c.tags, c.abilities) for c in Character.objects.filter(npc=True)]
    assert kept == [(40, 3, ["undead"], ["Swallows", "Swims"])] * 2


def test_the_builder_adds_counts_and_rates(gm, delver, crypt):
    gm.post("pick_for_encounter", crypt, monster="Ghoul", count="2")
    gm.post("add_to_encounter", crypt, line="ogre")
    gm.post("recount_group", MonsterGroup.objects.all()[1], more="-2")
    assert [str(each) for each in MonsterGroup.objects.all()] == ["5 × Ghoul", "1 × Ogre"]
    rated = gm.get("encounter_rating", crypt, characters=[delver.pk]).context
    assert rated["foes"].value == 150 + 15 + 55
    assert [line.source for line in rated["party"].lines] == [delver.name]


@pytest.mark.parametrize(
    ("line", "words"),
    [("196 rats 5", "at most 200"), ("god 10001", "10,000"), ("ogre, 2 gouls", 'Did you mean "Ghoul"')],
)
def test_a_bad_line_adds_nothing(gm, crypt, line, words):
    assert words in gm.post("add_to_encounter", crypt, line=line).json()["errors"]["line"][0]
    assert MonsterGroup.objects.count() == 2


def test_a_fight_too_large_with_the_party_in_it_does_not_start(gm, delver):
    horde = gm.do(encounters.prepare, "Horde", "200 rats 5")
    assert "at most 200" in gm.post("start_encounter", horde).text
    assert not Fight.objects.exists()


def test_groups_enter_the_fight_on_their_side_and_as_secret_as_they_were_saved(gm, player, delver, crypt):
    ghouls, orcs = MonsterGroup.objects.all()
    send(gm, "edit_group", ghouls, shown="hidden", missile_range="30", count="1")
    send(gm, "edit_group", orcs, side="party")
    assert gm.post("start_encounter", crypt, chosen="1", characters=[delver.pk]).status_code == 200
    assert {name: each.side for name, each in foes().items()} == {
        "Ghoul": "foes",
        "Orc 1": "party",
        "Orc 2": "party",
    }
    assert (foes()["Ghoul"].character.missile_range, gm.seat.book.monsters["Ghoul"].missile_range) == (30, 0)
    assert "Ghoul" not in player.get("table").text
    gm.undo()
    assert not foes()


def test_a_quick_fight_takes_monsters_from_the_bestiary(gm, delver):
    send(gm, "quick_fight", line="lich", characters=[delver.pk])
    lich = foes()["Lich"].character
    assert (lich.con_mr, lich.powers[0]) == (160, "Magic Missile")


def test_a_copy_outlives_its_original(gm, crypt):
    gm.post("copy_encounter", crypt)
    gm.post("delete_encounter", crypt)
    assert [str(each) for each in Encounter.objects.get().groups.all()] == ["3 × Ghoul", "2 × Orc"]


def test_nothing_of_it_reaches_a_player(gm, player):
    before = player.reads()
    send(gm, "new_monster", **MAW)
    send(gm, "enlist_monster", "Mire Maw")
    gm.post("archive_monster", "Mire Maw", on="on")
    lair = Encounter.objects.get()
    pages = [
        ("bestiary",),
        ("monster", "Mire Maw"),
        ("encounters",),
        ("choose_encounter",),
        ("encounter", lair),
    ]
    for page in [
        *pages,
        ("encounter_rating", lair),
        ("encounter_forecast", lair),
        ("edit_group", lair.groups.get()),
    ]:
        assert (gm.get(*page).status_code, player.get(*page).status_code) == (200, 403)
    assert player.get("monster", "No such thing").status_code == 403
    assert player.post("start_encounter", lair).status_code == 403
    assert player.reads() == before


def test_the_gm_changes_what_a_creature_can_do_on_its_sheet(group, gm):
    orc = group.creature()
    send(gm, "edit_abilities", orc, abilities="Flight", missile_range="40", powers="curse")
    view = group.loaded(orc).view
    assert (view.abilities, view.missile_range, view.powers) == (("Flight",), 40, ("Curse",))
    assert "up to 40 yards" in gm.get("sheet", orc).text


def test_the_forecast_follows_the_party_and_its_allies(gm, delver, crypt):
    def forecast(*party):
        return gm.get("encounter_forecast", crypt, characters=[each.pk for each in party]).context["report"]

    assert forecast().problem
    assert forecast(delver).outcome.win < 0.1
    send(gm, "edit_group", MonsterGroup.objects.last(), side="party", mr="300")
    assert forecast(delver).outcome.win > 0.9


def test_the_empty_table_offers_the_gm_the_saved_encounters(gm, player, crypt):
    assert gm.url("choose_encounter") in gm.get("table").text
    assert gm.url("choose_encounter") not in player.get("table").text
    assert gm.url("start_encounter", crypt) in gm.get("choose_encounter").text
