"""Works out the new columns for stored pages, and takes newly hidden text out of the players' indexes."""

from typing import Any

from django.db import migrations

from world.wiki import revisions, search as wiki
from world.wiki.link_index import links_of


def guard_pages(apps: Any, editor: Any) -> None:
    page_model, link_model, words_model = (
        apps.get_model("world", name) for name in ("Page", "Link", "PageWords")
    )
    seats = apps.get_model("campaign", "Membership").objects.filter(role__in=("player", "spectator"))
    players = set(seats.values_list("campaign_id", "user_id"))
    for pk in list(page_model.objects.values_list("pk", flat=True)):
        page = page_model.objects.get(pk=pk)
        authors = {page.author_id, *page.revisions.values_list("author_id", flat=True)}
        by_players = {each for each in authors if (page.campaign_id, each) in players}
        if by_players and page.kind != "handout" and page.audience != "gms":
            page_model.objects.filter(pk=pk).update(players_edit=True)
        open_history(page, by_players)
        link_model.objects.filter(page=pk).delete()
        link_model.objects.bulk_create(
            link_model(page_id=pk, target=each.target, secret=each.secret) for each in links_of(page)
        )
        words = wiki.words_of(page)
        words_model.objects.filter(page=pk).update(open=words.open, secret=words.secret)


def open_history(page: Any, players: set[int]) -> None:
    """Back to the last time that text was taken back by anyone who is not known to be a player."""
    opened, later = [], None
    for revision in page.revisions.order_by("-pk").iterator(20):
        if later is not None:
            reshared = (revision.audience, revision.chosen) != (later.audience, later.chosen)
            if not (reshared or revisions.differs(revision, later)):
                opened.pop()
            took_back = revision.title != later.title or revisions.takes_back(revision.body, later.body)
            if took_back and later.author_id not in players:
                break
        opened.append(revision.pk)
        later = revision
    page.revisions.filter(pk__in=opened).update(open_to_players=True)


class Migration(migrations.Migration):
    dependencies = [("world", "0002_secrets_stay_put"), ("campaign", "0001_initial")]

    operations = [migrations.RunPython(guard_pages, migrations.RunPython.noop)]
