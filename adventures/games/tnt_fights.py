"""The narrator's side of a Tunnels & Trolls fight."""

from adventures.models import Solo
from campaign.engine.context import ActionContext
from combat import access
from combat.fights import endings
from combat.rounds import declarations, roll
from combat.rounds.apply import apply_round
from combat.rounds.melee import melee


def fight_on(act: ActionContext, solo: Solo) -> bool:
    fight = access.running(act.seat)
    if fight is None:
        return False
    now = melee(act.seat, fight)
    if not (fight.rolled or now.beaten):
        if any(row.character.controller_id and not now.is_ready(row.pk) for row in now.standing_rows):
            return True
        now = roll.roll_round(act, fight)
    if fight.rolled:
        if any(row.offer for row in now.combatants.values()):
            return True
        apply_round(act, fight)
        now = melee(act.seat, fight)
    if now.beaten:
        endings.end_fight(act, fight)
        endings.clear_away(fight)
    return not fight.ended


def hurry(act: ActionContext, solo: Solo) -> None:
    if fight := access.running(act.seat):
        for row in melee(act.seat, fight).standing_rows:
            if row.offer:
                roll.keep_roll(act, row)
            elif row.character.controller_id:
                declarations.confirm(act, row)
