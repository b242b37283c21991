from characters.harm.actions import hurt
from characters.models import Effect, PendingRoll
from magic.models import Casting
from tests.magic.casting.test_casting import SCORES


def test_a_cast_goes_on_when_its_target_is_too_far_gone_to_save(group, borin):
    wizard = group.hero("aldric", character_class="Wizard", attributes=SCORES, items=(), lost={})
    group.player.post("cast", wizard, power="Confusion", at=borin.pk)
    group.gm.do(hurt, borin, group.loaded(borin).view.health.value)
    assert group.gm.post("answer_save", PendingRoll.objects.get()).status_code == 200
    assert not group.gm.last_event().rolled and not Casting.objects.exists()
    assert Effect.objects.get(character=borin).name == "Confusion"
