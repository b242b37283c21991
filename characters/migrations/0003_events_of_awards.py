from typing import Any

from django.db import migrations, models


def number_awards(apps: Any, schema_editor: Any) -> None:
    """The row images of an Event name the rows that it made."""
    database = schema_editor.connection.alias
    events = apps.get_model("campaign", "Event").objects.using(database).filter(kind="xp", standing=True)
    for number, images in events.values_list("number", "images").iterator():
        for image in images:
            if image["model"] in ("characters.xpentry", "characters.pointgrant") and not image["before"]:
                rows = apps.get_model(image["model"]).objects.using(database)
                rows.filter(pk=image["pk"]).update(event_number=number)


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_floors_and_scales")]

    operations = [
        migrations.AddField("xpentry", "event_number", models.PositiveBigIntegerField(blank=True, null=True)),
        migrations.AddField(
            "pointgrant", "event_number", models.PositiveBigIntegerField(blank=True, null=True)
        ),
        migrations.RunPython(number_awards, migrations.RunPython.noop),
    ]
