from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("magic", "0002_casts_of_a_character")]

    operations = [
        migrations.RenameModel("Part", "CastParticipant"),
    ]
