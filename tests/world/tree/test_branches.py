from itertools import pairwise

import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper

from tests.world.tree.growing import branch, plant, plant_many, titles
from world.models import Page
from world.tree.summary import sort_key


def test_titles_are_in_natural_order_in_any_script():
    order = [
        "9 lives",
        "Éclair",
        "eel",
        "Session 2",
        "session 010",
        "Σπήλαιο",
        "جلسة ٩",
        "جلسة ١٠",
        "第2章",
        "第10章",
    ]
    assert all(sort_key(first) < sort_key(second) for first, second in pairwise(order))


def test_a_page_inside_a_hidden_one_rises_and_nothing_tells_of_what_is_hidden(gm, player):
    town = plant(gm, "Town")
    cult = plant(gm, "Cult", town, "gms", tags=["evil"], kind="faction")
    inn = plant(gm, "Inn", plant(gm, "Cellar", cult, "gms"))
    plant(gm, "Informer", inn, "chosen")
    plant(gm, "Well", town)
    plant(gm, "Zoo", plant(gm, "Abyss", audience="gms"))
    plant(gm, "Diary", audience="private", author=player.user)

    assert branch(player) == [("Diary", 0, 3, 0), ("Town", 1, 3, 2), ("Zoo", 2, 3, 0)]
    assert branch(player, town) == [("Inn", 0, 2, 0), ("Well", 1, 2, 0)]
    assert branch(player, cult) == []
    assert player.get("wiki_tree", at=cult.pk).status_code == 404
    assert player.get("wiki_tree", at=inn.pk).json()["way"] == [0, town.pk, inn.pk]
    assert titles(gm) == ["Abyss", "Town"]
    front = player.get("wiki")
    assert (front.context["index"]["kinds"], front.context["index"]["tags"]) == ([("note", "Notes", 5)], [])
    assert "Cult" in gm.get("wiki", tag="evil").text
    assert "Cult" not in player.get("wiki", tag="evil").text


def test_a_long_branch_comes_in_parts_and_opens_at_the_current_page(gm):
    sessions = plant_many(gm, [f"Session {number}" for number in range(1, 71)])
    assert titles(gm, part=2) == [f"Session {number}" for number in range(61, 71)]
    twigs = gm.get("wiki_tree", at=sessions[44].pk).json()["twigs"]
    assert [each[2] for each in twigs] == list(range(30, 60))


def cost(person, monkeypatch, route, *ids, **query):
    """Queries, rows read and bytes."""
    rows = []

    def counting(name):
        def fetch(cursor, *args):
            rows.extend(found := getattr(cursor.cursor, name)(*args))
            return found

        return fetch

    queries = person.queries(route, *ids)
    with monkeypatch.context() as patch:
        for name in ("fetchall", "fetchmany"):
            patch.setattr(CursorWrapper, name, counting(name), raising=False)
        size = len(person.get(route, *ids, **query).content)
    return queries, len(rows), size


@pytest.mark.slow
@pytest.mark.parametrize("deep", [False, True])
def test_browsing_costs_the_same_at_3000_pages_as_at_30(gm, player, monkeypatch, deep):
    pages, costs = [], []
    for size in (30, 3000):
        for tag in range(15):
            names = [f"Session {len(pages) + each}" for each in range(size // 15 - len(pages) // 15)]
            pages += plant_many(
                gm, names[: size - len(pages)], tags=[f"arc {size + tag}", "log"], body="Rain."
            )
        pages += plant_many(gm, ["Session"] * (size - len(pages)))
        if deep:
            with connection.cursor() as cursor:
                cursor.execute("UPDATE world_page SET parent_id = id - 1 WHERE id > %s", [pages[0].pk])
        assert Page.objects.count() == size
        asked = [("wiki", (), {}), ("wiki", (), {"tag": "log"}), ("page", (pages[-1],), {})]
        costs.append(
            [cost(who, monkeypatch, at, *ids, **query) for who in (gm, player) for at, ids, query in asked]
        )
    for few, many in zip(*costs, strict=True):
        assert few[1] > 10
        assert many[0] == few[0]
        assert many[1] <= few[1] + 10
        assert many[2] < few[2] * 1.1
