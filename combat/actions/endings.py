"""How a fight ends, what it cost, and what is picked up afterwards."""

from typing import Any

from django.db import models

from campaign.block import Act
from characters.actions.enrolling import dismiss
from characters.figures import Figure, figures
from combat import access
from combat.actions.fights import announce
from combat.actions.missiles import recover_ammunition
from combat.models import Combatant, Fight
from magic.actions.departures import stop_waiting
from rules.tnt.combat import Side


class Ending(models.TextChoices):
    WON = "won", "Victory"
    SURRENDER = "surrender", "The foes surrender"
    FLED = "fled", "The party flees"
    YIELDED = "yielded", "The party surrenders"
    LOST = "lost", "Defeat"
    BROKEN_OFF = "broken-off", "Broken off"


def likely_ending(present: list[tuple[Combatant, Figure]]) -> Ending:
    standing = {row.side for row, each in present if each.able and not row.left}
    if Side.PARTY not in standing:
        fled = any(row.side == Side.PARTY and each.able and row.left != "subdued" for row, each in present)
        return Ending.FLED if fled else Ending.LOST
    return Ending.BROKEN_OFF if Side.FOES in standing else Ending.WON


def end_fight(act: Act, fight: Fight, ending: str = "") -> None:
    """With no `ending`, it goes by who is left standing."""
    act.seat.must_be_gm()
    rows = list(access.combatants(fight))
    present = list(zip(rows, figures(act.seat, (row.character for row in rows)), strict=True))
    how, fought = Ending(ending or likely_ending(present)), fight.round - 1
    began = fight.summary.get("began", {})
    people = [_record(row, each, began) for row, each in present]
    # A fight that waited ends after later ones, so its id does not say which was last.
    fight.summary = {"people": people, "closed": act.event.number}
    fight.ended, fight.paused, fight.outcome, fight.move, fight.seed = True, False, how.value, None, None
    fight.save()
    length = f" after {fought} round{'' if fought == 1 else 's'}" if fought else ""
    act.say("fight", f"The fight ends{length}." + ("" if how == Ending.BROKEN_OFF else f" {how.label}."))
    announce(act, [row.character for row, each in present if not each.able], "has", "have", "fallen")
    if how in (Ending.WON, Ending.SURRENDER):
        recover_ammunition(act, fight)
    for row in rows:
        if row.spawned:
            dismiss(act, row.character)
    stop_waiting(act)


def put_away(act: Act, fight: Fight) -> None:
    """Take the closing summary off the table."""
    act.seat.must_be_gm()
    if not fight.summary.get("away"):
        fight.summary = {**fight.summary, "away": True}
        fight.save()
        act.say("fight", "The party moves on.")


def _record(row: Combatant, now: Figure, began: dict[str, int]) -> dict[str, Any]:
    health = now.view.health.value
    return {
        "name": row.character.name,
        "side": row.side,
        "shown": str(row.character.shown),
        "lost": max(began.get(str(row.character_id), health) - max(health, 0), 0),
        "unit": "MR" if row.character.is_creature else "CON",
        "fate": row.left if now.able else now.view.state.value,
    }
