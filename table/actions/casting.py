"""Casting where it meets the apps above magic: rituals keep out of fights, and the raised enter history."""

from collections.abc import Sequence

from campaign.block import Act
from characters.actions.saves import Verdict
from characters.models import Character
from combat.models import Combatant
from magic.actions import casting as castings
from magic.actions import resolving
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
    _raise(act, castings.begin(act, caster, intent, targets, helpers))


def agree(act: Act, part: Part, offering: Offering | None = None) -> None:
    if part.role == Role.HELPER:
        _keep_the_peace(act, [part.character])
    _raise(act, castings.agree(act, part, offering))


def decline(act: Act, part: Part) -> None:
    _raise(act, castings.decline(act, part))


def press_on(act: Act, casting: Casting) -> None:
    _raise(act, castings.press_on(act, casting))


def hear(act: Act, verdict: Verdict) -> None:
    _raise(act, resolving.hear(act, verdict))


def complete_rituals(act: Act, since: int) -> None:
    for casting in resolving.rituals(act).filter(ends__lte=act.now):
        allowed = any(rule.startswith(_NO_FIGHT) for rule in casting.overruled)
        if not allowed and _fighting([casting.caster]):
            resolving.fail(act, casting, "A fight has broken the ritual.")
        else:
            _raise(act, resolving.complete_ritual(act, casting))


def _fighting(characters: Sequence[Character]) -> Character | None:
    found = Combatant.objects.filter(
        character__in=characters, fight__ended=False, fight__paused=False, left=""
    ).first()
    return found.character if found else None


def _keep_the_peace(act: Act, characters: Sequence[Character]) -> None:
    if fighter := _fighting(characters):
        act.forbid(f"{_NO_FIGHT}, and {fighter} is in one.")


def _raise(act: Act, raisings: Sequence[Raising]) -> None:
    for each in raisings:
        resurrect(act, each.character, each.means)
