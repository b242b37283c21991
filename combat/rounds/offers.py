"""Declared spells that wait for a target's answer, which can come before the round is rolled."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.access import Seat, events
from campaign.awaited import Wait
from characters.access import controls, reads
from combat.access import running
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


def awaited_fighters(seat: Seat) -> Iterator[Wait]:
    """Until the round is rolled: the players' declarations, and answers to the spells that are declared."""
    fight = running(seat)
    if fight is None or fight.rolled or (now := melee(seat, fight)).beaten:
        return
    people = now.characters
    # Every round moves the clock, so this one began with the first Event at this game time.
    began = events(seat).filter(game_time=seat.now, standing=True, kind__in=("fight", "round"))
    since = began.order_by("number").values_list("at", flat=True).first()
    for row in now.standing_rows:
        if row.character.controller_id and not now.is_ready(row.pk):
            yield Wait("declaration", row.character, row, since=since)
        asked = declared.asked if (declared := now.declared(row.pk)) else []
        yield from (Wait("consent", people[pk], row) for pk in asked if pk in people)
