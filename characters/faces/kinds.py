"""The picture of a kind of monster. Each monster holds a copy, so that drawing one asks for nothing more."""

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from characters.models import Character, KindPicture
from rules.names import name_and_number

# A portrait's name and an emblem's key. Either may be empty.
Picture = tuple[str, str]
NONE: Picture = ("", "")


def stem(name: str) -> str:
    return name_and_number(name)[0]


def kind_of(name: str) -> str:
    return stem(name).casefold()


def pictures_of_kinds(seat: Seat) -> dict[str, Picture]:
    """Secrets included."""
    with untracked_reads():
        rows = KindPicture.objects.filter(campaign=seat.campaign).values_list("kind", "portrait", "emblem")
        return {kind: (portrait, emblem) for kind, portrait, emblem in rows}


def picture_for(act: ActionContext, name: str) -> Picture:
    """It goes by the name alone, so a monster that is given another name has not the picture of its kind."""
    return pictures_of_kinds(act.seat).get(kind_of(name), NONE)


def follow_name(act: ActionContext, character: Character, was: str) -> None:
    """The old kind's picture would tell what a renamed monster is. The caller saves."""
    if character.npc and (character.portrait, character.emblem) == picture_for(act, was):
        character.portrait, character.emblem = picture_for(act, character.name)
