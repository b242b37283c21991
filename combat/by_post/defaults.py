"""What is done for a Tunnels & Trolls character whose player does not answer, or has left orders."""

from dataclasses import replace

from campaign.awaited.waits import Wait
from campaign.deadlines.rules import Default, Halt, Orders, id_in
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from characters import access as character_access
from characters.models import Character, Item
from characters.saves import actions as saves
from characters.saves.answers import answer_save, follow_up
from combat import access
from combat.by_post.forms import REPEAT
from combat.models import Combatant
from combat.rounds import recheck, roll, spells
from combat.rounds.declared_actions import declared_action
from combat.rounds.melee import Melee, melee
from combat.rounds.plain_choices import declare_plainly, stand_by
from magic.casting import actions as casting
from magic.casting.pending import part_to_answer
from magic.items import stones
from magic.models import Role, Stage
from rules.tnt import RangedWeapon
from rules.tnt.combat import CombatAction
from rules.tnt.combat.choices import usual_shot


def _character(act: ActionContext, wait: Wait) -> Character:
    return character_access.character(act.seat, wait.character_id or 0)


def _place(act: ActionContext, wait: Wait) -> Combatant:
    return access.combatant_to_change(act.seat, id_in(wait), wait.character_id or 0)


def _foreseen(act: ActionContext, row: Combatant) -> Melee:
    with untracked_reads():
        return recheck.foresee(act.seat, melee(act.seat, row.fight))


def _stand_by(act: ActionContext, wait: Wait) -> None:
    row = _place(act, wait)
    stand_by(act, _foreseen(act, row), row)


def _declare(act: ActionContext, wait: Wait, orders: Orders) -> None:
    row = _place(act, wait)
    now = _foreseen(act, row)
    if now.fighters[row.pk].view.health.value < orders.get("below", 0):
        unit = "MR" if row.character.is_creature else "CON"
        raise Halt(f"{row}'s {unit} is below {orders['below']:,}", ends=True)
    # Orders never replace a spell or a potion that was declared by hand, and has since gone wrong.
    if declared_action(row) or (orders["fight"] == REPEAT and row.pk in now.lapses):
        raise Halt(f"what {row} declared is no longer possible", orders["fight"] == REPEAT)
    if orders["fight"] == REPEAT:
        stand_by(act, now, row)
        return
    weapon = _missile_weapon(now, row) if orders["fight"] == CombatAction.SHOOT else ""
    try:
        declare_plainly(act, row, orders["fight"], weapon)
    except Refusal as refusal:
        raise Halt("that is no longer possible", ends=True) from refusal


def _missile_weapon(now: Melee, row: Combatant) -> str:
    """A mace or a dagger can be thrown too, but only by choice."""
    one, owner = now.fighters[row.pk], now.all_loaded[row.pk]
    if one.monster:
        return ""
    find = owner.book.items.find
    ranged = {value.label for item, value in owner.carried if isinstance(find(item.name), RangedWeapon)}
    shot = usual_shot(replace(one, shots=tuple(each for each in one.shots if each.key in ranged)))
    if shot is None or shot.left == 0:
        raise Halt(f"{row} has no missile weapon ready with a shot left", ends=True)
    return shot.key


def _roll_save(act: ActionContext, wait: Wait) -> None:
    answer_save(act, character_access.roll_to_answer(act.seat, id_in(wait)))


def _keep_save(act: ActionContext, wait: Wait) -> None:
    follow_up(act, saves.keep(act, character_access.roll_to_answer(act.seat, id_in(wait))))


def _keep_roll(act: ActionContext, wait: Wait) -> None:
    roll.keep_roll(act, _place(act, wait))


def _must_be_friendly(act: ActionContext, caster: Character, power: str) -> None:
    found = act.book.powers.find(power)
    if found is None or found.hostile or caster.controller_id is None:
        raise Halt("it is not a friend's well-meant spell")


def _refuse_cast(act: ActionContext, wait: Wait) -> None:
    """Once the spell is cast, to refuse it is to roll the save."""
    part = part_to_answer(act.seat, id_in(wait))
    if part.casting.stage == Stage.OFFERED:
        casting.decline(act, part)
        return
    for save in character_access.pending_rolls(act.seat).filter(character=part.character, ask=part.ask or 0):
        follow_up(act, (saves.keep if save.faces else saves.answer)(act, save))


def _accept_cast(act: ActionContext, wait: Wait, orders: Orders) -> None:
    part = part_to_answer(act.seat, id_in(wait))
    if part.role != Role.TARGET:
        raise Halt(f"{part.character} is asked to share a spell's cost")
    _must_be_friendly(act, part.casting.caster, part.casting.power)
    casting.agree(act, part)


def _answer_declared(act: ActionContext, wait: Wait, orders: Orders | None = None) -> None:
    caster = access.combatants(access.fight(act.seat, id_in(wait))).get(pk=id_in(wait, 2))
    power = declared.name if (declared := declared_action(caster)) else ""
    if orders:
        _must_be_friendly(act, caster.character, power)
    spells.answer(act, caster, _character(act, wait), power, agrees=bool(orders))


def _stay_behind(act: ActionContext, wait: Wait) -> None:
    stone = Item.objects.get(campaign=act.campaign, pk=id_in(wait))
    owner = character_access.everyone(act.seat).get(purse=stone.purse_id)
    stones.answer(act, owner, stone, _character(act, wait), goes=False)


DEFAULTS = [
    Default("consent", "the spell is refused", _refuse_cast, "spells", _accept_cast),
    Default("declared_spell", "the spell is refused", _answer_declared, "spells", _answer_declared, True),
    Default("save", "the save is rolled", _roll_save, "saves"),
    Default("reroll", "the re-roll is declined", _keep_save),
    Default("charm", "the re-roll is declined", _keep_roll, in_fight=True),
    Default("journey", "they stay behind", _stay_behind),
    Default("declaration", "the last declaration stands", _stand_by, "fight", _declare, in_fight=True),
]
