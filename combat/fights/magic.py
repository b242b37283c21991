"""Where magic changes who or what is in a fight: portals, the summoned and conjured weapons."""

from collections.abc import Sequence
from typing import Any

from campaign.engine.context import ActionContext
from campaign.log.lines import EVERYONE
from characters import access
from characters.gear.conjured import CREATE, PARTS
from characters.harm.actions import must_be_able
from characters.lines import readers, tell
from characters.loaded import load_character
from characters.models import Character, Effect
from combat.fights.actions import announce, carry_away, enlist
from combat.models import Combatant
from combat.rounds.declarations import place_of
from magic.outcomes.narrated import must_be_an_escape
from rules.tnt.combat import MAX_FIGHTERS, Side
from rules.tnt.powers.conditions import HELPLESS


def enlist_summoned(act: ActionContext) -> None:
    """Only those that this action brought. In a fight that is full they look on."""
    made = [
        image["pk"]
        for image in act.recorder.images
        if image["model"] == Effect._meta.label_lower and image["before"] is None
    ]
    for bond in Effect.objects.filter(pk__in=made, part="summon"):
        place = place_of(bond.caster) if bond.caster else None
        if place is None:
            continue
        present = list(Combatant.objects.filter(fight=place.fight_id).values_list("character", flat=True))
        if bond.character_id not in present and not place_of(bond.character) and len(present) < MAX_FIGHTERS:
            enlist(act, place.fight, [bond.character], Side(place.side), place.melee, place.spawned)
            announce(act, [bond.character], "joins", "join", "the fight")


def follow_ended_things(act: ActionContext) -> None:
    """For the effects that this action has ended. It may be called more than once."""
    for image in list(act.recorder.images):
        before = image["before"] or {}
        if image["model"] == Effect._meta.label_lower and not image["after"] and before.get("part") in PARTS:
            _forget_thrown(act, before["source"], vanishes=before["part"] == CREATE)


def _forget_thrown(act: ActionContext, mark: int, vanishes: bool) -> None:
    """A transmuted weapon that lies on the field was not there to turn back, and so stays as it is."""
    for row in Combatant.objects.filter(campaign=act.campaign).exclude(thrown=[]):
        kept: list[dict[str, Any]] = [each for each in row.thrown if each.get("mark") != mark]
        if len(kept) < len(row.thrown):
            plain = [each | {"mark": None, "note": ""} for each in row.thrown if each.get("mark") == mark]
            row.thrown = kept if vanishes else [*kept, *plain]
            row.save()


def step_through(act: ActionContext, portal: Effect, who: Sequence[Character]) -> None:
    """A GM may send anyone, such as the fallen whom their friends carry."""
    for traveller in who:
        access.must_control(act.seat, traveller)
        must_be_an_escape(act, traveller, "a portal")
        if not act.seat.is_gm:
            _must_be_free_to_go(act, portal, traveller)
        where = f", to “{portal.note}”" if portal.note and readers(portal.character) == EVERYONE else ""
        text = f"{traveller} steps through the {portal}"
        tell(act, traveller, "effect", f"{text}{where}.", f"{text}.")
        carry_away(act, traveller, "teleported")


def _must_be_free_to_go(act: ActionContext, portal: Effect, traveller: Character) -> None:
    must_be_able(act, traveller)
    if states := sorted(HELPLESS & load_character(act.seat, traveller).conditions):
        act.forbid("helpless", f"{traveller} is {states[0]}, and cannot choose to go.", "who", of=traveller)
    if (place := place_of(traveller)) is None:
        return
    if place.fight.rolled:
        why = f"Round {place.fight.round} is rolled. {traveller} can go once it is applied."
        act.forbid("round_rolled", why, "who", of=traveller)
    if place.carried.get("held_by"):
        act.forbid("held", f"{traveller} is held, and cannot go.", "who", of=traveller)
    if not Combatant.objects.filter(fight=place.fight_id, character=portal.character_id).exists():
        advice = "" if act.campaign.narrated else " Ask the GM if it is in reach."
        why = f"The {portal} was not opened in this fight.{advice}"
        act.forbid("other_fight", why, "who")
