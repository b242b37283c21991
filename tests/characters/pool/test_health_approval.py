"""With approval on, better health waits for the GM and worse health does not."""

import pytest

from campaign.engine.refusal import Refusal
from characters.approval.proposals import proposals
from characters.models import ChangeRequest, Character
from characters.pool.enrolment import enrol
from characters.pool.health import set_health
from characters.sheet import edits
from delvekeep.demo.pool import OSWIN
from rules.pool import Health
from tests.delvekeep.api.calling import Caller


@pytest.fixture
def oswin(pool_group):
    hero = pool_group.player.do(enrol, OSWIN)
    pool_group.gm.do(set_health, hero, Health.INJURED)
    pool_group.gm.do(edits.require_approval, True)
    return hero


def health(hero):
    return Character.objects.get(pk=hero.pk).health


def shown(gm):
    return [row for each in proposals(gm.seat, ChangeRequest.objects.all()) for row in each.rows]


def test_better_health_waits_and_the_latest_request_stands(pool_group, oswin):
    gm, player = pool_group.gm, pool_group.player
    assert "approval" in player.get("pool_health", oswin, preview=1, health="great").text
    player.post("pool_health", oswin, health="great")
    assert Caller(player).post(f"/characters/{oswin.pk}/health", {"health": "healthy"}).status_code == 200
    assert (health(oswin), shown(gm)) == ("injured", [("Health", "Sick, injured or tired → Healthy")])
    gm.do(edits.approve, ChangeRequest.objects.get())
    assert health(oswin) == "healthy"


def test_worse_health_counts_at_once_and_undoing_it_waits(pool_group, oswin):
    gm, player = pool_group.gm, pool_group.player
    player.post("pool_health", oswin, health="badly_injured")
    assert (health(oswin), shown(gm)) == ("badly_injured", [])
    player.undo()
    assert (health(oswin), shown(gm)) == (
        "badly_injured",
        [("Health", "Badly injured → Sick, injured or tired")],
    )


@pytest.mark.parametrize("since", [Health.DEAD, Health.UNCONSCIOUS, Health.GREAT])
def test_an_old_request_neither_raises_the_fallen_nor_harms(pool_group, oswin, since):
    pool_group.player.post("pool_health", oswin, health="healthy")
    pool_group.gm.do(set_health, oswin, since)
    with pytest.raises(Refusal, match="no longer fits"):
        pool_group.gm.do(edits.approve, ChangeRequest.objects.get())
