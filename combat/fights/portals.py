"""Going through a portal."""

from collections.abc import Sequence

from campaign.engine.context import ActionContext
from campaign.log.lines import EVERYONE
from characters import access
from characters.harm.actions import must_be_able
from characters.lines import readers, tell
from characters.loaded import load_character
from characters.models import Character, Effect
from combat.fights.escapes import carry_away
from combat.models import Combatant
from combat.rounds.declarations import place_of
from rules.tnt.powers.conditions import HELPLESS


def step_through(act: ActionContext, portal: Effect, who: Sequence[Character]) -> None:
    """A GM may send anyone, such as the fallen whom their friends carry."""
    for traveller in who:
        access.must_control(act.seat, traveller)
        if not act.seat.is_gm:
            _must_be_free_to_go(act, portal, traveller)
        where = f", to “{portal.note}”" if portal.note and readers(portal.character) == EVERYONE else ""
        text = f"{traveller} steps through the {portal}"
        tell(act, traveller, "effect", f"{text}{where}.", f"{text}.")
        carry_away(act, traveller, "teleported")


def _must_be_free_to_go(act: ActionContext, portal: Effect, traveller: Character) -> None:
    must_be_able(act, traveller)
    if states := sorted(HELPLESS & load_character(act.seat, traveller).conditions):
        act.forbid("helpless", f"{traveller} is {states[0]}, and cannot choose to go.", "who")
    if (place := place_of(traveller)) is None:
        return
    if place.fight.rolled:
        act.forbid(
            "round_rolled",
            f"Round {place.fight.round} is rolled. {traveller} can go once it is applied.",
            "who",
        )
    if place.carried.get("held_by"):
        act.forbid("held", f"{traveller} is held, and cannot go.", "who")
    if not Combatant.objects.filter(fight=place.fight_id, character=portal.character_id).exists():
        act.forbid(
            "other_fight", f"The {portal} was not opened in this fight. Ask the GM if it is in reach.", "who"
        )
