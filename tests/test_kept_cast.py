import pytest
from django.db import transaction
from django.utils import timezone

from tests.cast import gather
from tests.kept_cast import MODELS, gathered


def outline(group):
    counts = {table: model._base_manager.count() for table, model in MODELS.items()}
    return counts, [each.reads() for each in (group.gm, group.player)], group.spectator.seat.role


@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_a_cast_that_is_put_back_is_like_a_new_one(guarded, game):
    with transaction.atomic():
        new = outline(gather("", game))
        transaction.set_rollback(True)
    assert outline(gathered("", game)) == new


def test_a_cast_that_is_put_back_is_as_young_as_a_new_one(guarded):
    with transaction.atomic():
        first = gathered().gm.last_event().at
        transaction.set_rollback(True)
    assert first < gathered().gm.last_event().at < timezone.now()
