"""What opens a way in one run stays in it, or it would open that way at once the next time."""

from adventures.loading import load
from adventures.models import Adventure
from campaign import access
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.log.lines import visible
from characters.access import items_in
from characters.gear import goods
from characters.models import Character
from rules.adventures import values
from rules.adventures.conditions import is_called, read_condition
from rules.adventures.cues import every_step, find_cues
from rules.errors import RuleError
from rules.names import listed

KIND = "keepsake"
_LATEST = 100


def leave_behind(act: ActionContext, character: Character, run_id: int) -> None:
    """Only worthless loot, and gear that has a grade: nothing from a price list."""
    with untracked_reads():
        rows = Adventure.objects.filter(campaign=run_id)
        keys = {key for row in rows for key in _keys(load(row))}
    left = [
        item
        for item in items_in([character.purse_id])
        if (item.loot or item.grade) and not item.worth and any(is_called(item.name, key) for key in keys)
    ]
    if left:
        names = listed(dict.fromkeys(item.name for item in left))
        act.say(KIND, f"{character} leaves behind what belongs to the last story: {names}.", character)
        for item in left:
            goods.take_item(item, item.quantity)


def left_lately(seat: Seat) -> list[str]:
    events = access.events(seat).filter(standing=True).order_by("-number")[:_LATEST]
    lines = (line for event in list(events)[::-1] for line in visible(event.lines, seat))
    return [line["text"] for line in lines if line["kind"] == KIND]


def _keys(adventure: values.Adventure) -> set[str]:
    """What it both gives as loot and asks for with `has`."""
    cues = [cue for place in adventure.places for cue in place.parts.cues]
    cues += [cue for table in adventure.tables for cue in find_cues(table.text)]
    steps = [step for cue in cues for step in every_step(cue.steps)]
    asked = {step.what for step in steps if step.word == "if"}
    asked |= {way.condition.text for it in adventure.places for way in it.parts.exits if way.condition}
    loot = " ".join(step.what for step in steps if step.word == "loot")
    return {thing for thing in {it for text in asked for it in _things_in(text)} if is_called(loot, thing)}


def _things_in(condition: str) -> list[str]:
    try:
        return [clause.what for clause in read_condition(condition).clauses if clause.about == "has"]
    except RuleError:
        return []
