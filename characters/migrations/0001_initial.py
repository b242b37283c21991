import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("npc", models.BooleanField(default=False)),
                (
                    "standing",
                    models.CharField(
                        choices=[("active", "At the table"), ("benched", "Benched"), ("retired", "Retired")],
                        default="active",
                        max_length=10,
                    ),
                ),
                (
                    "shown",
                    models.CharField(
                        choices=[
                            ("hidden", "Hidden"),
                            ("named", "Name and rough condition"),
                            ("full", "Everything"),
                        ],
                        default="full",
                        max_length=10,
                    ),
                ),
                ("lost", models.JSONField(default=dict)),
                ("wounded_at", models.JSONField(default=dict)),
                ("last_harm", models.CharField(blank=True, max_length=200)),
                ("dead", models.BooleanField(default=False)),
                ("dismissed", models.BooleanField(default=False)),
                ("race", models.CharField(blank=True, max_length=80)),
                ("character_class", models.CharField(blank=True, max_length=80)),
                ("god", models.CharField(blank=True, max_length=80)),
                ("order", models.CharField(blank=True, max_length=80)),
                ("homeland", models.CharField(blank=True, max_length=80)),
                ("motivation", models.CharField(blank=True, max_length=200)),
                ("backstory", models.TextField(blank=True)),
                ("portrait", models.CharField(blank=True, max_length=64)),
                ("attributes", models.JSONField(default=dict)),
                ("xp", models.BigIntegerField(default=0)),
                ("level_taken", models.PositiveIntegerField(default=1)),
                ("edges", models.JSONField(default=list)),
                ("pack_dropped", models.BooleanField(default=False)),
                ("mr", models.PositiveIntegerField(blank=True, null=True)),
                ("con_mr", models.PositiveIntegerField(blank=True, null=True)),
                ("armour", models.PositiveIntegerField(default=0)),
                ("tags", models.JSONField(default=list)),
                ("abilities", models.JSONField(default=list)),
                ("missile_range", models.PositiveIntegerField(default=0)),
                ("powers", models.JSONField(default=list)),
                ("health", models.CharField(blank=True, max_length=20)),
                ("skills", models.JSONField(default=dict)),
                ("attribute_points", models.PositiveIntegerField(default=0)),
                ("skill_points", models.PositiveIntegerField(default=0)),
                ("wakes_at", models.BigIntegerField(blank=True, null=True)),
                ("spared", models.BooleanField(default=False)),
                (
                    "borrower",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="ChangeRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("change", models.JSONField()),
                ("summary", models.TextField()),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("declined", models.BooleanField(default=False)),
                ("note", models.CharField(blank=True, max_length=200)),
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
            name="Bout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sides", models.JSONField()),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("secrecy", models.CharField(max_length=10)),
                ("began", models.PositiveBigIntegerField()),
                ("settled", models.BooleanField(default=False)),
                ("dealt", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "second",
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
            name="Death",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game_time", models.BigIntegerField()),
                ("cause", models.CharField(blank=True, max_length=200)),
                ("level", models.PositiveIntegerField()),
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
                        related_name="deaths",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score_faces", models.JSONField(default=list)),
                ("race_faces", models.JSONField(default=list)),
                ("character_class", models.CharField(blank=True, max_length=80)),
                ("god", models.CharField(blank=True, max_length=80)),
                ("order", models.CharField(blank=True, max_length=80)),
                ("attributes", models.JSONField(default=dict)),
                ("race", models.CharField(blank=True, max_length=80)),
                ("raised", models.CharField(blank=True, max_length=3)),
                ("lowered", models.CharField(blank=True, max_length=3)),
                ("arms", models.CharField(blank=True, max_length=20)),
                ("weapons", models.JSONField(default=list)),
                ("outfit", models.JSONField(default=dict)),
                ("homeland", models.CharField(blank=True, max_length=80)),
                ("motivation", models.CharField(blank=True, max_length=200)),
                ("backstory", models.TextField(blank=True)),
                ("portrait", models.CharField(blank=True, max_length=64)),
                ("npc_shown", models.CharField(blank=True, max_length=10)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("gold_face", models.PositiveSmallIntegerField(default=0)),
                ("skills", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("plain", "Plain"),
                            ("burning", "Burning"),
                            ("poisoned", "Poisoned"),
                            ("coating", "Coating"),
                            ("place", "Place"),
                            ("potion", "Potion"),
                        ],
                        default="plain",
                        max_length=10,
                    ),
                ),
                ("modifiers", models.JSONField(default=dict)),
                ("magical", models.BooleanField(default=False)),
                ("condition", models.CharField(blank=True, max_length=30)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("secret", models.BooleanField(default=False)),
                ("harmful", models.BooleanField(default=False)),
                ("started", models.BigIntegerField()),
                ("ends", models.BigIntegerField(blank=True, null=True)),
                ("strength", models.PositiveIntegerField(default=1)),
                ("attribute", models.CharField(blank=True, max_length=3)),
                ("taken", models.PositiveIntegerField(default=0)),
                ("ticks", models.JSONField(default=list)),
                ("tick_every", models.PositiveIntegerField(default=0)),
                ("next_tick", models.BigIntegerField(blank=True, null=True)),
                ("part", models.CharField(blank=True, max_length=20)),
                ("size", models.BigIntegerField(default=0)),
                ("detail", models.CharField(blank=True, max_length=200)),
                ("caster_int", models.BigIntegerField(default=0)),
                ("against", models.JSONField(default=list)),
                ("source", models.BigIntegerField(blank=True, null=True)),
                ("ends_when_hurt", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "caster",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="effects",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="LevelUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", models.PositiveIntegerField()),
                ("gains", models.JSONField(default=dict)),
                ("edge", models.CharField(blank=True, max_length=200)),
                ("game_time", models.BigIntegerField()),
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
                        related_name="level_ups",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PendingRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ask", models.PositiveBigIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("single", "Each alone"), ("together", "Together"), ("opposed", "Opposed")],
                        max_length=10,
                    ),
                ),
                ("opposes", models.BooleanField(default=False)),
                ("attribute", models.CharField(max_length=3)),
                ("target", models.IntegerField(default=0)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("secrecy", models.CharField(max_length=10)),
                ("doubled", models.BooleanField(default=False)),
                ("veiled", models.BooleanField(default=False)),
                ("sequel", models.JSONField(default=dict)),
                ("faces", models.JSONField(default=list)),
                ("total", models.IntegerField(default=0)),
                ("offered_in", models.PositiveBigIntegerField(null=True)),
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
                        related_name="pending_rolls",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PendingTrial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attribute", models.CharField(max_length=20)),
                ("skill", models.CharField(blank=True, max_length=80)),
                ("difficulty", models.CharField(max_length=20)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("secrecy", models.CharField(max_length=10)),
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
            name="PointGrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("skill_points", models.IntegerField()),
                ("attribute_points", models.IntegerField()),
                ("reason", models.CharField(max_length=200)),
                ("game_time", models.BigIntegerField()),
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
                        related_name="point_grants",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Purse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gold", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("where", models.CharField(default="pack", max_length=10)),
                ("quantity", models.PositiveIntegerField(default=1)),
                ("plus", models.PositiveSmallIntegerField(default=0)),
                ("cut_down", models.BooleanField(default=False)),
                ("attribute", models.CharField(blank=True, max_length=3)),
                ("power", models.PositiveSmallIntegerField(default=0)),
                ("built", models.BooleanField(default=False)),
                ("backed", models.BooleanField(default=False)),
                ("giant", models.BooleanField(default=False)),
                ("loot", models.BooleanField(default=False)),
                ("weight", models.PositiveIntegerField(default=0)),
                ("worth", models.BigIntegerField(default=0)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("spent", models.PositiveSmallIntegerField(default=0)),
                ("recharges", models.BigIntegerField(blank=True, null=True)),
                ("destination", models.CharField(blank=True, max_length=80)),
                ("journey", models.JSONField(blank=True, default=dict)),
                ("mark", models.BigIntegerField(blank=True, null=True)),
                ("truth", models.JSONField(blank=True, default=list)),
                ("grade", models.PositiveSmallIntegerField(default=0)),
                ("skills", models.JSONField(blank=True, default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "purse",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="items",
                        to="characters.purse",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="character",
            name="purse",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="character",
                to="characters.purse",
            ),
        ),
        migrations.CreateModel(
            name="ReviewMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("through", models.PositiveBigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="XpEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("reason", models.CharField(max_length=200)),
                ("game_time", models.BigIntegerField()),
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
                        related_name="xp_log",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="PrivateNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("character_id", models.BigIntegerField()),
                ("text", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("author", "character_id"), name="one_private_note")
                ],
            },
        ),
    ]
