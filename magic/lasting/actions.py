"""Powers after they are cast: letting one go, warded ground, blows against a wall, and answers."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, GMS, NOT_GMS, private, working
from characters import access
from characters.harm.actions import heal, must_be_able
from characters.harm.effects import end_effect
from characters.harm.hazards import strike
from characters.lines import public_name, readers, tell
from characters.loaded import load_character
from characters.models import Character, Effect
from magic.outcomes.places import quoted_note
from rules import tnt
from rules.dice.rolls import roll_dice, roll_weapon
from rules.tnt.powers.conditions import tags_in_words

GROUNDS = ("harming ground", "healing ground")


def lasting_powers(seat: Seat) -> QuerySet[Effect]:
    """Those whose caster and bearer this person knows of."""
    rows = Effect.objects.filter(character__in=access.known(seat), caster__in=access.readable(seat))
    return (rows if seat.is_gm else rows.filter(secret=False)).select_related("character")


def release(act: ActionContext, effect: Effect) -> None:
    if effect.caster is None:
        raise Refusal(f"Nobody cast {effect}.")
    access.must_control(act.seat, effect.caster)
    must_be_able(act, effect.caster)
    end_effect(act, effect)


@gm_only
def cross_ground(act: ActionContext, ground: Effect, who: Sequence[Character], rounds: int = 1) -> None:
    """Protection counts anew in each round."""
    if ground.part not in GROUNDS:
        raise Refusal(f"{ground} is not cast on the ground.")
    for character in who:
        if ground.against and not load_character(act.seat, character).tags & set(ground.against):
            why = f"{ground} touches only {tags_in_words(tuple(ground.against))}, not {character}."
            act.forbid("untouched", why, "who", of=character)
        if ground.part == "healing ground":
            heal(act, character, ground.size * rounds, cause=ground.name)
            continue
        for _ in range(rounds):
            strike(act, character, ground.size, "magical", cause=ground.name)
            if load_character(act.seat, character).view.state in (tnt.State.DYING, tnt.State.DEAD):
                break


@gm_only
def strike_wall(
    act: ActionContext, wall: Effect, who: Sequence[Character], damage: int | None = None
) -> None:
    """One blow each, until one is more than it withstands. A breached wall stays, with a hole in it."""
    if wall.taken:
        raise Refusal(f"The {wall} is already breached.")
    for striker in who:
        must_be_able(act, striker)
        blow = _blow(act, striker, wall) if damage is None else damage
        text = f"The {wall} {'is breached by' if blow > wall.size else 'holds against'}"
        audience = readers(striker, wall.character)
        act.say("effect", f"{text} {striker}: {blow:,} against {wall.size:,}.", striker, to=audience)
        if audience == GMS and EVERYONE in (readers(striker), readers(wall.character)):
            act.say("effect", f"{text} {public_name(striker)}.", striker, to=NOT_GMS)
        if blow > wall.size:
            wall.taken, wall.detail = blow, f"breached; {wall.detail}"[:200]
            wall.save()
            return


def _blow(act: ActionContext, striker: Character, wall: Effect) -> int:
    view = load_character(act.seat, striker).view
    rolled = (roll_weapon if view.criticals else roll_dice)(view.melee.dice.value, act.dice)
    total = max(rolled.total + view.melee.adds.value, 0)
    text = f"{striker} strikes the {wall} with {view.melee}."
    tell(act, striker, "effect", text, throws=rolled.throws, total=total, working=working(view.melee.adds))
    return total


@gm_only
def answer(act: ActionContext, question: Effect, words: str, aloud: bool = False) -> None:
    """Only the GMs and the caster's player hear it, unless it is said `aloud`."""
    caster = question.character
    question.delete()
    seen = readers(caster) == EVERYONE
    asked = f"{caster}'s {question}{quoted_note(question)}"
    hearers = readers(caster) if aloud else private(caster.controller_id if seen else None)
    act.say("effect", f"The answer to {asked}: {words}", caster, to=hearers)
    if aloud and not seen:
        act.say("effect", f"An answer comes: {words}", to=NOT_GMS)
    elif seen and not aloud:
        act.say("effect", f"{caster} has an answer from {question}.", caster, to=NOT_GMS, folded=True)
