import pytest
from django.core.exceptions import PermissionDenied

from combat.forecast import report as forecast
from combat.models import Combatant, Fight
from rules import tnt


def report(gm, fight, **query):
    return gm.get("fight_forecast", fight, **query).context["report"]


def test_the_gm_sees_the_ratings_the_chances_and_the_plot(gm, fight):
    page = gm.get("fight_forecast", fight)
    shown = page.context["report"]
    assert (shown.rating.value, shown.foes_rating.value) == (123, 120)
    assert shown.outcome.win == pytest.approx(0.93, abs=0.02)
    assert all(text in page.text for text in ("Now: 120", "What is assumed", "Next round, exactly", "Sefa"))


def test_nobody_else_gets_a_forecast(group, fight):
    statuses = [
        each.get("fight_forecast", fight).status_code
        for each in (group.player, group.spectator, group.outsider)
    ]
    assert statuses == [403, 403, 404]
    with pytest.raises(PermissionDenied):
        forecast.report(group.player.seat, [], [])


def test_going_all_out_helps(gm, fight):
    assert report(gm, fight, tactics="all-out").outcome.win > report(gm, fight).outcome.win + 0.03


def test_the_gm_asks_for_the_mr_that_gives_a_chance(gm, fight):
    assert 125 <= report(gm, fight, chance=75).wanted.found.total_mr <= 128


def test_a_chance_out_of_range_is_explained_and_the_rest_is_kept(gm, fight):
    page = gm.get("fight_forecast", fight, chance=100, tactics="all-out")
    assert 'class="error"' in page.text
    assert (page.context["report"].wanted, page.context["report"].tactics) == (None, "all-out")


def test_those_who_have_fled_are_left_out(gm, fight):
    def flee(act):
        orc = Combatant.objects.get(character__name="Orc 6")
        orc.left = "fled"
        orc.save()
        act.say("fight", "An orc runs.")

    gm.do(flee)
    assert report(gm, fight).foes_rating.value == 100


def test_special_abilities_raise_the_foes_rating(group, gm, party):
    harpy = tnt.Creature("Harpy", 50, abilities=("Flight", "Song"))
    assert forecast.report(gm.seat, [*map(group.loaded, party)], [harpy]).foes_rating.value == 60


def test_an_empty_side_is_a_sentence_and_no_error(group, gm, party):
    assert "No foe" in forecast.report(gm.seat, [*map(group.loaded, party)], []).problem


def test_a_quick_fight_is_forecast_in_its_preview_and_never_under_the_lock(gm, party, monkeypatch):
    form = {"line": "7 orcs 20", "shown": "named", "characters": [each.pk for each in party]}
    assert "in plain melee the party wins 0." in gm.get("quick_fight", preview=1, **form).text
    monkeypatch.delattr(forecast, "forecast")
    assert gm.post("quick_fight", **form).status_code == 200
    assert Fight.objects.exists()
