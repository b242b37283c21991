"""A picture is seen by whoever uploaded it, and by whoever can see a place where it is used."""

import re

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404
from django.utils.module_loading import import_string

from campaign.access import Seat, events, one
from campaign.log import index
from campaign.log.lines import visible
from campaign.models import LogIndexEntry
from rules.markdown import passages
from world import access
from world.display.shown import pictures_on_table
from world.maps.access import maps
from world.models import Map, Page, Picture, Readers, Recap, Revision

ADDRESS = re.compile(r"/pictures/([0-9]{1,18})/")


def addresses(text: str) -> list[str]:
    return re.findall(r"/campaigns/[0-9]+/pictures/[0-9]+/", text)


def uploads(seat: Seat) -> QuerySet[Picture]:
    """Every one, seen or not: ask `sees` before giving out more than its size."""
    return Picture.objects.filter(campaign=seat.campaign).exclude(name="")


def picture(seat: Seat, picture_id: int) -> Picture:
    found = one(uploads(seat), pk=picture_id)
    if not sees(seat, found):
        raise Http404
    return found


def sees(seat: Seat, found: Picture) -> bool:
    return _in_the_world(seat, found) or _in_an_adventure(seat, found)


def may_keep(seat: Seat, found: Picture) -> bool:
    """Whether a browser may cache one that it sees. An undo hides a place again, pictures and all."""
    return seat.is_gm or _in_the_world(seat, found)


def _in_the_world(seat: Seat, found: Picture) -> bool:
    return (
        (found.uploader_id == seat.user.pk and not seat.borrowed)
        or found.pk in pictures_on_table(seat)
        or maps(seat).filter(picture=found).exists()
        or _in_a_page(seat, found)
        or _in_a_recap(seat, found)
        or posted(seat, found.pk)
    )


def used(seat: Seat) -> set[int | None]:
    """The ids of the pictures that are used anywhere, even in someone's private notes."""
    pages = Page.objects.filter(campaign=seat.campaign, body__contains="/pictures/")
    recaps = Recap.objects.filter(campaign=seat.campaign, text__contains="/pictures/")
    texts = [*pages.values_list("body", flat=True), *recaps.values_list("text", flat=True)]
    mapped = Map.objects.filter(campaign=seat.campaign).values_list("picture_id", flat=True)
    written = (int(pk) for text in texts for pk in ADDRESS.findall(text))
    above = import_string(settings.PICTURES_USED_ABOVE)(seat)
    return {*pictures_on_table(seat), *mapped, *written, *above, *index.pictures_in_posts(seat.campaign.pk)}


def posted(seat: Seat, picture_id: int) -> bool:
    """Whether a post that this person reads holds it. Its author had the right to put it there."""
    filed = LogIndexEntry.objects.filter(campaign=seat.campaign, heading=index.holding(picture_id))
    posts = events(seat).filter(number__in=filed.values("number"))
    held = (
        each
        for post in posts
        for line in visible(post.lines, seat)
        for each in line["data"].get("pictures", ())
    )
    return any(each[0] == picture_id for each in held)


def _in_an_adventure(seat: Seat, found: Picture) -> bool:
    """Only GMs write adventures, so it counts only if they may give it out."""
    givers = _givers(seat, found) if import_string(settings.PICTURE_SHOWN_ABOVE)(seat, found) else set()
    if seat.campaign.narrated:
        return bool(givers) and found.by_gm
    return any(each.is_gm and each.user_id in givers for each in seat.members)


def _in_a_page(seat: Seat, found: Picture) -> bool:
    """Anyone can type an address, so it counts only if it was put there by someone who may give it out."""
    holding = access.pages(seat).filter(body__contains=found.address)
    if seat.is_gm:
        return holding.exists() and seat.user.pk in _givers(seat, found)
    pages = [page for page in holding if found.address in passages.without(page.body)]
    givers = _givers(seat, found) if pages else set()
    return any(_given(page, found.address, givers) for page in pages)


def _in_a_recap(seat: Seat, found: Picture) -> bool:
    """Only GMs write recaps, but a draft quotes what players typed, so only a GM's picture counts."""
    recaps = Recap.objects.filter(campaign=seat.campaign, text__contains=found.address)
    return found.by_gm and any(
        seat.is_gm or (each.published and found.address in passages.without(each.text)) for each in recaps
    )


def _givers(seat: Seat, found: Picture) -> set[int | None]:
    """Its uploader; and the GMs, unless a player has kept it to their private notes."""
    shared = Revision.objects.filter(
        campaign=seat.campaign, author=found.uploader_id, body__contains=found.address
    ).exclude(audience=Readers.PRIVATE)
    gms = [each.user_id for each in seat.members if each.is_gm] if found.by_gm or shared.exists() else []
    return {found.uploader_id, *gms}


def _given(page: Page, address: str, givers: set[int | None]) -> bool:
    """Whether a giver put it in the open text and none has taken it out. Others may do both meanwhile."""
    holding = page.revisions.filter(body__contains=address)
    if set(holding.values_list("author_id", flat=True)) <= givers:
        return holding.exists()
    given = stood = False
    for author_id, body in page.revisions.order_by("pk").values_list("author_id", "body").iterator(20):
        stands = address in body and address in passages.without(body)
        if stands != stood and author_id in givers:
            given = stands
        stood = stands
    return given
