from typing import Any

from django.db import migrations

from campaign.log.upgrade import upgraded_line, upgraded_waivers


def read_sentences(apps: Any, editor: Any) -> None:
    def rows(label: str, campaign: Any) -> Any:
        return apps.get_model(label).objects.using(editor.connection.alias).filter(campaign=campaign)

    for campaign in apps.get_model("campaign.Campaign").objects.using(editor.connection.alias):
        names = list(rows("characters.Character", campaign).filter(dismissed=False).values_list("pk", "name"))
        events = rows("campaign.Event", campaign).only("lines")
        for first in range(0, campaign.last_event + 1, 500):
            batch = list(events.filter(number__range=(first, first + 499)))
            for event in batch:
                event.lines = [upgraded_line(line, names) for line in event.lines]
            events.bulk_update(batch, ["lines"])
        for casting in rows("magic.Casting", campaign):
            casting.overruled = upgraded_waivers(casting.overruled, names)
            casting.save()
        for combatant in rows("combat.Combatant", campaign).filter(declaration__has_key="deed"):
            deed = combatant.declaration["deed"]
            deed["overruled"] = upgraded_waivers(deed.get("overruled", []), names)
            combatant.save()


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0002_plain_names"),
        ("characters", "0004_plain_names"),
        ("combat", "0003_combatant_typed_for"),
        ("magic", "0003_plain_names"),
    ]

    operations = [migrations.RunPython(read_sentences)]
