"""Braces that were stored before there were cues stay ordinary text."""

from typing import Any

from django.db import migrations

from rules.markdown.plain_braces import escaped
from world.wiki import search as wiki
from world.wiki.link_index import links_of

TEXTS = (("Page", "body"), ("Revision", "body"), ("Revision", "revealed"), ("Recap", "text"))


def escape_braces(apps: Any, editor: Any) -> None:
    for name, column in TEXTS:
        rows = apps.get_model("world", name).objects
        for pk in list(rows.filter(**{f"{column}__contains": "{"}).values_list("pk", flat=True)):
            text = rows.values_list(column, flat=True).get(pk=pk)
            if (plain := escaped(text)) != text:
                rows.filter(pk=pk).update(**{column: plain})
                if name == "Page":
                    index(apps, rows.get(pk=pk))


def index(apps: Any, page: Any) -> None:
    """An earlier migration may have indexed it as if those were cues."""
    link_model, words = apps.get_model("world", "Link"), wiki.words_of(page)
    link_model.objects.filter(page=page.pk).delete()
    link_model.objects.bulk_create(
        link_model(page_id=page.pk, target=each.target, secret=each.secret) for each in links_of(page)
    )
    apps.get_model("world", "PageWords").objects.filter(page=page.pk).update(
        open=words.open, secret=words.secret
    )


class Migration(migrations.Migration):
    dependencies = [("world", "0005_plain_names")]

    operations = [migrations.RunPython(escape_braces, migrations.RunPython.noop)]
