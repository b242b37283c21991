"""Run by `test_third_game`, in a copy of the site that has the folder `coin` among its games."""

import re

from django.urls import reverse

from characters.models import Character
from tests.cast import gather


def test_a_character_is_made_and_rolls(db):
    group = gather(game="coin")
    gm, player = group.gm, group.player
    assert "Heads or Tails" in gm.client.get(reverse("new_campaign")).text
    assert "Make a gambler" in player.get("characters").text
    assert player.post("coin_new", name="Lucky").status_code == 200
    lucky = Character.objects.get()
    assert "Lucky, Luck 3" in player.get("sheet", lucky).text
    assert player.post("coin_toss", lucky, faces="1 2 2").status_code == 200
    assert gm.last_event().lines[0]["total"] == 5
    assert group.friend.post("coin_toss", lucky).status_code == 403
    assert "Lucky tosses the coins." in group.spectator.get("table").text
    assert gm.post("pass_time", span="1 h").status_code == 200
    gm.undo()
    assert gather("2").gm.post("coin_new", name="Stray").status_code == 404
    assert player.post("random_character").status_code == 404
    shared = "campaign table characters party whole_log wiki rules house_rules downloads campaign_settings"
    for route in shared.split():
        page = gm.get(route)
        assert page.status_code == 200, route
        assert not re.search("/print/|Drop loot", page.text), route
    for route in ("campaign", "table"):
        assert player.get(route, after=0).status_code == 200
