import re
from html import unescape

import pytest

from adventures.loading import load
from adventures.models import Adventure
from adventures.prepare.actions import add_adventure
from rules.adventures import values
from rules.adventures.shapes import Floor
from tests.adventures.delving import accepted, delve, prepared, refusal


def shown(response):
    return unescape(accepted(response).content.decode())


def version(response):
    return re.search(r'name="version" value="([^"]*)"', shown(response))[1]


def write(gm, place, seen=None, **changes):
    seen = seen or version(gm.get("adventure", place.adventure, place=place.number))
    return gm.post(
        "write_place", place, **{"heading": place.heading, "text": place.text, "version": seen} | changes
    )


def region(html, name):
    return re.search(rf'id="{name}".*?</(section|nav)>', html, re.DOTALL)[0]


def test_an_empty_list_says_what_to_do_and_new_opens_the_editor(gm):
    assert "No adventures yet" in shown(gm.get("adventures"))
    made = accepted(gm.post("new_adventure", title="Salt", heading="1. Door"))
    assert 'value="1. Door"' in shown(gm.client.get(made["HX-Redirect"]))


def test_the_list_counts_places_and_says_who_is_inside(gm, cellar):
    assert "2 places" in shown(gm.get("adventures"))
    assert "is in it" not in shown(gm.get("adventures"))
    accepted(gm.post("enter_adventure", cellar, place=2, party=1))
    assert "is in it" in shown(gm.get("adventures"))
    assert delve(gm).place.name == "Well"


def test_the_list_costs_the_same_however_long(gm, cellar):
    few = gm.queries("adventures")
    for number in range(3):
        prepared(gm, f"# More {number}\n## Room")
    assert gm.queries("adventures") == few


def test_deleting_an_adventure_offers_undo(gm, cellar):
    assert "Undo" in shown(gm.post("delete_adventure", cellar))
    assert not Adventure.objects.exists()


@pytest.mark.parametrize(("asked", "opened"), [("2", "2. Well"), ("9", "1. Steps"), ("²" * 30, "1. Steps")])
def test_the_place_asked_for_is_open_or_else_the_start(gm, cellar, asked, opened):
    assert f'name="heading" value="{opened}"' in shown(gm.get("adventure", cellar, place=asked))


def test_bare_corridors_are_folded_away(gm):
    places = (
        values.Place(1, "Hall", "", Floor(0, 0, 3, 3)),
        values.Place(2, "Passage", "", Floor(4, 0, 1, 5)),
    )
    row = gm.do(add_adventure, values.Adventure("Plan", places=places))
    rooms, folded = region(shown(gm.get("adventure", row)), "places").split("1 bare corridor")
    assert ("Hall" in rooms, "Passage" in rooms, "Passage" in folded) == (True, False, True)


def test_a_broken_link_has_its_cause_and_one_click_writes_the_place(gm, cellar, steps):
    accepted(write(gm, steps, text="- [[Wel|Down]]"))
    faults = region(shown(gm.get("adventure", cellar)), "faults")
    assert 'There is no place called "Wel". Did you mean "Well"?' in faults
    assert "Unreachable" in faults
    assert 'name="heading" value="Wel"' in faults
    assert accepted(gm.post("new_place", cellar, heading="Wel"))["HX-Redirect"].endswith("?place=3")
    assert "no place called" not in shown(gm.get("adventure", cellar))


def test_an_open_page_hears_of_a_change_and_of_its_undoing(gm, cellar, well):
    for change, name in ((lambda: write(gm, well, heading="Pool"), "Pool"), (gm.undo, "2. Well")):
        after = gm.last_event().number
        change()
        assert f"<bdi>{name}</bdi>" in shown(gm.get("adventure", cellar, after=after))


def test_a_clash_shows_their_text_and_a_second_save_goes_through(gm, cellar, steps):
    seen = version(gm.get("adventure", cellar))
    accepted(write(gm, steps, seen, text="Theirs."))
    clash = write(gm, steps, seen, text="Mine.")
    assert "Theirs." in refusal(clash)
    accepted(write(gm, steps, clash.json()["fill"]["version"], text="Mine."))
    assert cellar.places.get(number=1).text == "Mine."


def test_a_new_name_keeps_what_someone_else_wrote_meanwhile(gm, cellar, steps):
    seen = version(gm.get("adventure", cellar))
    accepted(write(gm, steps, seen, text="Theirs."))
    accepted(write(gm, steps, seen, heading="Stair"))
    assert cellar.places.values_list("heading", "text").get(number=1) == ("Stair", "Theirs.")


def test_title_and_pace_are_saved(gm, cellar):
    pace = {"move": 5, "search": 20, "check": 60, "chance": 2, "table": ""}
    seen = version(gm.get("describe_adventure", cellar))
    accepted(gm.post("describe_adventure", cellar, title="Deep", intro="Wet.", version=seen, **pace))
    saved = load(Adventure.objects.get())
    assert (saved.title, saved.intro, saved.pace) == ("Deep", "Wet.", values.Pace(**pace))


def test_the_exit_form_writes_both_sides_and_the_condition_on_one(gm, cellar, well):
    assert '<option value="not greased">' in shown(gm.get("add_exit", well))
    given = {"to": "Den", "wording": "A crack", "secret": "on", "condition": "If has rope", "both_ways": "on"}
    accepted(gm.post("add_exit", well, **given))
    assert cellar.places.get(number=2).text.endswith("}\n- [[Den|A crack]] {secret} {if has rope}")
    assert cellar.places.get(number=3).text == "- [[Well|A crack]] {secret}"


@pytest.mark.parametrize(
    ("field", "typed"),
    [("wording", "a]]b"), ("to", "Table: x"), ("to", "a|b")]
    + [("condition", each) for each in ("race robot", "gold lots", "lever then go Den", "x = 1", "a; xp 5")],
)
def test_an_exit_that_could_not_be_read_is_refused_and_adds_nothing(gm, cellar, well, field, typed):
    answer = gm.post("add_exit", well, **{"to": "Den", "wording": "On", field: typed})
    assert list(answer.json()["errors"]) == [field]
    assert cellar.places.count() == 2


def test_a_way_out_is_written_and_a_place_made_the_start_or_deleted(gm, cellar, steps, well):
    accepted(gm.post("add_way_out", steps, wording="Go home", ending="gave up"))
    assert cellar.places.get(number=1).text.endswith("- [[end:gave up|Go home]]")
    accepted(gm.post("make_start", well))
    assert 'name="heading" value="2. Well"' in shown(gm.get("adventure", cellar))
    accepted(gm.post("delete_place", steps))
    assert "Leads nowhere" in shown(gm.get("adventure", cellar))


def test_names_stay_text(gm):
    row = prepared(gm, "# <i>Title\n## <i>Hall\n{<i>}\n- [[<i>Gone|<i>On]]")
    place = row.places.get()
    pages = [gm.get("adventures"), gm.get("adventure", row), gm.post("preview_place", place, text=place.text)]
    for page in pages:
        assert b"&lt;i&gt;" in page.content
        assert b"<i>" not in page.content
