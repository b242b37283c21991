"""Putting out a fire outside a fight, with the round that it takes."""

from campaign.clock import pass_time
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.harm import hazards
from characters.harm.effects import of_kind
from characters.hooks import tnt_hooks
from characters.models import Character, EffectKind
from characters.turns import first_fighting
from rules.clock import ROUND


def put_out(act: ActionContext, helper: Character, character: Character) -> None:
    """As in a fight, the save comes first, and a fire that is still alight then burns."""
    # With no GM the party is never split, so a fight concerns them all.
    everyones = act.campaign.narrated and tnt_hooks(act.seat).fight_under_way(act.seat)
    fighting = everyones or first_fighting([helper, character]) is not None
    if fighting:
        why = f"A fight is under way, and {helper} must be in it to spend a round on that."
        act.forbid("not_in_fight", why, "helper", of=helper)
    for fire in of_kind(character, EffectKind.BURNING):
        for roll in hazards.tries_on_offer(fire):
            raise Refusal(f"{roll.character}'s try is not over: it has to be re-rolled or kept first.")
    hazards.put_out(act, helper, character)
    if not fighting:
        act.say("time", "That takes a round.")
        # Typed faces were for the save.
        act.dice = act.server_dice
        pass_time(act, ROUND, [helper, character])
