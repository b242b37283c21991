"""Who may know of a page, and who may change it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from campaign.access import Seat, one
from campaign.lines import EVERYONE, GMS, Audience, private
from world.models.pages import Kind, Link, Page, Readers, Revision, Status


def pages(seat: Seat) -> QuerySet[Page]:
    """Their bodies still hold secret passages: show those only through `world.markup`."""
    if seat.is_gm:
        shared = ~Q(audience=Readers.PRIVATE)
    else:
        given = Page.chosen.through.objects.filter(user=seat.user).values("page_id")
        shared = Q(audience=Readers.EVERYONE) | Q(audience=Readers.CHOSEN, pk__in=given)
    if not seat.borrowed:
        shared |= Q(audience=Readers.PRIVATE, author=seat.user)
    return Page.objects.filter(shared, campaign=seat.campaign)


def page(seat: Seat, page_id: int) -> Page:
    return one(pages(seat), pk=page_id)


def open_quests(seat: Seat) -> QuerySet[Page]:
    return pages(seat).filter(kind=Kind.QUEST, status=Status.OPEN).defer("body").order_by("pk")


def manages(seat: Seat, found: Page) -> bool:
    """Whether they decide who reads it, and may delete it."""
    return seat.is_gm or (seat.plays and found.author_id == seat.user.pk)


def edits(seat: Seat, found: Page) -> bool:
    """A handout stays as it was handed out. Any other page is open to every player who reads it."""
    return manages(seat, found) or (seat.plays and found.kind != Kind.HANDOUT)


def page_to_change(seat: Seat, page_id: int) -> Page:
    found = page(seat, page_id)
    seat.must_play()
    if not edits(seat, found):
        raise PermissionDenied("Only its author or a GM can change a handout.")
    return found


def page_to_manage(seat: Seat, page_id: int) -> Page:
    found = page(seat, page_id)
    if not manages(seat, found):
        raise PermissionDenied("Only the page's author or a GM can do that.")
    return found


def readers(found: Page) -> Audience:
    """Who may read a log line that names this page."""
    if found.audience == Readers.PRIVATE:
        return Audience(users=(found.author_id,) if found.author_id else ())
    if found.audience == Readers.CHOSEN:
        return private(*found.chosen.values_list("pk", flat=True))
    return EVERYONE if found.audience == Readers.EVERYONE else GMS


def backlinks(seat: Seat, target: str) -> QuerySet[Page]:
    links = Link.objects.filter(target=target)
    if not seat.is_gm:
        links = links.filter(secret=False)
    return pages(seat).filter(pk__in=links.values("page_id"))


def revisions(seat: Seat, found: Page) -> list[Revision]:
    """Those saved while this person could read the page, oldest first."""

    def could_read(revision: Revision) -> bool:
        if revision.audience == Readers.PRIVATE:
            return revision.author_id == seat.user.pk and not seat.borrowed
        return seat.is_gm or revision.audience == Readers.EVERYONE or seat.user.pk in revision.chosen

    return list(filter(could_read, found.revisions.select_related("author").order_by("pk")))


def ancestors(seat: Seat, found: Page) -> list[Page]:
    """From the outermost inwards. The trail stops at a page that this person may not know."""
    trail: list[Page] = []
    while found.parent_id and (parent := pages(seat).defer("body").filter(pk=found.parent_id).first()):
        trail.insert(0, found := parent)
    return trail
