"""Freeing a campaign's room. A deleted file is gone for good, so none of this can be undone."""

from collections.abc import Collection

from campaign import pictures
from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters.models import Character, Draft, KindPicture
from world.models import Picture
from world.pictures import access


@gm_only
def delete(act: ActionContext, picture: Picture) -> None:
    if picture.pk in access.used(act.seat):
        raise Refusal(
            "That picture is in use. Take it out of its page, map or adventure, or off the table, first."
        )
    name, picture.name = picture.name, ""
    picture.save()
    act.outside_undo("world")
    act.say("picture", "The GM deletes an unused picture.", to=GMS)
    if name in leftovers(act.seat):
        pictures.remove(act.campaign.pk, name)


@gm_only
def delete_leftovers(act: ActionContext) -> None:
    if names := leftovers(act.seat):
        act.outside_undo("world")
        act.say("picture", "The GM deletes the portraits that nobody uses.", to=GMS)
    for name in names:
        pictures.remove(act.campaign.pk, name)


def drop_unused(act: ActionContext, picture_ids: Collection[int]) -> None:
    """Delete those of them that the one who acts uploaded, and that nothing uses any more."""
    if not picture_ids:
        return
    with untracked_reads():
        unused = set(picture_ids) - access.used(act.seat)
    own = access.uploads(act.seat).filter(pk__in=unused, uploader=act.seat.user)
    names = set(own.values_list("name", flat=True))
    own.update(name="")
    for name in names & leftovers(act.seat).keys() if names else ():
        pictures.remove(act.campaign.pk, name)


def leftovers(seat: Seat) -> dict[str, int]:
    """The sizes of the files that nothing names: portraits that were replaced or removed."""
    with untracked_reads():
        named = {
            *access.uploads(seat).values_list("name", flat=True),
            *Character.objects.filter(campaign=seat.campaign).values_list("portrait", flat=True),
            *KindPicture.objects.filter(campaign=seat.campaign).values_list("portrait", flat=True),
            *Draft.objects.filter(campaign=seat.campaign).values_list("portrait", flat=True),
        }
    return {name: size for name, size in pictures.sizes(seat.campaign.pk).items() if name not in named}
