"""Casting, and what follows from it outside magic: in a fight, or for the raised dead."""

from collections.abc import Sequence

from campaign.clock import advance
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.access import must_control
from characters.hooks import tnt_hooks
from characters.loaded import LoadedCharacter
from characters.models import Character
from characters.saves.actions import Verdict
from characters.turns import first_fighting
from magic.casting import begin, resolve
from magic.casting.interruptions import needs_peace, stop_waiting
from magic.casting.payment import EssPayment
from magic.casting.results import idle
from magic.models import Casting, CastParticipant, Stage
from magic.outcomes import PendingResurrection, Sequel
from magic.outcomes.cast import Cast
from magic.outcomes.checks import check


def cast_or_declare(
    act: ActionContext,
    caster: LoadedCharacter,
    intent: begin.Intent,
    targets: Sequence[Character] = (),
    helpers: Sequence[Character] = (),
    at_once: bool = False,
    even_if_idle: bool = True,
) -> None:
    """In a fight it is declared for the round, unless it is a ritual or a GM casts it `at_once`."""
    must_control(act.seat, caster.character)
    hooks, power = tnt_hooks(act.seat), act.book.powers[intent.power]
    place = None if power.ritual or (at_once and act.seat.is_gm) else hooks.place_of(caster.character)
    if not even_if_idle:
        blasts = bool(place and hooks.blast_targets(place, power, targets))
        must_do_something(act, begin.cast_of(caster, intent), targets, blasts)
    if place:
        hooks.declare_spell(act, place, intent, targets)
    else:
        cast(act, caster.character, intent, targets, helpers)


def must_do_something(act: ActionContext, wanted: Cast, targets: Sequence[Character], blasts: bool) -> None:
    """A cast that can do nothing takes no ESS until the caster has said that it should."""
    if why := idle(act.seat, wanted, targets, blasts):
        # What cannot be cast at all is the greater fault, and is named first.
        check(act, wanted, targets)
        fill = {"targets": str(targets[0].pk)} if len(targets) == 1 else None
        raise Refusal(f"{why} Tick the box to cast it all the same.", "even_if_idle", fill=fill)


def cast(
    act: ActionContext,
    caster: Character,
    intent: begin.Intent,
    targets: Sequence[Character] = (),
    helpers: Sequence[Character] = (),
) -> None:
    if act.book.powers[intent.power].ritual:
        _keep_the_peace(act, [caster, *helpers, *targets])
    elif not act.seat.is_gm and (fighter := first_fighting(targets)):
        advice = f"Ask the GM to bring {caster} in, or to cast it."
        advice = f"{caster} must rejoin it first." if act.campaign.narrated else advice
        raise Refusal(f"{fighter} is in a fight. {advice}", "targets")
    follow_cast(act, begin.begin(act, caster, intent, targets, helpers))


def agree(act: ActionContext, part: CastParticipant, payment: EssPayment | None = None) -> None:
    if needs_peace(act, part.casting):
        _keep_the_peace(act, [part.character])
    follow_cast(act, begin.agree(act, part, payment))


def decline(act: ActionContext, part: CastParticipant) -> None:
    follow_cast(act, begin.decline(act, part))


def press_on(act: ActionContext, casting: Casting) -> None:
    follow_cast(act, begin.press_on(act, casting))


def hear(act: ActionContext, verdict: Verdict) -> None:
    follow_cast(act, resolve.hear(act, verdict))


@gm_only
def finish_ritual(act: ActionContext, ritual: Casting) -> None:
    if ritual.stage != Stage.CHANTING or ritual.ends is None:
        raise Refusal("That is not a ritual under way.")
    advance(act, max(ritual.ends - act.now, 1), [ritual.caster])


def complete_rituals(act: ActionContext, since: int) -> None:
    for casting in resolve.rituals_due(act.seat, act.now):
        follow_cast(act, resolve.complete_ritual(act, casting))


def _keep_the_peace(act: ActionContext, characters: Sequence[Character]) -> None:
    if fighter := first_fighting(characters):
        act.forbid(
            "ritual_in_fight", f"A ritual cannot be held in a fight, and {fighter} is in one.", of=fighter
        )


def follow_cast(act: ActionContext, sequels: Sequence[Sequel]) -> None:
    _complete(act, sequels)
    tnt_hooks(act.seat).enlist_summoned(act)
    release_casts(act)


def release_casts(act: ActionContext) -> None:
    """After anything that may have ended a power or sent a creature away, for whose save no cast waits."""
    tnt_hooks(act.seat).follow_ended_things(act)
    if any((image["after"] or {}).get("dismissed") for image in act.recorder.images):
        _complete(act, stop_waiting(act))


def _complete(act: ActionContext, sequels: Sequence[Sequel]) -> None:
    for each in sequels:
        if isinstance(each, PendingResurrection):
            tnt_hooks(act.seat).resurrect(act, each.character, each.means)
        else:
            tnt_hooks(act.seat).carry_away(act, each.character, each.how)
