import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0009_side_scenes"),
        ("world", "0007_imported_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="link",
            name="wants",
            field=models.CharField(blank=True, db_index=True, default="", max_length=220),
        ),
        migrations.CreateModel(
            name="PageName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=220)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="names", to="world.page"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "name", "page"], name="page_by_name")],
            },
        ),
    ]
