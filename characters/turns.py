"""What keeps someone from acting at will: a fight, where it has to be declared, or a ritual."""

from collections.abc import Sequence

from django.db.models import Q

from campaign.engine.context import ActionContext
from characters.models import Character

# The rows are those of `combat` and `magic`, which are above this package.
_FIGHTING = Q(fights__fight__ended=False, fights__fight__paused=False, fights__left="")
_CHANTING = Q(casts__casting__stage="chanting", casts__reply="yes", casts__role__in=("leader", "helper"))


def first_fighting(characters: Sequence[Character]) -> Character | None:
    ids = Character.objects.filter(_FIGHTING, pk__in=[each.pk for each in characters]).values_list("pk")
    return next((each for each in characters if (each.pk,) in ids), None)


def is_fighting(character: Character) -> bool:
    return first_fighting([character]) is not None


def must_be_idle(act: ActionContext, character: Character) -> None:
    """Those who share a ritual do nothing else until its time is up."""
    chanting = Character.objects.filter(_CHANTING, casts__casting__ends__gt=act.seat.now, pk=character.pk)
    for power in chanting.values_list("casts__casting__power", flat=True)[:1]:
        why = f"{character} is busy with the ritual of {power} until it ends or is abandoned."
        act.forbid("in_ritual", why, of=character)


def must_be_free(act: ActionContext, character: Character, advice: str) -> None:
    """For a deed that is done at once, outside any round."""
    if is_fighting(character):
        act.forbid("in_fight", f"{character} is in a fight. {advice}", of=character)
