from typing import Any

from django.db import migrations

from campaign.log.index import play_headings


def file_the_play(apps: Any, editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(editor.connection.alias)

    filed = rows("campaign.LogIndexEntry")
    for campaign, last in list(rows("campaign.Campaign").values_list("pk", "last_event")):
        events = rows("campaign.Event").filter(campaign=campaign)
        for first in range(0, last + 1, 500):
            batch = events.filter(number__range=(first, first + 499)).values_list("number", "lines", "by_gm")
            filed.bulk_create(
                filed.model(campaign_id=campaign, heading=heading, number=number)
                for number, lines, by_gm in list(batch)
                for heading in sorted(play_headings(lines, by_gm))
            )


class Migration(migrations.Migration):
    dependencies = [("table", "0002_questions")]

    operations = [migrations.RunPython(file_the_play, migrations.RunPython.noop)]
