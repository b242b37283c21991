"""Casting where it meets the apps above magic: rituals keep out of fights, and the raised enter history."""

from collections.abc import Sequence

from campaign.block import Act
from characters.actions.saves import Verdict
from characters.models import Character
from combat.actions.servants import enlist_summoned
from combat.models import Combatant
from magic.actions import casting as castings
from magic.actions import resolving
from magic.actions.departures import stop_waiting
from magic.actions.paying import Offering
from magic.models import Casting, Part, Role
from magic.outcomes import Raising
from religions.actions.resurrection import resurrect

_NO_FIGHT = "A ritual cannot be held in a fight"


def cast(
    act: Act,
    caster: Character,
    intent: castings.Intent,
    targets: Sequence[Character] = (),
    helpers: Sequence[Character] = (),
) -> None:
    if act.book.powers[intent.power].ritual:
        _keep_the_peace(act, [caster, *helpers, *targets])
    follow_cast(act, castings.begin(act, caster, intent, targets, helpers))


def agree(act: Act, part: Part, offering: Offering | None = None) -> None:
    if part.role == Role.HELPER:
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
        allowed = any(rule.startswith(_NO_FIGHT) for rule in casting.overruled)
        if not allowed and _fighting([casting.caster]):
            resolving.fail(act, casting, "A fight has broken the ritual.")
        else:
            follow_cast(act, resolving.complete_ritual(act, casting))


def _fighting(characters: Sequence[Character]) -> Character | None:
    found = Combatant.objects.filter(
        character__in=characters, fight__ended=False, fight__paused=False, left=""
    ).first()
    return found.character if found else None


def _keep_the_peace(act: Act, characters: Sequence[Character]) -> None:
    if fighter := _fighting(characters):
        act.forbid(f"{_NO_FIGHT}, and {fighter} is in one.")


def follow_cast(act: Act, raisings: Sequence[Raising]) -> None:
    for each in raisings:
        resurrect(act, each.character, each.means)
    enlist_summoned(act)
    release_casts(act)


def release_casts(act: Act) -> None:
    """If this action sent a creature away, no cast waits for its save any longer."""
    if any((image["after"] or {}).get("dismissed") for image in act.recorder.images):
        stop_waiting(act)
