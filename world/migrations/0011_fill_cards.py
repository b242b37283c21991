"""What the tree and the cards show of the pages that are already there."""

from typing import Any

from django.db import migrations

from plumbing.batches import each_of
from world.wiki.search import words_of

COLUMNS = ("sort_key", "opening", "pictures", "open_pictures")


def fill(apps: Any, editor: Any) -> None:
    rows = apps.get_model("world", "PageWords").objects
    for page in each_of(apps.get_model("world", "Page").objects.filter(deleted=False)):
        words = words_of(page)
        rows.filter(page=page.pk).update(**{name: getattr(words, name) for name in COLUMNS})


class Migration(migrations.Migration):
    dependencies = [("world", "0010_cards")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
