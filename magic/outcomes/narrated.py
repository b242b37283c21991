"""What is refused, before anything is paid, in a campaign that has no GM."""

from collections.abc import Sequence

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.hooks import tnt_hooks
from characters.models import Character, Effect
from characters.turns import is_fighting
from magic.outcomes.cast import Cast
from rules.tnt.powers.rulings import needs_a_gm, needs_quiet


def check_without_gm(act: ActionContext, cast: Cast, targets: Sequence[Character], unlisted: bool) -> None:
    """`unlisted` is a Dispel of magic that the caster has not been shown."""
    power, choices = cast.power, cast.choices
    if needs_a_gm(power):
        raise Refusal(f"Only a GM could say what comes of {power.name}, and this adventure has none.")
    if needs_quiet(power) and tnt_hooks(act.seat).fight_under_way(act.seat):
        raise Refusal(f"{power.name} needs quiet. Wait until the fight is over.")
    if power.part("teleport", "portal"):
        must_be_an_escape(act, cast.caster, power.name)
    if choices.get("stay"):
        raise Refusal("With no GM, a short hop changes nothing.", "stay")
    if power.part("transmute") and not choices.get("item"):
        raise Refusal("With no GM to judge anything else, choose an item.", "item")
    if power.part("create") and not choices.get("words"):
        raise Refusal("Say what to create.", "words")
    if unlisted and not set(targets) - {cast.caster}:
        raise Refusal("With no GM, choose magic from the list, or someone else who may bear some.", "effect")
    if power.part("banish") and any(not each.is_creature for each in targets):
        raise Refusal("With no GM the party stays together, so none of it can be banished.", "targets")
    bonds = Effect.objects.filter(caster=cast.caster, part="summon", character__dismissed=False)
    if power.part("summon") and bonds.exists():
        raise Refusal(f"With no GM, {cast.caster} keeps one servant at a time.")


def must_be_an_escape(act: ActionContext, who: Character, means: str) -> None:
    if act.campaign.narrated and not is_fighting(who):
        raise Refusal(f"With no GM the party keeps to the story, so {means} is only for escaping a fight.")
