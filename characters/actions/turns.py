"""In a fight, whatever takes a round has to be declared for it."""

from django.db.models import Q

from campaign.block import Act
from characters.models import Character

# The rows are those of `combat`, which is above this package.
_FIGHTING = Q(fights__fight__ended=False, fights__fight__paused=False, fights__left="")


def is_fighting(character: Character) -> bool:
    return Character.objects.filter(_FIGHTING, pk=character.pk).exists()


def must_be_free(act: Act, character: Character, advice: str) -> None:
    """For a deed that is done at once, outside any round."""
    if is_fighting(character):
        act.forbid(f"{character} is in a fight. {advice}")
