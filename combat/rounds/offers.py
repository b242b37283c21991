"""Declared spells that wait for a target's answer, which can come before the round is rolled."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from campaign.access import Seat
from campaign.awaited.waits import Wait, source
from characters.access import controls, reads
from combat.at_once import placed
from combat.fights.on_table import running
from combat.models import Fight
from combat.rounds.melee import Melee, melee


@dataclass(frozen=True)
class Offer:
    """Only whoever may answer it gets the ids."""

    text: str
    target: str
    power: str
    caster_id: int | None
    target_id: int | None


def offers(seat: Seat, now: Melee) -> list[Offer]:
    """A target who is not in the fight is asked once the round is applied."""
    people = now.characters
    found = []
    for row in now.standing_rows:
        if not (reads(seat, row.character) and (declared := now.declared(row.pk))):
            continue
        for target in (people[pk] for pk in declared.asked if pk in people and reads(seat, people[pk])):
            ids = (row.character_id, target.pk) if controls(seat, target) else (None, None)
            text = f"{row} will cast {declared.name} on {target}."
            found.append(Offer(text, target.name, declared.name, *ids))
    return found


@source("combat", "parties.partymembership")
def awaited_fighters(seat: Seat) -> Iterator[Wait]:
    """The players' declarations and their answers to declared spells, and then the GM."""
    return placed(seat, running(seat), partial(_waits_of, seat))


def _waits_of(seat: Seat, fight: Fight) -> list[Wait]:
    key = f"{fight.pk}:{fight.round}"
    if fight.rolled:
        return [Wait("apply", key, f"Round {fight.round} is rolled. Apply it")]
    now, waits = melee(seat, fight), []
    if now.beaten:
        return [Wait("finish", key, "One side is beaten. End the fight")]
    people = now.characters
    for row in now.standing_rows:
        if row.character.controller_id and not now.is_ready(row.pk):
            waits.append(Wait.on(row.character, "declaration", key, f"Declare for round {fight.round}"))
        asked = declared.asked if (declared := now.declared(row.pk)) else []
        for target in (people[pk] for pk in asked if pk in people):
            waits.append(Wait.on(target, "declared_spell", f"{key}:{row.pk}", "Agree to a spell, or refuse"))
    return waits or [Wait("round", key, f"All are ready. Roll round {fight.round}")]
