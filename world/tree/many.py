"""Changing many pages at once. Each step does all that there is to do for some, under a lock of its own."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from django.db.models import QuerySet

from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, GMS, Audience, private, titled
from campaign.models import Showing
from plumbing.batches import id_batches
from world import access
from world.models import Kind, Page, Readers, Revision, Status
from world.tree.selection import named
from world.wiki import link_index, withdrawal
from world.wiki.actions import erase, players_in

PAGES_IN_A_STEP = 100
_Chosen = Page.chosen.through
Step = Callable[[ActionContext, list[Page]], None]


@dataclass(frozen=True)
class Sharing:
    """What a new audience would change. A page may be both `shown` to some and `hidden` from others."""

    to: Audience
    changed: list[int]
    shown: list[int]
    hidden: list[int]
    # Who would read a page for the first time.
    gained: set[int]


def shared(seat: Seat, ids: Collection[int]) -> QuerySet[Page]:
    """A private note is never changed along with other pages."""
    return access.pages(seat).filter(pk__in=ids).exclude(audience=Readers.PRIVATE).order_by("pk")


def sharing(seat: Seat, ids: Collection[int], audience: str, chosen: Collection[int]) -> Sharing:
    users = sorted(set(chosen) & {member.user_id for member in seat.members})
    if audience == Readers.CHOSEN and not users:
        raise Refusal("Tick the players who should read them.", "chosen")
    plan = Sharing(_readers(audience, users), [], [], [], set())
    given, now = defaultdict(list), players_in(seat, plan.to)
    for pk, user in _Chosen.objects.filter(page__in=shared(seat, ids)).values_list("page_id", "user_id"):
        given[pk].append(user)
    for pk, was in shared(seat, ids).values_list("pk", "audience"):
        if (told := _readers(was, given[pk])) == plan.to:
            continue
        before = players_in(seat, told)
        plan.changed.append(pk)
        plan.shown.extend([pk] if now - before else [])
        plan.hidden.extend([pk] if before - now or not now - before else [])
        plan.gained.update(now - before)
    return plan


@gm_only
def share(act: ActionContext, ids: Collection[int], audience: str, chosen: Collection[int] = ()) -> None:
    plan = sharing(act.seat, ids, audience, chosen)
    if not plan.changed:
        raise Refusal("Those pages have these readers already.", "audience")
    if plan.shown:
        # Each of the chosen has gained some page, and may now read all that are named.
        _say(act, "Revealed: {}.", plan.shown, plan.to if plan.to.others else private(*plan.gained), "reveal")
    if plan.hidden:
        whom = "the players" if audience == Readers.GMS else "some who read them"
        _say(act, f"Hidden from {whom}: {{}}.", plan.hidden)
    _in_steps(act, plan.changed, partial(_share_some, audience=audience, to=plan.to))
    if plan.shown:
        act.afterwards(partial(link_index.meet_all_wants, page_ids=plan.shown))


@gm_only
def set_kind(act: ActionContext, ids: Collection[int], kind: str) -> None:
    if not (changed := list(shared(act.seat, ids).exclude(kind=kind).values_list("pk", flat=True))):
        raise Refusal("Those pages are of that kind already.", "kind")
    status = Status.OPEN if kind == Kind.QUEST else ""
    Page.objects.filter(pk__in=changed).update(kind=Kind(kind), status=status)
    _say(act, f"Now of the kind “{kind}”: {{}}.", changed)


@gm_only
def delete(act: ActionContext, ids: Collection[int], withdraw: bool = False) -> None:
    if not (found := list(shared(act.seat, ids).values_list("pk", flat=True))):
        raise Refusal("There is no page to delete among those.")
    _say(act, "Deleted: {}.", found)
    _in_steps(act, found, partial(_delete_some, withdraw=withdraw))


def _readers(audience: str, users: Sequence[int]) -> Audience:
    if audience == Readers.CHOSEN:
        return private(*sorted(users))
    return EVERYONE if audience == Readers.EVERYONE else GMS


def _say(act: ActionContext, shape: str, ids: list[int], to: Audience = GMS, kind: str = "page") -> None:
    words, titles = named(ids)
    act.outside_undo("world")
    act.say(kind, shape.format(words), to=to, data=titled(*titles))


def _in_steps(act: ActionContext, ids: list[int], step: Step) -> None:
    _take(act, list(id_batches(shared(act.seat, ids), PAGES_IN_A_STEP)), step)


@gm_only
def _take(act: ActionContext, lots: list[list[int]], step: Step) -> None:
    step(act, list(shared(act.seat, lots[0])))
    if not act.event.lines:
        # Nobody reads this line. Without an Event, no open page would learn of the step.
        act.outside_undo("world")
        act.say("page", "More pages were changed.", to=Audience())
    if lots[1:]:
        act.then = partial(_take, lots=lots[1:], step=step)


def _share_some(act: ActionContext, pages: list[Page], audience: str, to: Audience) -> None:
    ids = [each.pk for each in pages]
    Page.objects.filter(pk__in=ids).update(audience=Readers(audience))
    _Chosen.objects.filter(page__in=ids).delete()
    _Chosen.objects.bulk_create(_Chosen(page_id=pk, user_id=user) for pk in ids for user in to.users)
    withdrawal.withdraw_pages(act, pages, keep=to)
    Showing.objects.filter(campaign=act.campaign, page_id__in=ids).update(page_id=None)
    alike = {
        "author": act.seat.account,
        "audience": audience,
        "chosen": list(to.users),
        "open_to_players": True,
    }
    Revision.objects.bulk_create(
        Revision(campaign=act.campaign, page=page, title=page.title, body=page.body, **alike)
        for page in pages
    )


def _delete_some(act: ActionContext, pages: list[Page], withdraw: bool) -> None:
    if withdraw:
        Page.objects.filter(pk__in=[each.pk for each in pages]).update(audience=Readers.GMS)
        withdrawal.withdraw_pages(act, pages, keep=GMS)
    erase(act, pages)
