"""The names of the pages that are already there, and those that their links wait for."""

from typing import Any

from django.db import migrations

from plumbing.batches import batches
from world.wiki.link_index import wants
from world.wiki.search import names_of


def fill(apps: Any, editor: Any) -> None:
    page_model, name_model, link_model = (apps.get_model("world", it) for it in ("Page", "PageName", "Link"))
    pages = page_model.objects.filter(deleted=False).only("title", "aliases", "campaign_id")
    for some in batches((name for page in pages for name in names_of(page)), most=500):
        name_model.objects.bulk_create(
            name_model(page_id=each.page_id, campaign_id=each.campaign_id, name=each.name) for each in some
        )
    for target in set(link_model.objects.values_list("target", flat=True)):
        if name := wants(target):
            link_model.objects.filter(target=target).update(wants=name)


class Migration(migrations.Migration):
    dependencies = [("world", "0008_page_names")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
