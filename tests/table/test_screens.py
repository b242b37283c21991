from datetime import timedelta

from django.apps import apps
from django.utils import timezone

from campaign.models import Campaign, GameRow
from characters.models import Character
from characters.saves.actions import SaveRequest
from characters.saves.answers import call_for_save
from combat.fights.actions import start_fight
from combat.rounds.roll import roll_round
from delvekeep import demo
from delvekeep.tasks import purge_campaigns


def test_the_table_takes_the_same_few_queries_however_many_sit_at_it(group, gm, player, borin, sefa):
    gm.do(roll_round, gm.do(start_fight, [borin, sefa], "6 orcs 20", "named"))
    gm.do(call_for_save, [borin, sefa], SaveRequest("DEX", 10))
    few = [gm.queries("table"), player.queries("table")]
    gm.do(call_for_save, [group.hero("aldric") for _ in range(12)], SaveRequest("DEX", 10))
    assert [gm.queries("table"), player.queries("table")] == few
    assert max(few) <= 25


def test_the_site_owner_loads_the_demo_and_runs_it(gm, player):
    assert player.client.post("/demo/").status_code == 403
    gm.user.is_site_owner = True
    gm.user.save()
    loaded = [gm.client.post("/demo/").context["demo"] for _ in range(2)]
    assert loaded[0].gm.username != loaded[1].gm.username
    table = gm.client.get(loaded[1].table).text
    assert "Lurker in the Well" in table
    assert "The party wins by" in table
    assert "The party loses by" not in table
    party = Character.objects.filter(campaign=loaded[1].campaign, npc=False, mr=None, standing="active")
    assert (len(party), len({each.player_id for each in party})) == (4, 2)


def test_a_deleted_campaign_is_purged_whole_after_thirty_days(guarded):
    old, recent = demo.build().campaign, demo.build().campaign
    for pk, days in ((old, 31), (recent, 29)):
        Campaign.objects.filter(pk=pk).update(deleted_at=timezone.now() - timedelta(days=days))
    purge_campaigns.delay()
    tables = [model for model in apps.get_models() if issubclass(model, GameRow)]
    assert {pk for model in tables for pk in model.objects.values_list("campaign", flat=True)} == {recent}
    assert list(Campaign.objects.values_list("pk", flat=True)) == [recent]
