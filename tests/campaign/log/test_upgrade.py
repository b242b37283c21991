"""The data that is read out of the sentences of release 0.1.0."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import QuerySet

from campaign.clock import advance
from campaign.log.upgrade import upgraded_line, upgraded_waivers
from campaign.models import Event
from characters.models import Character
from combat.fights.actions import start_fight
from combat.models import Combatant
from magic.casting.actions import cast, cast_or_declare
from magic.casting.begin import Intent
from magic.models import Casting
from tests.cast import gather
from tests.delvekeep.archive.test_archive import edited, exported, folders, imported  # noqa: F401

NAMES = [(1, "Al"), (2, "Aldric"), (3, "Orc 2")]
SCORES = {"STR": 10, "DEX": 10, "CON": 30, "INT": 16, "LUC": 10, "CHA": 10, "ESS": 40}
OLD_RITUAL = "A ritual cannot be held in a fight, and Borin is in one."
OLD_ESS = "Too little ESS: Hag has 1 to spend and needs 2."


@pytest.mark.parametrize(
    ("kind", "text", "about", "data"),
    [
        ("harm", "Aldric hits Orc 2.", [2, 3], {}),
        ("fight", "A fight begins: Al against Orc 2.", [1, 3], {"begins": "Al against Orc 2."}),
        ("fight", "The fight ends after 2 rounds. Won.", [], {"ends": ""}),
        ("fight", "The conflict ends: Ambush.", [], {"ends": "Ambush."}),
        ("xp", "Al loses 1,200 XP: Raised", [1], {"name": "Al", "xp": -1200}),
        ("character", "Al, a Dwarf Warrior, played by jo.b.", [1], {"player": "jo.b"}),
        ("map", "“Well” is pinned.", [], {"titles": ["Well"]}),
        ("reveal", "Revealed in “Well”: Dry.", [], {"page": "Well", "quote": "Dry.", "titles": ["Well"]}),
        ("chat", "A fight begins: “Al” gains 5 XP: no", [1], {}),
    ],
)
def test_a_line_gains_what_its_sentence_said(kind, text, about, data):
    old = {"kind": kind, "text": text}
    assert upgraded_line(old, NAMES) == old | {"about": about, "data": data}


def test_a_title_with_quotation_marks_of_its_own_is_still_found():
    line = upgraded_line({"kind": "page", "text": "New place: “The “Dry” Well”."}, [])
    assert "The “Dry” Well" in line["data"]["titles"]


def test_overruled_sentences_become_codes_for_the_one_whom_they_named():
    old = ["Too little ESS: Aldric has 3 to spend and needs 1,024.", "Al does not know Summon.", "Other."]
    new = [{"rule": "too_little_ess", "of": 2}, {"rule": "unknown_power", "of": None}]
    assert upgraded_waivers(old, NAMES) == upgraded_waivers(new, NAMES) == new


@pytest.fixture
def group(db, settings):
    """A ritual and a declared spell that both stand by the GM's word. Unguarded, for the migration."""
    settings.DICE_SEED = 1
    group = gather()
    wizard = group.hero("borin", character_class="Wizard", attributes=SCORES)
    hag = group.hero("borin", name="Hag", character_class="Wizard", attributes=SCORES | {"ESS": 5})
    group.gm.do(start_fight, [wizard, hag], "Orc 20")
    group.gm.do(cast, wizard, Intent("Summon", choices={"name": "Imp"}), overrule="Cornered")
    armour = Intent("Magical Armour", 4)
    group.gm.do(lambda act: cast_or_declare(act, group.loaded(hag), armour, [hag]), overrule="Last breath")
    return group


def assert_waivers_hold(gm):
    hag = Combatant.objects.get(campaign=gm.campaign, character__name="Hag")
    assert {"rule": "too_little_ess", "of": hag.character_id} in hag.declaration["deed"]["overruled"]
    ritual = Casting.objects.get(campaign=gm.campaign)
    assert [each["rule"] for each in ritual.overruled] == ["ritual_in_fight"]
    assert "A fight begins" in gm.get("whole_log", character=hag.character_id).text
    gm.do(advance, ritual.ends - gm.seat.now)
    assert Character.objects.filter(campaign=gm.campaign, name="Imp").exists()


def as_in_the_release(lines):
    return [{key: value for key, value in line.items() if key not in ("about", "data")} for line in lines]


def test_the_migration_upgrades_lines_and_waivers(group):
    apps = MigrationLoader(None).project_state().apps
    began = Event.objects.get(kind="fight").lines
    # 0.1.0 had one fight at a time, so its lines need not say which.
    del began[0]["data"]["opened"]
    for event in Event.objects.all():
        Event.objects.filter(pk=event.pk).update(lines=as_in_the_release(event.lines))
    QuerySet(apps.get_model("magic.Casting")).update(overruled=[OLD_RITUAL])
    hag = apps.get_model("combat.Combatant").objects.get(character__name="Hag")
    hag.declaration["deed"]["overruled"] = [OLD_ESS]
    hag.save()

    migration = import_module("combat.migrations.0004_events_carry_data")
    migration.read_sentences(apps, SimpleNamespace(connection=connection))

    assert Event.objects.get(kind="fight").lines == began
    assert_waivers_hold(group.gm)


@pytest.mark.parametrize("old", [False, True])
def test_an_archive_brings_its_lines_and_waivers_under_new_ids(group, old):
    def age(tables):
        for event in tables["events"]:
            event["lines"] = as_in_the_release(event["lines"])
        tables["castings"][0]["overruled"] = [OLD_RITUAL]
        for row in tables["combatants"]:
            if "deed" in row["declaration"]:
                row["declaration"]["deed"]["overruled"] = [OLD_ESS]

    archive = exported(group.gm)
    assert_waivers_hold(imported(edited(archive, age) if old else archive))
