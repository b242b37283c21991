import pytest
from django.core.exceptions import PermissionDenied

from adventures.loading import load
from adventures.models import Adventure
from adventures.prepare import actions
from campaign.engine.refusal import Refusal
from rules.adventures.exit_lines import Wanted
from rules.errors import RuleError
from tests.adventures.delving import accepted
from tests.cast import game_tables


def now(row):
    return load(Adventure.objects.get(pk=row.pk))


def ways(row, name):
    adventure = now(row)
    return [
        (way.wording, way.ending or adventure.by_number[way.to].heading, way.secret)
        for way in adventure.exits(adventure.place(name))
    ]


def test_links_follow_a_new_name_in_other_places_and_the_introduction(gm, cellar, steps):
    gm.do(actions.write_place, steps, "Stair", steps.text)
    assert ways(cellar, "Well")[0] == ("Climb", "Stair", False)
    assert now(cellar).intro == "Begin at [[Stair]]."


@pytest.mark.parametrize("heading", ["Well", "3. Well"])
def test_a_new_place_takes_no_links_from_one_with_a_like_name(gm, cellar, heading):
    gm.do(actions.add_place, cellar, heading)
    assert ways(cellar, "Steps") == [("Go down", "2. Well", False)]


@pytest.mark.parametrize(
    ("heading", "text", "field", "cause"),
    [
        ("2. well", "", "heading", "Another place has that name"),
        ("Table: Loot", "", "heading", "cannot begin"),
        ("A [b]", "", "heading", "No link could lead"),
        ("1. Steps", "## More", "text", "would start another place"),
        ("1. Steps", "```\nopen", "text", "never closed"),
        ("1. Steps", "x" * 20_001, "text", "20,000 characters"),
    ],
    ids=range(6),
)
def test_what_would_break_the_file_is_refused_beside_its_field(gm, steps, heading, text, field, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        gm.do(actions.write_place, steps, heading, text)
    assert list(refused.value.errors) == [field]


def test_an_exit_to_a_new_place_adds_it_with_the_way_back(gm, cellar, well):
    gm.do(actions.add_exit, well, "3. Den", Wanted("A crack", True), Wanted("Back through", True))
    assert ways(cellar, "Well")[-1] == ("A crack", "3. Den", True)
    assert ways(cellar, "Den") == [("Back through", "2. Well", True)]


def test_an_exit_to_a_new_namesake_leads_to_the_new_one(gm, cellar, steps):
    gm.do(actions.add_exit, steps, "3. Well", Wanted("The other"))
    assert ways(cellar, "Steps") == [("Go down", "2. Well", False), ("The other", "3. Well", False)]
    with pytest.raises(Refusal, match="2 places are called"):
        gm.do(actions.add_exit, steps, "Well", Wanted("Which?"))


@pytest.mark.parametrize(
    "change",
    [
        lambda gm, well: gm.do(actions.write_place, well, "Pool", "> Wet."),
        lambda gm, well: gm.do(actions.add_exit, well, "Den", Wanted("In"), Wanted("Out")),
        lambda gm, well: gm.do(actions.add_way_out, well, "fled", Wanted("Run")),
        lambda gm, well: gm.do(actions.make_start, well),
        lambda gm, well: gm.do(actions.delete_place, well),
        lambda gm, well: gm.do(actions.delete_adventure, well.adventure),
    ],
)
def test_one_undo_takes_back_each_change(gm, well, change):
    before = game_tables()
    change(gm, well)
    assert game_tables() != before
    gm.undo()
    assert game_tables() == before


def test_the_last_place_stays(gm, steps, well):
    gm.do(actions.delete_place, well)
    with pytest.raises(RuleError, match="needs one place"):
        gm.do(actions.delete_place, steps)


def test_what_a_party_is_in_cannot_be_deleted(gm, cellar, steps):
    accepted(gm.post("enter_adventure", cellar))
    with pytest.raises(Refusal, match="Move it first"):
        gm.do(actions.delete_place, steps)
    with pytest.raises(Refusal, match="Take it off the table"):
        gm.do(actions.delete_adventure, cellar)


def test_players_neither_write_nor_read_of_the_writing(gm, player, well):
    gm.do(actions.write_place, well, "Pool", "")
    assert not [line for line in player.reads() if "Pool" in line or "Cellar" in line]
    with pytest.raises(PermissionDenied):
        player.do(actions.write_place, well, "Mine", "")
