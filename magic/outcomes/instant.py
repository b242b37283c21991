"""The kinds of part that are done at once."""

from collections.abc import Callable

from characters.creation import enrolment
from characters.harm.actions import heal
from characters.harm.effects import add_effect, end_effect, leave_things, of_kind
from characters.harm.hazards import strike
from characters.harm.poison import neutralise
from characters.lines import public_name, tell
from characters.loaded import load_character
from characters.models import Character, Effect, EffectKind, Shown, Standing
from magic.outcomes import bodies, places, things
from magic.outcomes.cast import Landing, describe, servant_mr
from magic.outcomes.checks import UNLISTED
from magic.outcomes.locks import unlock
from parties.access import party_of
from parties.hirelings.actions import join_party
from parties.stash.actions import hand_over
from rules import tnt
from rules.names import listed


def _damage(at: Landing) -> None:
    armour, tags = "none" if at.part.pierces else "all", load_character(at.act.seat, at.cast.caster).tags
    strike(at.act, at.target, at.size, armour, cause=at.cast.power.name, tags=tags)


def _heal(at: Landing) -> None:
    heal(at.act, at.target, at.size, cause=at.cast.power.name)


def _cure(at: Landing) -> None:
    poisons = of_kind(at.target, EffectKind.POISONED)
    diseases = [effect for effect in at.loaded.effects if effect.ticks]
    if poisons:
        neutralise(at.act, at.target)
    for disease in diseases:
        end_effect(at.act, disease, f"{at.target} is cured of {disease}.")
    if not poisons and all(disease.secret for disease in diseases):
        tell(at.act, at.target, "effect", f"{at.target} shows no sign of poison or disease.")


def _banish(at: Landing) -> None:
    who, text = at.target, f"{at.target} is banished."
    tell(at.act, who, "effect", text, text)
    if who.is_creature:
        for bond in Effect.objects.filter(character=who, part="summon"):
            if bond.caster:
                leave_things(at.act, who, bond.caster)
            bond.delete()
        if not who.npc:
            hand_over(at.act, who, party_of(at.act.seat, who), "Left behind")
        enrolment.dismiss(at.act, who)
    else:
        who.standing = Standing.BENCHED.value
        who.save()


def _teleport(at: Landing) -> None:
    who, where = at.target, at.effect.note
    text = f"{who} vanishes, and appears " + (f"elsewhere: “{where}”" if where else "elsewhere.")
    tell(at.act, who, "effect", text, f"{who} vanishes.")


def _dispel(at: Landing) -> None:
    act, caster = at.act, at.cast.caster
    if at.cast.choices["effect"] == UNLISTED:
        _dispel_unlisted(at)
        return
    effect = Effect.objects.filter(campaign=act.campaign, pk=at.cast.choices["effect"]).first()
    if effect is None:
        tell(act, caster, "effect", "That magic has already ended.")
    elif effect.caster_int > at.size:
        text = f"{'The magic' if effect.secret else effect} holds: a keener mind cast it."
        tell(act, caster, "effect", text)
    else:
        end_effect(act, effect, f"{effect} on {effect.character} is dispelled.")


def _dispel_unlisted(at: Landing) -> None:
    """The latest that the target bears. Players cannot tell magic that holds from none at all."""
    act, caster = at.act, at.cast.caster
    borne = Effect.objects.filter(character=at.target, magical=True).exclude(kind=EffectKind.PLACE)
    effect = (borne.filter(secret=True) if at.target.shown == Shown.FULL else borne).order_by("pk").last()
    if effect is None and at.target == caster:
        text = f"The GM says what comes of {at.cast.power.name}."
        tell(act, caster, "effect", text, working=describe(at.cast))
    elif effect is None or effect.caster_int > at.size:
        tell(act, caster, "effect", f"Nothing on {public_name(at.target)} gives way.", also=[at.target])
    else:
        tell(act, caster, "effect", f"Some magic on {public_name(at.target)} gives way.", also=[at.target])
        end_effect(act, effect, f"{effect} on {effect.character} is dispelled.")


def _summon(at: Landing) -> None:
    act, cast, effect = at.act, at.cast, at.effect
    abilities = cast.choices.get("abilities", [])
    mr = servant_mr(cast, at.size)
    servant = _bring(at, tnt.Creature(cast.choices.get("name") or "Servant", mr))
    servant.tags = list(at.part.tags)
    servant.save()
    effect.character, effect.part, effect.detail = servant, "summon", ", ".join(abilities)[:200]
    if cast.power.on_dead and at.target != cast.caster:
        effect.source = bodies.body_of(at.target)
        bodies.reclaim(act, at.target)
    gifts = f", with {listed(abilities)}," if abilities else ","
    text = f"{servant}, MR {mr}{gifts} comes to serve {public_name(cast.caster)}."
    add_effect(act, effect, cast.duration, text, f"{servant} appears.")


def _bring(at: Landing, creature: tnt.Creature) -> Character:
    caster = at.cast.caster
    if caster.npc:
        return enrolment.spawn(at.act, creature, caster.shown)
    return join_party(at.act, party_of(at.act.seat, caster), creature, caster.controller_id)


INSTANT: dict[str, Callable[[Landing], None]] = {
    "damage": _damage,
    "heal": _heal,
    "cure": _cure,
    "banish": _banish,
    "dispel": _dispel,
    "summon": _summon,
    "unlock": unlock,
    "create": things.create,
    "transmute": things.transmute,
    "teleport": _teleport,
    "question": places.ask,
}
