"""A cast that everyone has answered: its ritual, its payment, its saves and its end."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.access import Seat, seated
from campaign.clock import shift_rows
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS, NOT_GMS
from characters.lines import public_name, readers, tell
from characters.loaded import load_character
from characters.models import Character, PendingRoll, Shown
from characters.saves import actions as saves
from magic import outcomes
from magic.casting.payment import EssPayment, check_payment, must_be_able_to_cast, pay, stored_ess
from magic.casting.pending import parts, payers
from magic.models import Casting, CastParticipant, Reply, Role, Stage
from magic.outcomes import Cast, Sequel, locks
from rules.clock import format_span
from rules.names import listed
from rules.tnt import Power, State
from rules.tnt.powers.casting import RITUAL_SECONDS_PER_ESS, shares

SELF_DESTRUCTIVE = "self_destructive"


def parts_of(act: ActionContext, casting: Casting) -> list[CastParticipant]:
    return list(parts(act.seat).filter(casting=casting))


def start(act: ActionContext, casting: Casting) -> list[Sequel]:
    """Begin the ritual, or pay and cast at once."""
    if not act.book.powers[casting.power].ritual:
        commit(act, casting)
        return resolve(act, casting)
    _check_again(act, casting)
    seconds = casting.cost * RITUAL_SECONDS_PER_ESS
    casting.stage, casting.ends = Stage.CHANTING.value, act.now + seconds
    casting.save()
    text = f"{casting.caster} begins the ritual of {casting}, which takes {format_span(seconds)}."
    tell(act, casting.caster, "cast", text, f"{casting.caster} begins a ritual.", working=casting.working)
    return []


def commit(act: ActionContext, casting: Casting) -> None:
    """Pay for a cast that is no ritual. `resolve` follows."""
    _check_again(act, casting)
    pay_for(act, casting)


def _check_again(act: ActionContext, casting: Casting) -> None:
    with act.waiving(casting.overruled):
        _check(act, casting)
    casting.overruled = [*casting.overruled, *(it for it in act.overruled if it not in casting.overruled)]


def still_holds(act: ActionContext, casting: Casting) -> bool:
    """Things change while a cast waits. One that no longer can be cast is dropped, with the reason."""
    try:
        if casting.power not in act.book.powers:
            raise Refusal("That power is no longer in the book.")
        with act.waiving(casting.overruled):
            _check(act, casting)
        _check_rings(act, casting)
    except Refusal as refusal:
        fail(act, casting, str(refusal))
        return False
    return True


def fail(act: ActionContext, casting: Casting, why: str) -> None:
    text = f"{casting.caster}'s {casting} comes to nothing, and costs nothing."
    if readers(*(part.character for part in parts_of(act, casting))) != GMS:
        drop(act, casting, f"{text} {why}")
    else:
        drop(act, casting, text)
        act.say("cast", why, to=GMS)


def pay_for(act: ActionContext, casting: Casting) -> None:
    """Announce the cast, and take each payer's share."""
    cast = _cast(act, casting)
    announce(act, cast, _aimed(parts_of(act, casting)), casting.cost, casting.working)
    for part, share in _bill(act, casting):
        pay(act, part.character, cast.power, share, EssPayment(part.rings, part.daring))


def announce(
    act: ActionContext, cast: Cast, aimed: Sequence[Character], cost: int, working: Sequence[str]
) -> None:
    casts = f"{cast.caster} casts {cast.power.name}"
    strength = f" at strength {cast.strength}" * (cast.strength > 1)
    on = f" on {listed(map(public_name, aimed))}" if aimed else ""
    text, vague = f"{casts}{strength}{on} for {cost:,} ESS.", f"{casts}{on}."
    tell(act, cast.caster, "cast", text, vague, also=aimed, working=[*working, *outcomes.describe(cast)])


def resolve(act: ActionContext, casting: Casting) -> list[Sequel]:
    """Ask for the saves against a cast that is paid for. The GM's own roll at once."""
    casting.stage = Stage.SAVING.value
    casting.save()
    call = save_against(_cast(act, casting))
    for part in parts_of(act, casting):
        if part.reply != Reply.UNWILLING:
            continue
        if part.character.dismissed or _dead(act, part.character):
            part.reply = Reply.NO.value
        else:
            (roll,) = saves.ask(act, [part.character], call)
            part.reply, part.ask = Reply.ASKED.value, roll.ask
            if part.character.controller_id is None:
                for verdict in saves.answer(act, roll):
                    part.reply = _reply_to(verdict)
        part.save()
    return finish_if_settled(act, casting)


def save_against(cast: Cast) -> saves.SaveRequest:
    """The target would give away the scores of a caster who is not fully shown."""
    return saves.SaveRequest(
        cast.power.save,
        cast.might * cast.strength,
        "" if cast.caster.shown == Shown.HIDDEN else cast.power.name,
        doubled=bool(cast.choices.get(SELF_DESTRUCTIVE)),
        veiled=cast.caster.shown != Shown.FULL,
    )


@seated
def _hanging_on(seat: Seat, ask: int, character_id: int) -> QuerySet[CastParticipant]:
    return parts(seat).filter(ask=ask, character=character_id)


def hear(act: ActionContext, verdict: saves.Verdict) -> list[Sequel]:
    """A save has become final. If a cast hung on it, that goes on."""
    if locks.UNLOCK in verdict.sequel:
        locks.settle(act, verdict)
    for part in _hanging_on(act.seat, verdict.ask, verdict.character.pk):
        part.reply = _reply_to(verdict)
        part.save()
        return finish_if_settled(act, part.casting)
    return []


def finish(act: ActionContext, casting: Casting) -> list[Sequel]:
    cast, group = _cast(act, casting), parts_of(act, casting)
    aimed = [part for part in group if part.role == Role.TARGET and (part.ask or part.reply == Reply.YES)]
    for who in [part.character for part in aimed if part.reply == Reply.NO]:
        tell(act, who, "cast", f"{who} resists.", f"{who} resists.")
    reached = still_there(act, cast.power, [part.character for part in aimed if part.reply == Reply.YES])
    _clear(act, casting)
    return outcomes.take_effect(act, cast, reached, [part.character for part in aimed])


def still_there(act: ActionContext, power: Power, targets: Sequence[Character]) -> list[Character]:
    """Without those who have been sent away, or have died, since it was aimed at them."""
    return [each for each in targets if not each.dismissed and (power.on_dead or not _dead(act, each))]


def _dead(act: ActionContext, character: Character) -> bool:
    return load_character(act.seat, character).view.state == State.DEAD


def drop(act: ActionContext, casting: Casting, text: str) -> None:
    tell(act, casting.caster, "cast", text)
    if casting.caster.shown != Shown.FULL and casting.stage == Stage.SAVING:
        act.say("cast", "The magic fades.", to=NOT_GMS)
    _clear(act, casting)


def _rituals(seat: Seat) -> QuerySet[Casting]:
    return Casting.objects.filter(campaign=seat.campaign, stage=Stage.CHANTING)


@seated
def rituals_due(seat: Seat, now: int) -> QuerySet[Casting]:
    return _rituals(seat).filter(ends__lte=now)


@seated
def _endings(seat: Seat) -> QuerySet[Casting, Any]:
    return _rituals(seat).exclude(ends=None).values_list("ends", flat=True)


def next_due(act: ActionContext) -> int | None:
    return min(_endings(act.seat), default=None)


def shift(act: ActionContext, ids: Collection[int], seconds: int) -> None:
    shift_rows(_rituals(act.seat).filter(caster__in=ids), seconds, "ends")


def complete_ritual(act: ActionContext, casting: Casting) -> list[Sequel]:
    if not still_holds(act, casting):
        return []
    pay_for(act, casting)
    return resolve(act, casting)


def _check(act: ActionContext, casting: Casting) -> None:
    cast, group = _cast(act, casting), parts_of(act, casting)
    aimed = _aimed(group)
    if not aimed and any(part.role == Role.TARGET for part in group):
        raise Refusal("Nobody has accepted it.")
    if casting.caster.dismissed or any(target.dismissed for target in aimed):
        raise Refusal("Someone whom it needs has gone.")
    outcomes.check(act, cast, aimed)
    for part, share in _bill(act, casting):
        must_be_able_to_cast(act, part.character)
        check_payment(act, part.character, cast.power, share, EssPayment(part.rings, part.daring))


def _check_rings(act: ActionContext, casting: Casting) -> None:
    """No overruling makes an empty ring pay."""
    for part, share in _bill(act, casting):
        if min(part.rings, share) > stored_ess(load_character(act.seat, part.character)):
            raise Refusal(f"{part.character}'s rings no longer hold enough.")


def _bill(act: ActionContext, casting: Casting) -> list[tuple[CastParticipant, int]]:
    paying = payers(parts_of(act, casting))
    return list(zip(paying, shares(casting.cost, len(paying) - 1), strict=True))


def _cast(act: ActionContext, casting: Casting) -> Cast:
    power = act.book.powers[casting.power]
    return Cast(casting.caster, power, casting.strength, casting.might, casting.choices)


def _aimed(group: Sequence[CastParticipant]) -> list[Character]:
    return [part.character for part in group if part.role == Role.TARGET and part.reply != Reply.NO]


def _reply_to(verdict: saves.Verdict) -> str:
    return (Reply.NO if verdict.success else Reply.YES).value


def finish_if_settled(act: ActionContext, casting: Casting) -> list[Sequel]:
    return [] if any(part.reply == Reply.ASKED for part in parts_of(act, casting)) else finish(act, casting)


def _clear(act: ActionContext, casting: Casting) -> None:
    for part in parts_of(act, casting):
        if part.ask:
            PendingRoll.objects.filter(character=part.character, ask=part.ask).delete()
        part.delete()
    casting.delete()
