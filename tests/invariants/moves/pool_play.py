from campaign.clock import advance
from characters.models import Character, OpposedTest, PendingSkillTest
from characters.pool import health, opposed_tests, scores, skill_tests
from characters.pool.hands import Approach
from combat.conflicts import actions
from combat.models import Conflict, Contender
from rules.clock import HOUR
from rules.pool import Health, npc_lines, standard_book
from rules.pool.skill_tests import Difficulty
from tests.invariants.moves import anyone, heroes, pick, player_of

GAME = "pool"


def _trial(rng):
    return skill_tests.SkillTest(Approach("Body", "Stealth"), rng.choice(list(Difficulty)))


def _conflict(group):
    conflict = Conflict.objects.first()
    return conflict or group.gm.do(actions.begin, "Ambush", list(Character.objects.filter(npc=False)))


def _contender(group, rng):
    return pick(rng, _conflict(group).contenders.all())


def _oppose(group, now):
    def oppose(act):
        first, second = ((each, Approach("Body")) for each in Character.objects.filter(npc=False)[:2])
        return opposed_tests.oppose(act, first, second, now=now)

    return group.gm.do(oppose, overrule="Testing")


def _rouse_everyone(group):
    for character in Character.objects.filter(health__in=[Health.UNCONSCIOUS, Health.DEAD]):
        group.gm.do(health.set_health, character, Health.HEALTHY)


def make_a_test(group, rng):
    character = anyone(rng)
    player_of(group, character).do(skill_tests.attempt, character, _trial(rng))


def ask_for_a_test(group, rng):
    group.gm.do(skill_tests.ask, heroes(rng), _trial(rng))


def answer_or_call_off(group, rng):
    if not PendingSkillTest.objects.exists():
        _rouse_everyone(group)
        ask_for_a_test(group, rng)
    group.gm.do(
        rng.choice([skill_tests.answer, skill_tests.call_off]), pick(rng, PendingSkillTest.objects.all())
    )


def move_health(group, rng):
    group.gm.do(health.set_health, anyone(rng), rng.choice([*Health, *[Health.GREAT, Health.HEALTHY] * 4]))


def fall_and_wake(group, rng):
    character = anyone(rng)
    group.gm.do(health.set_health, character, Health.UNCONSCIOUS)
    group.gm.do(health.spare, character)
    group.gm.do(advance, 6 * HOUR)


def grant_points(group, rng):
    group.gm.do(scores.grant_points, heroes(rng), "Courage", rng.randint(-1, 3), rng.randint(0, 1))


def add_npcs(group, rng):
    group.gm.do(
        actions.add_npcs, _conflict(group), npc_lines.read_lines("Rat, Swim 1, simple gear", standard_book())
    )


def steer_a_contender(group, rng):
    contender = _contender(group, rng)
    group.gm.do(actions.set_approach, contender, Approach("Social", "Disguise"))
    group.gm.do(rng.choice([actions.change_sides, actions.take_out]), contender)


def face_someone(group, rng):
    _rouse_everyone(group)
    if _conflict(group).contenders.count() < 2:
        add_npcs(group, rng)
    group.gm.do(
        actions.face, _contender(group, rng), pick(rng, Contender.objects.all()), now=rng.random() < 0.5
    )


def settle_an_opposed_test(group, rng):
    opposed = OpposedTest.objects.filter(settled=False).first() or _oppose(group, now=False)
    if rng.random() < 0.3:
        group.gm.do(opposed_tests.call_off, opposed)
    else:
        group.gm.do(opposed_tests.answer, opposed, opposed.pair[opposed.unrolled[0]], overrule="Testing")


def hurt_a_loser(group, rng):
    group.gm.do(actions.hurt_loser, _oppose(group, now=True))


def end_the_conflict(group, rng):
    group.gm.do(actions.end, _conflict(group), rng.random() < 0.5, rng.choice(["apply", "discard"]))


def break_away_into_another_conflict(group, rng):
    contender = _contender(group, rng)
    group.gm.do(actions.take_out, contender)
    other = group.gm.do(actions.begin, "The chase", [contender.character])
    group.gm.do(actions.add_npcs, other, npc_lines.read_lines("Dog, Swim 1", standard_book()))
