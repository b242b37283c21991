import pytest

from characters.models import XpEntry


def test_an_award_is_kept_in_the_xp_log_with_its_reason(group, gm, borin, sefa):
    before = sefa.xp
    awarded = XpEntry.objects.exclude(pk__in=[each.pk for each in XpEntry.objects.all()])
    gm.post("award_xp", who=[borin.pk, sefa.pk], amount="1,000", reason="The orcs")
    assert group.loaded(sefa).character.xp == before + 1000
    assert list(awarded.values_list("amount", "reason")) == [(1000, "The orcs")] * 2
    gm.undo()
    assert group.loaded(sefa).character.xp == before
    assert not awarded.exists()


@pytest.mark.parametrize("amount", ["", "many", "12,5", "1.5", "-99999", "9" * 30])
def test_a_bad_amount_changes_nothing(gm, borin, amount):
    assert "amount" in gm.post("award_xp", who=[borin.pk], amount=amount, reason="?").json()["errors"]
    assert not XpEntry.objects.exists()


def test_players_award_nothing(player, borin):
    assert player.post("award_xp", who=[borin.pk], amount=100, reason="Charm").status_code == 403


def test_healing_stops_at_what_was_lost(group, gm, borin):
    whole = group.loaded(borin).view.health.value
    gm.post("harm", who=[borin.pk], change="hurt", points=5, attribute="CON")
    assert group.loaded(borin).view.health.value == whole - 5
    gm.post("harm", who=[borin.pk], change="heal", points=9, attribute="CON")
    assert gm.reads()[-1] == f"Borin regains 5 CON, and has {whole} left."
