"""What a GM may set on a sheet, unbound by the rules. A player may set some while mending a new character."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters.gear.reach import must_correct
from characters.lines import because, tell
from characters.models import Character
from rules import tnt

HERO_COLUMNS = {"race": "race", "character_class": "class", "god": "god", "order": "order"}
CREATURE_COLUMNS = {"mr": "MR", "con_mr": "CON MR", "armour": "armour"}


def columns_of(character: Character) -> dict[str, str]:
    return CREATURE_COLUMNS if character.is_creature else HERO_COLUMNS


def save_correction(act: ActionContext, character: Character, steps: Sequence[str], reason: str) -> None:
    character.save()
    who = "The GM" if act.seat.is_gm else act.seat.membership
    tell(act, character, "edit", f"{who} corrects {character}: {', '.join(steps)}{because(reason)}.")


def correct(act: ActionContext, character: Character, values: Mapping[str, Any], reason: str) -> None:
    must_correct(act.seat, character)
    steps = []
    for column, label in columns_of(character).items():
        was = getattr(character, column)
        if column in values and values[column] != was:
            steps.append(f"{label} {was or 'none'} → {values[column] or 'none'}")
            setattr(character, column, values[column])
    if steps:
        save_correction(act, character, steps, reason)


@gm_only
def set_tags(act: ActionContext, character: Character, tags: Collection[str]) -> None:
    if sorted(tags) != sorted(character.tags):
        character.tags = sorted(tags)
        character.save()
        nature = ", ".join(character.tags) or "ordinary"
        act.say("edit", f"{character} now counts as {nature}.", character, to=GMS)


@gm_only
def set_abilities(act: ActionContext, creature: Character, values: Mapping[str, Any]) -> None:
    """`values` may hold `abilities`, `missile_range` and `powers`."""
    if not creature.is_creature:
        raise Refusal(f"{creature} has a full sheet. Only a creature with a Monster Rating has these.")
    for column in ("abilities", "missile_range", "powers"):
        setattr(creature, column, values.get(column, getattr(creature, column)))
    if values:
        creature.save()
        act.say("edit", f"{creature}'s abilities are now: {abilities_in_words(creature)}.", creature, to=GMS)


def abilities_in_words(creature: Character) -> str:
    shoots = [f"shoots {creature.missile_range:,} yards"] if creature.missile_range else []
    casts = [f"casts {', '.join(creature.powers)}"] if creature.powers else []
    return "; ".join([*creature.abilities, *shoots, *casts]) or "None"


def set_edge(act: ActionContext, character: Character, pick: tnt.EdgePick, reason: str) -> None:
    """Give an Edge at exactly this rank. Rank 0 takes it away."""
    must_correct(act.seat, character)
    if character.is_creature:
        raise Refusal(f"{character} has a Monster Rating, and so no Edges.")
    edge = act.book.edges[pick.edge]
    if pick.rank > edge.ranks:
        raise Refusal(f"{edge.name} goes no higher than rank {edge.ranks}.", "rank")
    held = {(each["edge"], each["choice"]): each for each in character.edges}
    held[pick.edge, pick.choice] = asdict(pick)
    edges = [each for each in held.values() if each["rank"]]
    if edges != character.edges:
        character.edges = edges
        character.save()
        verb = "now has" if pick.rank else "no longer has"
        tell(act, character, "edit", f"{character} {verb} the Edge {pick.label}{because(reason)}.")
