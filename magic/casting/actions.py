"""Casting where it meets the apps above magic: rituals keep out of fights, and the raised enter history."""

from collections.abc import Sequence

from campaign.engine.perform import ActionContext
from campaign.engine.refusal import Refusal
from characters.models import Character
from characters.saves.actions import Verdict
from combat.fights.conjured import follow_ended_things
from combat.fights.escapes import carry_away
from combat.fights.summons import enlist_summoned
from combat.models import Combatant
from magic.casting import begin, resolve
from magic.casting.departures import stop_waiting
from magic.casting.payment import EssPayment
from magic.casting.rituals import NO_FIGHT, needs_peace
from magic.models import Casting, CastParticipant
from magic.outcomes import PendingResurrection, Sequel
from religions.resurrection.actions import resurrect


def cast(
    act: ActionContext,
    caster: Character,
    intent: begin.Intent,
    targets: Sequence[Character] = (),
    helpers: Sequence[Character] = (),
) -> None:
    if act.book.powers[intent.power].ritual:
        _keep_the_peace(act, [caster, *helpers, *targets])
    elif not act.seat.is_gm and (fighter := _fighting(targets)):
        raise Refusal(f"{fighter} is in a fight. Ask the GM to bring {caster} in, or to cast it.", "targets")
    follow_cast(act, begin.begin(act, caster, intent, targets, helpers))


def agree(act: ActionContext, part: CastParticipant, offering: EssPayment | None = None) -> None:
    if needs_peace(act, part.casting):
        _keep_the_peace(act, [part.character])
    follow_cast(act, begin.agree(act, part, offering))


def decline(act: ActionContext, part: CastParticipant) -> None:
    follow_cast(act, begin.decline(act, part))


def press_on(act: ActionContext, casting: Casting) -> None:
    follow_cast(act, begin.press_on(act, casting))


def hear(act: ActionContext, verdict: Verdict) -> None:
    follow_cast(act, resolve.hear(act, verdict))


def complete_rituals(act: ActionContext, since: int) -> None:
    for casting in resolve.rituals_due(act.seat, act.now):
        follow_cast(act, resolve.complete_ritual(act, casting))


def _fighting(characters: Sequence[Character]) -> Character | None:
    found = Combatant.objects.filter(
        character__in=characters, fight__ended=False, fight__paused=False, left=""
    ).first()
    return found.character if found else None


def _keep_the_peace(act: ActionContext, characters: Sequence[Character]) -> None:
    if fighter := _fighting(characters):
        act.forbid(f"{NO_FIGHT}, and {fighter} is in one.")


def follow_cast(act: ActionContext, sequels: Sequence[Sequel]) -> None:
    _complete(act, sequels)
    enlist_summoned(act)
    release_casts(act)


def release_casts(act: ActionContext) -> None:
    """After anything that may have ended a power or sent a creature away, for whose save no cast waits."""
    follow_ended_things(act)
    if any((image["after"] or {}).get("dismissed") for image in act.recorder.images):
        _complete(act, stop_waiting(act))


def _complete(act: ActionContext, sequels: Sequence[Sequel]) -> None:
    for each in sequels:
        if isinstance(each, PendingResurrection):
            resurrect(act, each.character, each.means)
        else:
            carry_away(act, each.character, each.how)
