"""What a page costs to read and to write does not depend on how many others there are."""

from contextlib import contextmanager

from django.db import connection

from tests.world.writing import edit, publish
from world.models import Link, Page
from world.wiki import search
from world.wiki.link_index import links_of


@contextmanager
def rows_read():
    """Gives a list with the number of rows that each query finds."""
    counts = []

    def count(execute, sql, params, many, context):
        if sql.startswith("SELECT") and "FOR UPDATE" not in sql and '"world_' in sql:
            execute(f"SELECT COUNT(*) FROM ({sql}) AS found", params, many, context)
            counts.append(context["cursor"].fetchone()[0])
        return execute(sql, params, many, context)

    with connection.execute_wrapper(count):
        yield counts


def add_notes(gm, parent, numbers):
    same = {"campaign": gm.campaign, "parent": parent, "audience": "everyone"}
    notes = Page.objects.bulk_create(
        Page(title=f"Note {it:03}", body=f"[[Want {it}]]", **same) for it in numbers
    )
    Link.objects.bulk_create(link for note in notes for link in links_of(note))
    search.reindex(gm.campaign)


def test_reading_editing_and_suggesting_read_the_same_rows_among_many_pages_as_among_few(gm, player):
    # The notes are in a branch of the tree that stays closed.
    folder = gm.do(publish, title="Folder")
    add_notes(gm, folder, range(30))
    body = "[[Note 001]] [[Folder/Note 002]] ![[Note 003]] [[Unwritten]]"
    page = gm.do(publish, title="Inn", body=body)

    def cost(title):
        with rows_read() as counts:
            assert "Want 3" in player.get("page", page).text
            assert "[[Note 002]]" in gm.get("edit_page", page).text
            assert "Want 3" in gm.post("preview_page", body=body, page=page.pk).text
            for typed in ("", "note", "ote", "Folder/"):
                assert len(gm.get("link_suggestions", q=typed).json()["links"]) == 8
            assert edit(gm, page, title=title, body=f"{body} {title}").status_code == 200
        return counts

    cost("Hostel")
    few = cost("Hotel")
    add_notes(gm, folder, range(30, 150))
    many = cost("House")
    # Each save adds a version.
    assert len(many) == len(few) and sum(many) <= sum(few) + 1
