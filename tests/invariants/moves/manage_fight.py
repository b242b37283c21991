from campaign.clock import advance
from characters.gear import goods
from characters.harm.effects import add_effect
from characters.models import Character, Effect, Item
from combat.fights import actions as fights, endings, melees
from combat.models import Combatant, Fight
from combat.rounds import declarations, missiles
from combat.rounds.apply import apply_round
from combat.rounds.roll import roll_round
from combat.rounds.runs import run_rounds
from rules.tnt.combat import CombatAction, Declaration
from tests.invariants.moves import heroes, pick


def _fight(group, rng):
    return Fight.objects.filter(ended=False).first() or group.gm.do(
        fights.start_fight, heroes(rng), "2 orcs 12"
    )


def _someone(fight, rng):
    return [pick(rng, Combatant.objects.filter(fight=fight)).character]


def split_the_fight(group, rng):
    fight = _fight(group, rng)
    group.gm.do(melees.split, fight, _someone(fight, rng), "The bridge")
    if rng.random() < 0.5:
        group.gm.do(melees.merge, fight)


def change_sides(group, rng):
    fight = _fight(group, rng)
    group.gm.do(melees.change_sides, fight, _someone(fight, rng))


def set_the_scene(group, rng):
    group.gm.do(melees.set_scene, _fight(group, rng), 1, {rng.choice(melees.TROUBLES): "foes"})


def put_by_and_resume(group, rng):
    fight = _fight(group, rng)
    group.gm.do(fights.pause, fight)
    group.gm.do(fights.pause, fight, paused=False)


def fight_another_meanwhile(group, rng):
    fight = _fight(group, rng)
    group.gm.do(fights.pause, fight)
    other = group.gm.do(fights.start_fight, heroes(rng), "Rat 5")
    group.gm.do(fights.pause, other)
    group.gm.do(fights.pause, fight, paused=False)


def win_and_move_on(group, rng):
    fight = _fight(group, rng)
    group.gm.do(endings.end_fight, fight, "won", discard=True)
    group.gm.do(endings.put_away, fight)


def throw_and_give_back(group, rng):
    def arm(act, hero):
        act.say("gear", "A hatchet turns up.")
        goods.add_item(Item(purse=hero.purse, name="Hatchet", where="worn"))

    fight = _fight(group, rng)
    row = pick(rng, Combatant.objects.filter(fight=fight, spawned=False))
    group.gm.do(arm, row.character)
    group.gm.do(declarations.declare, row, Declaration(CombatAction.SHOOT, "Hatchet"))
    group.gm.do(run_rounds, fight, 1)
    group.gm.do(endings.end_fight, fight, "broken-off", discard=True)
    group.gm.do(missiles.settle_left_behind, [row.character], rng.random() < 0.7)


def _two_fights(group, rng):
    for each in Fight.objects.filter(ended=False):
        group.gm.do(endings.end_fight, each, "broken-off", discard=True)
    first, second = rng.sample(list(Character.objects.filter(npc=False, dismissed=False)), 2)
    return [group.gm.do(fights.start_fight, [each], "Rat 3") for each in (first, second)], first


def fight_two_at_once(group, rng):
    both, first = _two_fights(group, rng)
    group.gm.do(
        lambda act, who: add_effect(act, Effect(character=who, name="Luck"), rng.choice([5, 900])), first
    )
    group.gm.do(roll_round, both[1])
    group.gm.do(run_rounds, both[0], 1)
    group.gm.do(advance, 600, [first])
    group.gm.do(apply_round, both[1])


def go_from_one_fight_to_another(group, rng):
    both, first = _two_fights(group, rng)
    if rng.random() < 0.5:
        group.gm.do(fights.pause, both[0])
    else:
        group.gm.do(fights.take_out, Combatant.objects.get(fight=both[0], character=first))
    group.gm.do(fights.bring_in, both[1], [first])
