"""The GM is told before a night is paid for twice."""

from datetime import timedelta
from decimal import Decimal
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from campaign.engine.recording import recording
from campaign.models import Event
from characters.models import Character, XpEntry
from characters.sheet import edits
from tests.characters.pool.company import travellers
from tests.delvekeep.api.calling import Caller
from tests.delvekeep.archive.test_archive import exported, imported
from world.models.nights import Night
from world.nights import actions as nights, awards


def play(gm, title="The crypt"):
    night = gm.do(nights.start, None, title)
    gm.do(nights.end, night, Decimal(3), [])
    return Night.objects.get(pk=night.pk)


def award(gm, hero, night=None, route="award_xp", **fields):
    address = gm.url(route) + (f"?night={night.pk}" if night else "")
    return gm.client.post(address, {"who": [hero.pk], **fields}, headers={"HX-Request": "true"})


def told(response):
    assert response.status_code == 422 and not response.json()["overridable"]
    return response.json()["errors"]["again"][0]


def xp(character):
    return Character.objects.get(pk=character.pk).xp - character.xp


def test_a_second_award_waits_for_the_gms_word(gm, borin, sefa):
    night = play(gm)
    assert f"night={night.pk}" in gm.get("night", night).text
    award(gm, borin, night, hours=3)
    for again in (award(gm, borin, night, amount=5, reason="More"), award(gm, borin, hours=3)):
        assert told(again).startswith("Already awarded to Borin for “The crypt”: +300 XP (3 hours of play")
    assert xp(borin) == 300
    assert award(gm, sefa, night, hours=3).status_code == 200
    assert "Borin and Sefa" in told(award(gm, borin, night, who=[borin.pk, sefa.pk], hours=3))
    award(gm, borin, night, hours=1, again="on")
    assert xp(borin) == 400


@pytest.mark.parametrize("started", [True, False])
def test_any_second_award_is_told_of_whatever_the_name(gm, borin, started):
    if started:
        gm.do(nights.start)
    flat = {"amount": 300, "reason": "Orcs"}
    assert award(gm, borin, **flat).status_code == 200
    gm.do(edits.rename, borin, "Bor")
    for again in (flat, {"hours": 3}):
        assert "+300 XP (Orcs)" in gm.get("award_xp", preview=1, who=[borin.pk], **again).text
        assert told(award(gm, borin, **again)).startswith("Already awarded to Bor ")
    assert xp(borin) == 300


def test_an_award_during_the_night_counts_after_its_end(gm, borin):
    night = gm.do(nights.start)
    award(gm, borin, amount=50, reason="Orcs")
    gm.do(nights.end, Night.objects.get(), Decimal(3), [])
    assert "+50 XP (Orcs)" in told(award(gm, borin, night, hours=3))


def test_a_fights_award_is_stopped_only_by_the_same_again_and_a_programs_never(gm, borin):
    def after_a_fight(reason):
        fields = {"who": [borin.pk], "amount": 50, "reason": reason}
        return gm.client.post(gm.url("award_xp") + "?fight=1", fields, headers={"HX-Request": "true"})

    assert [after_a_fight(foes).status_code for foes in ("Orcs", "Rats", "orcs")] == [200, 200, 422]
    caller, order = Caller(gm), {"character_ids": [borin.pk], "xp": 50, "reason": "A riddle"}
    assert [caller.post("/award", order).status_code for _ in range(2)] == [200, 200]
    assert xp(borin) == 200


def test_an_upgrade_finds_the_events_of_earlier_awards(gm, borin):
    award(gm, borin, hours=3)
    migration = import_module("characters.migrations.0003_events_of_awards")
    entry = XpEntry.objects.get()
    state = MigrationLoader(connection).project_state()
    with recording(borin.campaign_id) as recorder, recorder.write():
        state.apps.get_model("characters.XpEntry").objects.update(event_number=None)
        migration.number_awards(state.apps, SimpleNamespace(connection=connection))
    assert XpEntry.objects.get().event_number == entry.event_number == gm.last_event().number


def test_an_undone_award_or_a_correction_is_not_a_second_award(gm, borin):
    night = play(gm)
    award(gm, borin, night, hours=3)
    gm.undo()
    award(gm, borin, night, hours=2)
    award(gm, borin, night, amount=-50, reason="Too much")
    assert xp(borin) == 150


def test_a_late_award_counts_for_its_own_night(gm, borin):
    first, second = play(gm), play(gm, "The tower")
    award(gm, borin, first, hours=3)
    assert "The crypt" in told(award(gm, borin, first, hours=3))
    assert awards.awarded(gm.seat, second) == []
    assert award(gm, borin, second, hours=3).status_code == 200


def test_an_imported_campaign_knows_what_was_awarded(gm, borin, settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    first, _ = play(gm), play(gm, "The tower")
    award(gm, borin, first, hours=3)
    heir = imported(exported(gm))
    copies = Night.objects.filter(campaign=heir.campaign)
    assert [len(awards.awarded(heir.seat, night)) for night in copies] == [1, 0]
    assert [len(awards.earlier(heir.seat, night)) for night in copies] == [1, 0]


def test_a_group_that_starts_no_nights_is_told_on_the_same_evening(gm, borin):
    award(gm, borin, hours=3)
    assert told(award(gm, borin, hours=4)).startswith("Already awarded to Borin in the last 12 hours")
    Event.objects.update(at=timezone.now() - timedelta(days=1))
    assert award(gm, borin, hours=3).status_code == 200


def test_points_for_a_night_of_the_dice_pool_game(pool_group):
    gm, (mira, _) = pool_group.gm, travellers(pool_group)
    night, grant = play(gm), {"route": "grant_points", "skill_points": 1, "reason": "The ferry"}
    award(gm, mira, night, **grant)
    assert "+1 skill point (The ferry)" in told(award(gm, mira, night, **grant))
    assert "Mira Fenn" in told(award(gm, mira, **grant))
    assert award(gm, mira, again="on", **grant).status_code == 200
