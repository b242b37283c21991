"""Pages as release 0.1.0 stored them, after the migration that works out the newer columns."""

from importlib import import_module

import pytest
from django.apps import apps

from delvekeep.search import search
from tests.world.writing import read
from world import access
from world.models import Page, Revision
from world.models.pages import PageWords
from world.wiki import revisions


def stored(*saves, **fields):
    """Each save is a person and a body. The first person is the author."""
    (author, _), (_, body) = saves[0], saves[-1]
    same = {"campaign": author.campaign, "title": "Inn", "audience": "everyone"}
    page = Page.objects.create(author=author.user, body=body, **same | fields)
    for person, each in saves:
        Revision.objects.create(page=page, author=person.user, body=each, **same)
    words = "".join(f" {word}" for word in body.lower().split())
    PageWords.objects.create(page=page, campaign=author.campaign, title=" inn", open=words, secret="")
    import_module("world.migrations.0003_guard_stored_pages").guard_pages(apps, None)
    page.refresh_from_db()
    return page


def test_a_page_keeps_its_audience_and_its_hidden_text_leaves_the_players_search(gm, player):
    page = stored((gm, "Ale at [[wanted:Nurg]] %% nightshade %%"))
    assert (page.audience, read(player, page)) == ("everyone", "Ale at Nurg")
    assert search(player.seat, "nightshade") == [] != search(gm.seat, "nightshade")


@pytest.mark.parametrize(
    ("writers", "kind", "edits"),
    [
        ("gm", "note", False),
        ("gm friend", "note", True),
        ("friend", "note", True),
        ("friend", "handout", False),
    ],
)
def test_players_go_on_editing_the_pages_that_players_have_written(group, writers, kind, edits):
    page = stored(*((getattr(group, each), each) for each in writers.split()), kind=kind)
    assert access.edits(group.player.seat, page) == edits


def test_a_players_history_goes_back_to_the_last_time_that_a_gm_took_text_back(gm, player):
    saves = [
        (gm, "Teh killer"),
        (gm, "Ale"),
        (player, "Rats"),
        (gm, "Rats :::secret Big :::"),
        (player, "Mice"),
    ]
    page = stored(*saves)
    assert [each.revision.body for each in revisions.versions(player.seat, page)] == ["Ale", "Rats", "Mice"]
    assert len(revisions.versions(gm.seat, page)) == 5
