"""Unlock or force against a Lock spell: the save, and what comes of it."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.log.lines import GMS
from characters import access
from characters.harm.effects import end_effect
from characters.lines import tell
from characters.models import Character, Effect, Shown
from characters.saves import actions as saves
from magic.outcomes.cast import Landing, describe
from magic.outcomes.checks import dispellable
from magic.outcomes.places import quoted_note

UNLOCK = "unlock"


def known_locks(seat: Seat) -> QuerySet[Effect]:
    return dispellable(seat).filter(part="lock")


def unlock(at: Landing) -> None:
    act, cast = at.act, at.cast
    lock = _standing(act, cast.choices.get("effect", 0))
    if lock is None:
        text = f"The GM says what comes of {cast.power.name}.{quoted_note(at.effect)}"
        tell(act, cast.caster, "effect", text, working=describe(cast))
        _remind(act)
    else:
        try_lock(act, lock, [cast.caster], "INT", cast.power.name)


def try_lock(
    act: ActionContext, lock: Effect, who: Sequence[Character], attribute: str, reason: str = ""
) -> None:
    veiled = lock.character.shown != Shown.FULL
    call = saves.SaveRequest(
        attribute, lock.size, reason or lock.name, veiled=veiled, sequel={UNLOCK: lock.pk}
    )
    for roll in saves.ask(act, who, call):
        if roll.character.controller_id is None:
            for verdict in saves.answer(act, roll):
                settle(act, verdict)


def _remind(act: ActionContext) -> None:
    """Players cannot pick a Lock whose caster's sheet is closed to them."""
    with untracked_reads():
        locks = list(Effect.objects.filter(character__in=access.everyone(act.seat), part="lock"))
    for lock in locks:
        if lock.secret or lock.character.shown != Shown.FULL:
            which = f"{lock.character}'s {lock}{quoted_note(lock)}"
            text = f"If that is {which}, press Someone tries it on their sheet."
            act.say("effect", text, lock.character, to=GMS)


def settle(act: ActionContext, verdict: saves.Verdict) -> None:
    who, lock = verdict.character, _standing(act, verdict.sequel[UNLOCK])
    if lock is None or verdict.excused:
        return
    tell(act, who, "effect", f"The {lock} {'gives way to' if verdict.success else 'holds against'} {who}.")
    if verdict.success:
        end_effect(act, lock)


def _standing(act: ActionContext, pk: int) -> Effect | None:
    return Effect.objects.filter(campaign=act.campaign, part="lock", pk=pk).first()
