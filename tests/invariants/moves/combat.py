from characters.gear import goods
from characters.models import Item, Shown
from combat.fights import actions as fights
from combat.models import Combatant, Fight
from combat.rounds import declarations, roll as rounds, spells
from combat.rounds.apply import apply_round, end_fight
from combat.rounds.declared_actions import declared_action
from combat.rounds.runs import run_rounds
from combat.unapplied import Unapplied
from magic.casting.begin import Intent
from rules.tnt.combat import Declaration
from tests.invariants.moves import hero, heroes, pick


def _fight(rng):
    return pick(rng, Fight.objects.filter(ended=False))


def _combatant(rng, **match):
    return pick(rng, Combatant.objects.filter(fight__ended=False, **match))


def _rolled_fight(group, rng):
    if not Fight.objects.filter(ended=False).exclude(move=None).exists():
        roll_the_round(group, rng)
    return _fight(rng)


def start_a_fight(group, rng):
    group.gm.do(fights.start_fight, heroes(rng), "2 orcs 12", rng.choice(Shown.values))


def add_foes(group, rng):
    group.gm.do(fights.add_foes, _fight(rng), "2 orcs 12", rng.choice(Shown.values))


def bring_in(group, rng):
    group.gm.do(fights.bring_in, _fight(rng), [hero(rng)])


def take_out(group, rng):
    group.gm.do(fights.take_out, _combatant(rng))


def show_a_foe(group, rng):
    foe = _combatant(rng, spawned=True).character
    group.gm.do(fights.show_foes, _fight(rng), [foe], rng.choice(Shown.values))


def end_the_fight(group, rng):
    group.gm.do(end_fight, _fight(rng), "", rng.choice(Unapplied.values))


def roll_alone(group, rng):
    group.gm.do(rounds.type_dice, _combatant(rng))


def roll_the_round(group, rng):
    """Often in a new fight, since the one under way may have no round left in it."""
    if Fight.objects.filter(ended=False).exists() and rng.random() < 0.4:
        end_the_fight(group, rng)
    if not Fight.objects.filter(ended=False).exists():
        start_a_fight(group, rng)
    group.gm.do(rounds.roll_round, _fight(rng))


def reroll(group, rng):
    group.gm.do(rounds.reroll, _rolled_fight(group, rng), [_combatant(rng).character])


def set_losses(group, rng):
    fight = _rolled_fight(group, rng)
    losses = {each.character: rng.randint(0, 5) for each in Combatant.objects.filter(fight=fight)}
    group.gm.do(rounds.edit_losses, fight, losses)


def apply_the_round(group, rng):
    group.gm.do(apply_round, _rolled_fight(group, rng))


def _running_fight(group, rng):
    if not Fight.objects.filter(ended=False).exists():
        start_a_fight(group, rng)
    return _fight(rng)


def declare(group, rng):
    _running_fight(group, rng)
    act = rng.choice(["fight", "fight", "shoot", "nothing"])
    way = rng.choice(["stunt", "subdue", "defend", "retreat", "flee", "unready"])
    group.gm.do(declarations.declare, _combatant(rng), Declaration.from_json({"act": act, way: True}))


def declare_a_coating(group, rng):
    def coat(act, row):
        dose = goods.add_item(Item(purse=row.character.purse, name="Poison 1d"))
        declarations.declare_coating(act, row, dose, "CON")

    _running_fight(group, rng)
    group.gm.do(coat, _combatant(rng, spawned=False), overrule="Testing")


def type_a_total(group, rng):
    _running_fight(group, rng)
    group.gm.do(rounds.type_total, _combatant(rng), rng.randint(0, 40))


def run_some_rounds(group, rng):
    group.gm.do(run_rounds, _running_fight(group, rng), 3)


def declare_a_spell_and_answer_it(group, rng):
    _running_fight(group, rng)
    caster, target = _combatant(rng), _combatant(rng).character
    power = rng.choice(["Wrath", "Alter Size", "Confusion", "Magic Missile"])
    group.gm.do(declarations.declare_spell, caster, Intent(power), [target], overrule="Testing")
    if declared_action(Combatant.objects.get(pk=caster.pk)).asked:
        group.gm.do(spells.answer, caster, target, power, rng.random() < 0.5)
