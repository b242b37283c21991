from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_events_of_awards")]

    operations = [
        migrations.RenameModel("Bout", "OpposedTest"),
        migrations.RenameModel("PendingTrial", "PendingSkillTest"),
    ]
