from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("world", "0004_night_awards")]

    operations = [
        migrations.RenameModel("Mark", "PartyMark"),
    ]
