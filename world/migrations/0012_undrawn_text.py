"""More text counts as secret, so the derived rows are made again. What a player typed stays theirs."""

from typing import Any

from django.db import migrations

from plumbing.batches import each_of
from rules.markdown import passages
from world.wiki.link_index import links_of
from world.wiki.search import words_of

COLUMNS = ("open", "secret", "opening", "open_pictures")


def index_again(apps: Any, editor: Any) -> None:
    pages, rows, links = (apps.get_model("world", name) for name in ("Page", "PageWords", "Link"))
    for page in each_of(pages.objects.filter(deleted=False)):
        if (body := with_players_lines_drawn(apps, page)) != page.body:
            pages.objects.filter(pk=page.pk).update(body=body)
            page.revisions.filter(body=page.body).update(body=body)
            page.body = body
        words = words_of(page)
        rows.objects.filter(page=page.pk).update(**{name: getattr(words, name) for name in COLUMNS})
        links.objects.filter(page=page.pk).delete()
        links.objects.bulk_create(
            links(page_id=page.pk, target=each.target, secret=each.secret, wants=each.wants)
            for each in links_of(page)
        )


def with_players_lines_drawn(apps: Any, page: Any) -> str:
    seats = apps.get_model("campaign", "Membership").objects.filter(campaign=page.campaign_id, role="player")
    body: str = page.body
    for each in reversed([each for each in passages.find(body) if each.unused]):
        first = page.revisions.filter(body__contains=body[each.start : each.end].strip()).order_by("pk")[:1]
        if any(seats.filter(user=revision.author_id).exists() for revision in first):
            at = body.index("[", each.start)
            body = f"{body[:at]}\\{body[at:]}"
    return body


class Migration(migrations.Migration):
    dependencies = [("world", "0011_fill_cards")]

    operations = [migrations.RunPython(index_again, migrations.RunPython.noop)]
