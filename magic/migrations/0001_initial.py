import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CraftingJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=200)),
                ("makes", models.JSONField()),
                ("takes", models.JSONField(default=dict)),
                ("materials", models.BigIntegerField()),
                ("started", models.BigIntegerField()),
                ("due", models.BigIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        blank=True, choices=[("made", "Made"), ("failed", "Failed")], max_length=10
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="crafting_jobs",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
