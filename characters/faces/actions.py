from campaign import pictures
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.log.lines import GMS
from characters import access
from characters.faces.kinds import NONE, Picture, kind_of, picture_for, stem
from characters.lines import tell
from characters.models import Character, KindPicture


def chosen(act: ActionContext, upload: bytes | None, emblem: str | None, was: Picture) -> Picture:
    """An upload wins over an emblem. With neither, the picture stays."""
    if upload:
        return pictures.keep(act.campaign.pk, upload), ""
    return was if emblem is None else ("", emblem)


def set_picture(act: ActionContext, character: Character, picture: Picture) -> None:
    access.must_control(act.seat, character)
    if picture == NONE and character.npc:
        picture = picture_for(act, character.name)
    if _give(character, picture):
        tell(act, character, "character", f"{character} has a new {'portrait' if picture[0] else 'emblem'}.")


@gm_only
def set_picture_of_kind(act: ActionContext, name: str, picture: Picture) -> None:
    """Those already in play get it too, unless they have a picture of their own."""
    kind = kind_of(name)
    row = KindPicture.objects.filter(campaign=act.campaign, kind=kind).last() or KindPicture(kind=kind)
    was = (row.portrait, row.emblem)
    if not _give(row, picture):
        return
    with untracked_reads():
        alike = access.everyone(act.seat).filter(npc=True, portrait=was[0], emblem=was[1])
        ids = [pk for pk, called in alike.values_list("pk", "name") if kind_of(called) == kind]
    for character in access.everyone(act.seat).filter(pk__in=ids):
        _give(character, picture)
    act.say("character", f"Every {stem(name)} has a new picture.", to=GMS)


def _give(row: Character | KindPicture, picture: Picture) -> bool:
    if (row.portrait, row.emblem) == picture:
        return False
    row.portrait, row.emblem = picture
    row.save()
    return True
