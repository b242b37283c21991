"""Casting where it meets the apps above magic: rituals keep out of fights, and the raised enter history."""

from collections.abc import Sequence

from campaign.block import Act
from campaign.refusal import Refusal
from characters.actions.saves import Verdict
from characters.models import Character
from combat.actions.leaving import carry_away
from combat.actions.servants import enlist_summoned
from combat.models import Combatant
from magic.actions import casting as castings
from magic.actions import resolving
from magic.actions.departures import stop_waiting
from magic.actions.paying import Offering
from magic.actions.rituals import NO_FIGHT, needs_peace
from magic.models import Casting, Part
from magic.outcomes import Raising, Sequel
from religions.actions.resurrection import resurrect
from table.actions.conjured import follow_ended_things


def cast(
    act: Act,
    caster: Character,
    intent: castings.Intent,
    targets: Sequence[Character] = (),
    helpers: Sequence[Character] = (),
) -> None:
    if act.book.powers[intent.power].ritual:
        _keep_the_peace(act, [caster, *helpers, *targets])
    elif not act.seat.is_gm and (fighter := _fighting(targets)):
        raise Refusal(f"{fighter} is in a fight. Ask the GM to bring {caster} in, or to cast it.", "targets")
    follow_cast(act, castings.begin(act, caster, intent, targets, helpers))


def agree(act: Act, part: Part, offering: Offering | None = None) -> None:
    if needs_peace(act, part.casting):
        _keep_the_peace(act, [part.character])
    follow_cast(act, castings.agree(act, part, offering))


def decline(act: Act, part: Part) -> None:
    follow_cast(act, castings.decline(act, part))


def press_on(act: Act, casting: Casting) -> None:
    follow_cast(act, castings.press_on(act, casting))


def hear(act: Act, verdict: Verdict) -> None:
    follow_cast(act, resolving.hear(act, verdict))


def complete_rituals(act: Act, since: int) -> None:
    for casting in resolving.rituals_due(act.seat, act.now):
        follow_cast(act, resolving.complete_ritual(act, casting))


def _fighting(characters: Sequence[Character]) -> Character | None:
    found = Combatant.objects.filter(
        character__in=characters, fight__ended=False, fight__paused=False, left=""
    ).first()
    return found.character if found else None


def _keep_the_peace(act: Act, characters: Sequence[Character]) -> None:
    if fighter := _fighting(characters):
        act.forbid(f"{NO_FIGHT}, and {fighter} is in one.")


def follow_cast(act: Act, sequels: Sequence[Sequel]) -> None:
    _complete(act, sequels)
    enlist_summoned(act)
    release_casts(act)


def release_casts(act: Act) -> None:
    """After anything that may have ended a power or sent a creature away, for whose save no cast waits."""
    follow_ended_things(act)
    if any((image["after"] or {}).get("dismissed") for image in act.recorder.images):
        _complete(act, stop_waiting(act))


def _complete(act: Act, sequels: Sequence[Sequel]) -> None:
    for each in sequels:
        if isinstance(each, Raising):
            resurrect(act, each.character, each.means)
        else:
            carry_away(act, each.character, each.how)
