"""The GM is told before a night is paid for twice."""

from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from campaign.models import Event
from characters.models import Character
from tests.pool.company import travellers
from tests.table.test_archive import exported, imported
from world import night_awards
from world.actions import nights
from world.models.nights import Night


def play(gm, title="The crypt"):
    night = gm.do(nights.start, None, title)
    gm.do(nights.end, night, Decimal(3), [])
    return Night.objects.get(pk=night.pk)


def award(gm, hero, night=None, route="award_xp", **fields):
    address = gm.url(route) + (f"?night={night.pk}" if night else "")
    return gm.client.post(address, {"who": [hero.pk], **fields}, headers={"HX-Request": "true"})


def told(response):
    assert response.status_code == 422 and response.json()["overridable"]
    return response.json()["errors"][""][0]


def xp(character):
    return Character.objects.get(pk=character.pk).xp - character.xp


def test_a_second_award_waits_for_the_gms_word(gm, borin, sefa):
    night = play(gm)
    assert f"night={night.pk}" in gm.get("night", night).text
    award(gm, borin, night, hours=3)
    for again in (award(gm, borin, night, amount=5, reason="More"), award(gm, borin, hours=3)):
        assert told(again).startswith("Borin was already awarded for “The crypt”: “Borin gains 300 XP")
    assert xp(borin) == 300
    assert award(gm, sefa, night, hours=3).status_code == 200
    assert told(award(gm, borin, night, who=[borin.pk, sefa.pk], hours=3)).endswith("So was Sefa.")
    award(gm, borin, night, hours=1, overrule="We ran late")
    assert xp(borin) == 400


def test_hours_awarded_before_the_night_ends_count_and_other_xp_does_not(gm, borin):
    night = gm.do(nights.start)
    for fields in ({"amount": 50, "reason": "Orcs"}, {"hours": 3}, {"amount": 50, "reason": "Orcs"}):
        assert award(gm, borin, **fields).status_code == 200
    gm.do(nights.end, Night.objects.get(), Decimal(3), [])
    assert "300 XP" in told(award(gm, borin, night, hours=3))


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
    assert night_awards.awarded(gm.seat, second) == []
    assert award(gm, borin, second, hours=3).status_code == 200


def test_an_imported_campaign_knows_what_was_awarded(gm, borin, settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    first, _ = play(gm), play(gm, "The tower")
    award(gm, borin, first, hours=3)
    heir = imported(exported(gm))
    copies = Night.objects.filter(campaign=heir.campaign)
    assert [len(night_awards.awarded(heir.seat, night)) for night in copies] == [1, 0]


def test_a_group_that_starts_no_nights_is_told_on_the_same_evening(gm, borin):
    award(gm, borin, hours=3)
    assert told(award(gm, borin, hours=4)).startswith("Borin was already awarded in the last 12 hours")
    Event.objects.update(at=timezone.now() - timedelta(days=1))
    assert award(gm, borin, hours=3).status_code == 200


def test_points_for_a_night_of_the_dice_pool_game(pool_group):
    gm, (mira, _) = pool_group.gm, travellers(pool_group)
    night, grant = play(gm), {"route": "grant_points", "skill_points": 1, "reason": "The ferry"}
    award(gm, mira, night, **grant)
    assert "Mira Fenn: +1 skill point" in told(award(gm, mira, night, **grant))
    assert award(gm, mira, **grant).status_code == 200
