"""A character that waits for approval makes no saves or tests, as its sheet says."""

from characters.creation import actions as creation
from characters.models import ChangeRequest
from characters.pool import creation as pool_creation
from characters.sheet import edits
from delvekeep.demo.pool import OSWIN
from tests.cast import sample
from tests.delvekeep.api.calling import Caller


def rolls_only_once_approved(group, hero, path, order):
    caller, address = Caller(group.player), f"/characters/{hero.pk}/{path}"
    assert "needs the GM's approval" in caller.post(address, order).text
    group.gm.do(edits.approve, ChangeRequest.objects.get())
    assert caller.post(address, order).status_code == 200


def test_a_save(group, gm, player):
    gm.do(edits.require_approval, True)
    hero = player.do(creation.bring_in, sample("sefa"), "typed in")
    rolls_only_once_approved(group, hero, "save", {"attribute": "DEX", "target": 10})


def test_a_test(pool_group):
    pool_group.gm.do(edits.require_approval, True)
    hero = pool_group.player.do(pool_creation.upload, OSWIN)
    rolls_only_once_approved(pool_group, hero, "test", {"attribute": "Body"})
