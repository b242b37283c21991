"""Declarations that take one press."""

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from combat.models import Combatant
from combat.rounds import declarations, recheck
from combat.rounds.melee import Melee
from rules.tnt.combat import CIRCUMSTANCES, CombatAction, Declaration


def declare_plainly(act: ActionContext, row: Combatant, choice: str, weapon: str = "") -> None:
    """It keeps the circumstances, and a shot's range."""
    if choice not in ("fight", "shoot", "defend", "flee"):
        raise Refusal("Choose to fight, shoot, defend or run away.")
    aim = ("yards", "size", "stay_out") if choice == CombatAction.SHOOT else ()
    kept = {name: row.declaration[name] for name in (*CIRCUMSTANCES, *aim) if name in row.declaration}
    is_act = choice in (CombatAction.FIGHT, CombatAction.SHOOT)
    change: dict[str, object] = {"act": choice, "weapon": weapon} if is_act else {choice: True}
    declarations.declare(act, row, Declaration.from_json(kept | change))


def stand_by(act: ActionContext, now: Melee, row: Combatant) -> None:
    """Ready, with what is left of the declaration that stands."""
    now.fight.mark_read()
    recheck.store_changes(act, now, [row.pk] * (not now.fight.rolled))
    declarations.confirm(act, row)
