"""Declared spells that wait for a target's answer, which can come before the round is rolled."""

from dataclasses import dataclass

from campaign.access import Seat
from characters.access import controls, reads
from combat.rounds.melee import Melee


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
    people = {row.character_id: row.character for row in now.combatants.values()}
    found = []
    for row in (now.combatants[pk] for pk in sorted(now.standing)):
        if not (reads(seat, row.character) and (deed := now.deed(row.pk))):
            continue
        for target in (people[pk] for pk in deed.asked if pk in people and reads(seat, people[pk])):
            ids = (row.character_id, target.pk) if controls(seat, target) else (None, None)
            found.append(Offer(f"{row} will cast {deed.name} on {target}.", target.name, deed.name, *ids))
    return found
