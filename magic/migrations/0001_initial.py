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
            name="Casting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("power", models.CharField(max_length=80)),
                ("strength", models.PositiveIntegerField(default=1)),
                ("might", models.IntegerField()),
                ("choices", models.JSONField(default=dict)),
                ("cost", models.PositiveBigIntegerField()),
                ("working", models.JSONField(default=list)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("offered", "Waiting for answers"),
                            ("chanting", "A ritual under way"),
                            ("saving", "Paid for, and waiting for saves"),
                        ],
                        default="offered",
                        max_length=10,
                    ),
                ),
                ("ends", models.BigIntegerField(blank=True, null=True)),
                ("overruled", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "caster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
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
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("leader", "Leader"), ("helper", "Helper"), ("target", "Target")],
                        max_length=10,
                    ),
                ),
                (
                    "reply",
                    models.CharField(
                        choices=[
                            ("asked", "Asked"),
                            ("yes", "Yes"),
                            ("no", "No"),
                            ("unwilling", "Unwilling"),
                        ],
                        default="yes",
                        max_length=10,
                    ),
                ),
                ("rings", models.PositiveIntegerField(default=0)),
                ("daring", models.BooleanField(default=False)),
                ("ask", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "casting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="parts",
                        to="magic.casting",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
