from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("world", "0009_fill_page_names")]

    operations = [
        migrations.AddField("pagewords", "sort_key", models.TextField(default="")),
        migrations.AddField("pagewords", "opening", models.TextField(default="")),
        migrations.AddField("pagewords", "pictures", models.JSONField(default=list)),
        migrations.AddField("pagewords", "open_pictures", models.JSONField(default=list)),
    ]
