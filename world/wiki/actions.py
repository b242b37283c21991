"""Writing and deleting pages. Every change of a page's text ends in `_record`."""

from collections.abc import Sequence
from copy import copy
from typing import TypedDict, Unpack

from django.core.exceptions import PermissionDenied

from campaign.access import Seat
from campaign.engine.context import ActionContext, players_only
from campaign.engine.refusal import Refusal
from campaign.engine.unlocked import unlocked
from campaign.log.lines import GMS, Audience, private, titled
from campaign.models import Showing
from rules.markdown import passages
from rules.markdown.passages import Passage
from world import access
from world.models import Kind, Link, Page, PageName, PageWords, Pin, Readers, Revision, Status
from world.wiki import front_matter, page_text, revisions, withdrawal
from world.wiki.link_index import LONG, index, meet_wants
from world.wiki.links import folded

MOST_NAMES, LONGEST_TAG, LONGEST_ALIAS = 40, 80, 120


class Changes(TypedDict, total=False):
    title: str
    # As the writer sees it: links by name, and without what is kept from them.
    body: str
    # In place of `body`, for a text whose links are by key.
    stored: str
    kind: str
    status: str
    parent: Page | None
    tags: Sequence[str]
    aliases: Sequence[str]
    audience: str
    # Users' ids, for a page whose audience is "chosen".
    chosen: Sequence[int]
    players_edit: bool


@players_only
def write_page(act: ActionContext, page: Page | None = None, **changes: Unpack[Changes]) -> Page:
    """Make a page, or change one. Whatever is not named stays as it is."""
    page = access.new_page(act.seat) if page is None else access.page_to_change(act.seat, page.pk)
    was, told = (copy(page), access.readers(page)) if page.pk else (None, Audience())
    if "body" in changes:
        note = front_matter.read(changes["body"].strip())
        changes["body"] = note.text
        changes["tags"] = [*changes.get("tags", page.tags), *note.tags]
        changes["aliases"] = [*changes.get("aliases", page.aliases), *note.aliases]
    _describe(act, page, changes)
    chosen = _share(act, page, changes)
    set_aside = _write_body(act, page, was, changes)
    page.save()
    page.chosen.set(chosen)
    act.outside_undo("world")
    to = access.readers(page)
    if not _announce(act, page, was, told, to):
        return page
    if set_aside:
        moved = "1 secret" if set_aside == 1 else f"{set_aside:,} secrets"
        say_about(act, page, f"That edit set {moved} aside, at the foot of “{page}”.", GMS)
    if was and to != told:
        withdrawal.withdraw_pages(act, [page], keep=to)
        Showing.objects.filter(campaign=act.campaign, page_id=page.pk).update(page_id=None)
    _record(act, page, was, reshared=to != told)
    if not was or (page.title, page.aliases, page.audience) != (was.title, was.aliases, was.audience):
        meet_wants(act, page)
    return page


def save_body(act: ActionContext, page: Page, body: str, revealed: Passage | None = None) -> None:
    """For a GM's change to the stored text itself."""
    was, page.body = copy(page), body
    page.save()
    act.outside_undo("world")
    _record(act, page, was, revealed=revealed)


def delete_page(act: ActionContext, page: Page, withdraw: bool = False) -> None:
    """Its title and audience are kept, so that links to it keep their words for those who had them."""
    page = access.page_to_manage(act.seat, page.pk)
    act.outside_undo("world")
    kept = not act.seat.is_gm and page.audience != Readers.PRIVATE and passages.find(page.body)
    if withdraw and page.audience != Readers.PRIVATE:
        act.seat.must_be_gm()
        page.audience = Readers.GMS
        withdrawal.withdraw_pages(act, [page], keep=GMS)
    say_about(act, page, f"“{page}” was deleted.", access.readers(page))
    if kept:
        page.audience = Readers.GMS
        page.save()
        say_about(act, page, f"“{page}” is kept for the GMs, because it has secret passages.", GMS)
        return
    page.save()
    erase(act, [page])


def erase(act: ActionContext, pages: Sequence[Page]) -> None:
    """What was inside them goes to the nearest page above that is left."""
    above = {page.pk: page.parent_id for page in pages}
    left = Page.objects.filter(parent__in=above).exclude(pk__in=above)
    for parent in set(left.values_list("parent_id", flat=True)):
        home: int | None = parent
        while home in above:
            home = above[home]
        left.filter(parent=parent).update(parent=home)
    Pin.objects.filter(page__in=above).update(page=None)
    Page.objects.filter(pk__in=above).update(body="", tags=[], aliases=[], parent=None, deleted=True)
    withdrawal.withdraw_every_quote(act, pages)
    for model in (Revision, Link, PageName, PageWords):
        model.objects.filter(page__in=above).only("pk").delete()


def say_about(act: ActionContext, page: Page, text: str, to: Audience, kind: str = "page") -> None:
    act.say(kind, text, to=to, data=titled(page))


def _announce(act: ActionContext, page: Page, was: Page | None, told: Audience, to: Audience) -> bool:
    """Says what changed to those who can see the change. False if nothing did."""
    if was is None:
        kind = "quest" if page.kind == Kind.QUEST else "page"
        say_about(act, page, f"New {page.kind}: “{page}”.", to, kind)
    elif gained := players_in(act.seat, to) - players_in(act.seat, told):
        say_about(act, page, f"Revealed: “{page}”.", to if to.others else private(*gained), "reveal")
    elif to != told:
        whom = "the players" if page.audience == Readers.GMS else "some who read it"
        say_about(act, page, f"“{page}” is hidden from {whom}.", GMS if act.seat.is_gm else to)
    elif page.status and page.status != was.status:
        say_about(act, page, f"The quest “{page}” is {page.status}.", to, "quest")
    elif _shown(page) != _shown(was):
        say_about(act, page, f"“{page}” was edited.", to)
    elif (page.body, page.parent_id, page.players_edit) != (was.body, was.parent_id, was.players_edit):
        knowing = access.kept_from_players(page) if act.seat.is_gm else to
        say_about(act, page, f"“{page}” was edited.", knowing)
    else:
        return False
    return True


def _shown(page: Page) -> tuple[object, ...]:
    return page.title, page.kind, page.tags, page.aliases, passages.without(page.body).split()


def players_in(seat: Seat, to: Audience) -> set[int]:
    """Who is in it, GMs apart. 0 stands for whoever joins later."""
    seated = {member.user_id for member in seat.members if not member.is_gm}
    return seated | {0} if to.others else seated & set(to.users)


def _describe(act: ActionContext, page: Page, changes: Changes) -> None:
    kind = Kind(changes.get("kind", page.kind))
    page.title, page.kind = changes.get("title", page.title), kind.value
    if not page.title.strip():
        raise Refusal("Give the page a title.", "title")
    status = changes.get("status") or page.status or Status.OPEN
    page.status = Status(status).value if kind == Kind.QUEST else ""
    page.tags = _names([tag.lower() for tag in changes.get("tags", page.tags)], "tags", LONGEST_TAG)
    page.aliases = _names(changes.get("aliases", page.aliases), "aliases", LONGEST_ALIAS)
    if "parent" in changes:
        parent = changes["parent"]
        page.parent = above = access.page(act.seat, parent.pk) if parent else None
        while above:
            if above.pk == page.pk:
                raise Refusal("A page cannot go inside itself, or inside one of its own pages.", "parent")
            above = above.parent


def _names(names: Sequence[str], field: str, longest: int) -> list[str]:
    kept = sorted(set(names))
    if len(kept) > MOST_NAMES or any(len(name) > longest for name in kept):
        limit = f"up to {MOST_NAMES} {field} of up to {longest} letters"
        raise Refusal(f"A page takes {limit}, with those in its front matter.", field)
    return kept


def _share(act: ActionContext, page: Page, changes: Changes) -> list[int]:
    """Set who reads it and who edits it, and return the chosen players."""
    had = set(page.chosen.values_list("pk", flat=True)) if page.pk else set()
    audience, chosen = Readers(changes.get("audience", page.audience)), set(changes.get("chosen", had))
    players_edit = changes.get("players_edit", page.players_edit)
    unchanged = (audience, chosen, players_edit) == (page.audience, had, page.players_edit)
    if not (unchanged or access.manages(act.seat, page)):
        raise PermissionDenied("Only the page's author or a GM decides who reads it and who edits it.")
    if audience == Readers.PRIVATE and page.pk and page.audience != audience:
        raise Refusal("A page that has been shared cannot become a private note.", "audience")
    if audience == Readers.GMS and not act.seat.is_gm:
        advice = "To share a page with the GMs alone, pick “Chosen players” and nobody else."
        raise Refusal(advice, "audience")
    page.audience, page.players_edit = audience.value, players_edit
    if audience != Readers.CHOSEN:
        return []
    chosen |= set() if act.seat.is_gm else {act.seat.user.pk}
    return sorted(chosen & {member.user_id for member in act.seat.members})


def _write_body(act: ActionContext, page: Page, was: Page | None, changes: Changes) -> int:
    """Returns the number of secrets that were set aside."""
    as_read, set_aside = was or page, 0
    text = changes.get("stored", changes.get("body"))
    retitled = not act.seat.is_gm and folded(page.title) != folded(as_read.title)

    def merge() -> tuple[str, int]:
        return page_text.body_for(act.seat, as_read, text, "stored" in changes, retitled)

    if text is not None or retitled:
        long = len(text or "") + len(page.body) > LONG
        page.body, set_aside = unlocked((page.pk, page.body, text, retitled), merge) if long else merge()
    if as_read.audience == Readers.PRIVATE != page.audience and not act.seat.is_gm:
        # Its writer may have been a GM then.
        page.body = page_text.as_a_players(page.body)
        page_text.must_hide_nothing(page.body)
    return set_aside


def _record(
    act: ActionContext, page: Page, was: Page | None, reshared: bool = False, revealed: Passage | None = None
) -> None:
    index(page, long=len(page.body) > LONG)
    if was and not reshared and (page.title, page.body) == (was.title, was.body):
        return
    if was and act.seat.is_gm and (page.title != was.title or revisions.takes_back(was.body, page.body)):
        page.revisions.filter(open_to_players=True).update(open_to_players=False)
        withdrawal.withdraw_quotes(act, page, was.body)
        if page.title != was.title:
            withdrawal.withdraw_title(act, page, was.title)
    Revision.objects.create(
        campaign=act.campaign,
        page=page,
        title=page.title,
        body=page.body,
        author=act.seat.account,
        audience=page.audience,
        chosen=list(page.chosen.values_list("pk", flat=True)),
        open_to_players=not was or reshared or revisions.differs(was, page),
        revealed=revealed.text if revealed else "",
        revealed_at=revealed.start if revealed else 0,
    )
