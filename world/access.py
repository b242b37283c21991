"""Who may know of a page, and who may change it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from campaign.access import Seat, one
from campaign.log.lines import EVERYONE, GMS, Audience, private
from world.models import Kind, Link, Page, Readers, Revision, Status


def pages(seat: Seat) -> QuerySet[Page]:
    """Their bodies still hold secret passages: show those only through `world.wiki.markup`."""
    return pages_and_deleted(seat).filter(deleted=False)


def pages_and_deleted(seat: Seat) -> QuerySet[Page]:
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


def new_page(seat: Seat) -> Page:
    """What a GM writes is the GMs' until shown. What a player writes is the group's."""
    audience = Readers.GMS if seat.is_gm else Readers.EVERYONE
    return Page(campaign=seat.campaign, author=seat.account, audience=audience, players_edit=not seat.is_gm)


def open_quests(seat: Seat) -> QuerySet[Page]:
    return pages(seat).filter(kind=Kind.QUEST, status=Status.OPEN).defer("body").order_by("pk")


def manages(seat: Seat, found: Page) -> bool:
    """Whether they decide who reads it, and may delete it."""
    return seat.is_gm or (seat.plays and found.author_id == seat.user.pk)


def edits(seat: Seat, found: Page) -> bool:
    return manages(seat, found) or (seat.plays and found.players_edit)


def page_to_change(seat: Seat, page_id: int) -> Page:
    found = page(seat, page_id)
    seat.must_play()
    if not edits(seat, found):
        raise PermissionDenied("Only its author or a GM can change this page, unless they open it to edits.")
    return found


def page_to_manage(seat: Seat, page_id: int) -> Page:
    found = page(seat, page_id)
    if not manages(seat, found):
        raise PermissionDenied("Only the page's author or a GM can do that.")
    return found


def prunes(seat: Seat, found: Page) -> bool:
    """Whether they may delete its versions."""
    return seat.is_gm or (seat.plays and found.audience == Readers.PRIVATE)


def page_to_prune(seat: Seat, page_id: int) -> Page:
    found = page(seat, page_id)
    if not prunes(seat, found):
        raise PermissionDenied("Only a GM can delete a version of a shared page.")
    return found


def readers(found: Page) -> Audience:
    """Who may read a log line that names this page."""
    if found.audience == Readers.PRIVATE:
        return Audience(users=(found.author_id,) if found.author_id else ())
    if found.audience == Readers.CHOSEN:
        return private(*found.chosen.values_list("pk", flat=True))
    return EVERYONE if found.audience == Readers.EVERYONE else GMS


def kept_from_players(found: Page) -> Audience:
    return readers(found) if found.audience == Readers.PRIVATE else GMS


def shown_as_now(found: Page, revision: Revision) -> bool:
    """Whether every player who reads the page may read this version too."""
    if found.audience in (Readers.GMS, Readers.PRIVATE):
        return True
    to = readers(found)
    same = revision.audience == Readers.EVERYONE or (not to.others and set(to.users) <= set(revision.chosen))
    return revision.open_to_players and same


def backlinks(seat: Seat, target: str) -> QuerySet[Page]:
    links = Link.objects.filter(target=target)
    if not seat.is_gm:
        links = links.filter(secret=False)
    return pages(seat).filter(pk__in=links.values("page_id"))


def revisions(seat: Seat, found: Page) -> list[Revision]:
    """Oldest first. A player gets those that they could read, since a GM last took text back."""

    def could_read(revision: Revision) -> bool:
        if revision.audience == Readers.PRIVATE:
            return revision.author_id == seat.user.pk and not seat.borrowed
        theirs = revision.audience == Readers.EVERYONE or seat.user.pk in revision.chosen
        return seat.is_gm or (theirs and revision.open_to_players)

    rows = found.revisions.select_related("author").defer("body", "revealed").order_by("pk")
    return list(filter(could_read, rows))
