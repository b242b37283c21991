from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.world.writing import edit, publish
from world.models import Page, PageName
from world.wiki.actions import write_page


def picked(person, typed="", **asked):
    return [(it["name"], it["path"]) for it in person.get("pick_page", q=typed, **asked).json()["choices"]]


def fill(gm, count):
    pages = (Page(campaign=gm.seat.campaign, title=f"Filler {at:04}") for at in range(count))
    pages = Page.objects.bulk_create(pages)
    PageName.objects.bulk_create(
        PageName(campaign=it.campaign, page=it, name=it.title.lower()) for it in pages
    )
    return pages


def test_a_page_is_found_by_any_part_of_a_name_whatever_the_case_and_accents(gm):
    gm.do(write_page, title="The Café Örn", aliases=["Eagle"])
    gm.do(write_page, title="Orn")
    assert picked(gm, "ORN") == [("Orn", ""), ("The Café Örn", "")]
    assert picked(gm, "afe") == picked(gm, "eagle café") == [("The Café Örn", "")]


def test_pages_of_one_name_are_told_apart_and_found_by_their_paths(gm):
    land = gm.do(write_page, title="Land")
    for town in ("Nurg", "Khosht"):
        gm.do(write_page, title="Inn", parent=gm.do(write_page, title=town, parent=land))
    assert picked(gm, "inn") == [("Inn", "Land › Nurg"), ("Inn", "Land › Khosht")]
    assert picked(gm, "khosht inn") == [("Inn", "Land › Khosht")]
    assert picked(gm, without=land.pk) == []


def test_a_player_is_offered_no_secret_page_even_in_a_path_and_cannot_choose_one(gm, player):
    cult = gm.do(write_page, title="Nightshade")
    gm.do(publish, title="Inn", parent=cult)
    assert picked(player) == [("Inn", "")]
    assert picked(player, "nightshade") == picked(player, "nightshade inn") == []
    own = player.do(publish, title="Songs")
    assert "parent" in edit(player, own, parent=cult.pk).json()["errors"]


def test_tags_are_offered_from_the_pages_that_the_reader_may_know(gm, player):
    gm.do(write_page, title="Cult", tags=["café", "caged"])
    gm.do(publish, title="Inn", tags=["café", "ale"])
    assert gm.get("pick_tag", q="CA").json() == {"tags": [["café", 2], ["caged", 1]]}
    assert player.get("pick_tag", q="ca").json() == {"tags": [["café", 1]]}


def test_handouts_come_first_for_the_table_and_secret_pages_say_so(gm):
    gm.do(publish, title="Abbey")
    gm.do(write_page, title="Letter", kind="handout")
    assert picked(gm, to_show=1) == [("Letter (secret)", ""), ("Abbey", "")]


def test_a_page_beyond_the_first_few_can_be_chosen_and_is_then_in_the_form(gm):
    inn, last = gm.do(write_page, title="Inn"), fill(gm, 40)[-1]
    assert last.title not in gm.get("edit_page", inn).text
    edit(gm, inn, parent=last.pk)
    assert f'value="{last.pk}" selected>{last.title}' in gm.get("edit_page", inn).text


def test_forms_and_the_picker_cost_the_same_at_3000_pages_as_at_a_few_dozen(gm):
    def cost(route):
        with CaptureQueriesContext(connection) as queries:
            answer = gm.get(route, q="fill 00")
        listing = [it["sql"] for it in queries if 'FROM "world_page"' in it["sql"]]
        assert listing and all("LIMIT" in sql for sql in listing)
        return len(listing), answer.text.count("Filler")

    routes = ("new_page", "pin_page", "pick_page")
    fill(gm, 35)
    few = list(map(cost, routes))
    fill(gm, 3000)
    assert list(map(cost, routes)) == few
