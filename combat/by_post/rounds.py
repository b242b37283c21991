"""A Tunnels & Trolls fight that runs itself. Rolling and applying are two actions of one move, so that a
round which stops for the GM keeps its dice.
"""

from collections.abc import Iterator, Sequence

from django.db.models import Q

from campaign.access import Seat
from campaign.awaited.waits import Wait, source
from campaign.deadlines.pace import TOPIC, pace_of
from campaign.deadlines.rules import Halt, Step, id_in
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from characters.access import everyone
from characters.lines import public_name
from characters.loaded import load_characters
from characters.models import Character
from combat import access
from combat.at_once import placed
from combat.fights.on_table import running
from combat.models import Combatant, Fight
from combat.rounds import foes, roll
from combat.rounds.apply import apply_rolled
from combat.rounds.declared_actions import Kind
from combat.rounds.melee import Melee, melee
from magic.casting.pending import unanswered
from rules.names import listed
from rules.tnt import State
from rules.tnt.combat import CombatAction, Side
from rules.tnt.powers.conditions import ENSLAVED
from rules.tnt.powers.rulings import has_a_ruling

# What a fighter must answer before the fight goes on.
_QUESTIONS = ("consent", "save", "reroll", "charm")
_PERIL = {State.DYING: 1, State.DEAD: 2}


@source("combat", "parties.partymembership", TOPIC)
def awaited_charms(seat: Seat) -> Iterator[Wait]:
    """Where a GM applies the round, an offer holds nobody up."""
    if not (pace := pace_of(seat.campaign)).any_runs_itself:
        return
    yield from placed(seat, running(seat), lambda it: _offers(it) if pace.runs_itself(it.pk) else ())


def _offers(fight: Fight) -> list[Wait]:
    key, text = f"{fight.pk}:{fight.round}", "Spend a lucky charm, or keep the roll"
    offered = access.fighting(fight).filter(offer=True) if fight.rolled else ()
    return [Wait.on(row.character, "charm", key, text) for row in offered]


def _questions(seat: Seat, wait: Wait, others: Sequence[Wait]) -> list[Wait]:
    asked = [each for each in others if each.what in _QUESTIONS]
    if not asked:
        return []
    people = set(Combatant.objects.filter(fight=id_in(wait), left="").values_list("character", flat=True))
    casts = {part.pk for part in unanswered(seat) if part.casting.caster_id in people}
    return [it for it in asked if it.character_id in people or (it.what == "consent" and id_in(it) in casts)]


def _roll(act: ActionContext, wait: Wait) -> None:
    """A charm is offered only to those whose side stands to be hurt."""
    fight = access.fight(act.seat, id_in(wait))
    foes.replace_lapsed(act, melee(act.seat, fight))
    # The entry leads with the round.
    notes, act.event.lines = act.event.lines, []
    now = roll.roll_round(act, fight)
    act.event.lines += notes
    hurt = {(now.combatants[pk].melee, it.fighter.side) for pk, it in now.shares.items() if it.loss.value}
    for row in now.combatants.values():
        row.offer = row.offer and (row.melee, row.side) in hurt
        row.save()


def _apply(act: ActionContext, wait: Wait) -> None:
    """Poison, fire and spells can kill too, so the round is carried out and then looked at."""
    now = roll.rolled(act, access.fight(act.seat, id_in(wait)))
    for why in filter(None, (_ruling(act, now, row) for row in now.standing_rows)):
        raise Halt(why)
    before = _perils(act.seat, now)
    apply_rolled(act, now)
    worse = {who: peril for who, peril in _perils(act.seat, now).items() if peril > before.get(who, 0)}
    if dead := [who for who, peril in worse.items() if peril == _PERIL[State.DEAD]]:
        raise Halt(f"it would kill {listed(map(public_name, dead))}")
    if worse:
        raise Halt(f"it would leave {listed(map(public_name, worse))} dying")
    foes.regenerate(act, melee(act.seat, now.fight))


def _ruling(act: ActionContext, now: Melee, row: Combatant) -> str:
    one, declared, name = now.fighters[row.pk], now.declared(row.pk), public_name(row.character)
    if one.declaration.act == CombatAction.OTHER and not declared:
        return f"{name} does something that needs a ruling"
    if one.declaration.stunt and row.declaration.get("feat"):
        return f"{name}'s stunt needs a ruling"
    power = act.book.powers.find(declared.name) if declared and declared.kind == Kind.SPELL else None
    if power and has_a_ruling(power):
        return f"{name}'s spell needs a ruling"
    return f"{name} is enslaved, and may change sides" * (
        row.side == Side.FOES and ENSLAVED in one.conditions
    )


def _perils(seat: Seat, now: Melee) -> dict[Character, int]:
    """Of the party's side, and of everyone who has a player: time passes for those outside the fight too."""
    allies = [row.character_id for row in now.combatants.values() if row.side == Side.PARTY]
    ours = everyone(seat).filter(Q(pk__in=allies) | Q(player__isnull=False) | Q(npc=False))
    with untracked_reads():
        return {each.character: _PERIL.get(each.view.state, 0) for each in load_characters(seat, list(ours))}


STEPS = [
    Step("round", _roll, _questions, rolls=("combat.fight", "move"), binding=["consent"]),
    Step("apply", _apply, _questions, finishes=True),
]
