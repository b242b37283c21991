"""Unlock against a Lock spell: the caster's save, and what comes of it."""

from django.db.models import QuerySet

from campaign.access import Seat
from campaign.block import Act
from characters.actions import saves
from characters.actions.effects import end_effect
from characters.models import Effect, Shown
from characters.telling import tell
from magic.outcomes.cast import describe
from magic.outcomes.checks import dispellable
from magic.outcomes.landing import Landing

UNLOCK = "unlock"


def known_locks(seat: Seat) -> QuerySet[Effect]:
    return dispellable(seat).filter(part="lock")


def unlock(at: Landing) -> None:
    act, cast = at.act, at.cast
    lock = _standing(act, cast.choices.get("effect", 0))
    if lock is None:
        words = f" “{at.effect.note}”" if at.effect.note else ""
        text = f"The GM says what comes of {cast.power.name}.{words}"
        tell(act, cast.caster, "effect", text, working=describe(cast))
        return
    veiled = lock.character.shown != Shown.FULL
    call = saves.Call("INT", lock.size, cast.power.name, veiled=veiled, sequel={UNLOCK: lock.pk})
    (roll,) = saves.ask(act, [cast.caster], call)
    if cast.caster.controller_id is None:
        for verdict in saves.answer(act, roll):
            settle(act, verdict)


def settle(act: Act, verdict: saves.Verdict) -> None:
    who, lock = verdict.character, _standing(act, verdict.sequel[UNLOCK])
    if lock is None or verdict.excused:
        return
    tell(act, who, "effect", f"The {lock} {'gives way to' if verdict.success else 'holds against'} {who}.")
    if verdict.success:
        end_effect(act, lock)


def _standing(act: Act, pk: int) -> Effect | None:
    return Effect.objects.filter(campaign=act.campaign, part="lock", pk=pk).first()
