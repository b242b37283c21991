from characters.models import Effect
from magic import outcomes
from rules import tnt
from rules.tnt.powers import Part

THUNDER = tnt.Power(
    name="Thunder",
    description="",
    lists=("spells",),
    duration=10,
    save="",
    parts=(Part(kind="damage", flat=7), Part(kind="condition", condition="stunned")),
)


def test_damage_that_a_round_has_dealt_is_not_dealt_again(group, aldric):
    def run(act, caster, target, dealt):
        outcomes.take_effect(act, outcomes.Cast(caster, THUNDER, 1, 12), [target], damage_dealt=dealt)

    for dealt, left in ((True, 40), (False, 33)):
        orc = group.creature(mr=40)
        group.gm.do(run, aldric, orc, dealt)
        assert group.loaded(orc).view.health.value == left
        assert Effect.objects.get(character=orc).condition == "stunned"
