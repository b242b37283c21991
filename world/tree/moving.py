"""Moving pages, and moving them back. The wiki is outside undo, so each person's last move is kept."""

from collections import defaultdict

from django.core.cache import cache
from django.core.exceptions import PermissionDenied

from campaign.access import Seat
from campaign.engine.context import ActionContext, players_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import Audience, private, titled
from world import access
from world.models import Page, Readers
from world.tree.selection import Selection, named, upwards

_KEPT_SECONDS = 24 * 3600


def movable(chosen: Selection, into: Page | None) -> list[int]:
    """The pages that would get a new parent. Whatever is inside them goes along."""
    seat, ids, target = chosen.seat, chosen.outermost, into.pk if into else None
    if not ids:
        raise Refusal("Tick the pages to move first.")
    if not set(ids).isdisjoint(upwards(chosen.parents, target)):
        raise Refusal("A page cannot go inside itself, or inside one of its own pages.", "parent")
    _must_edit(seat, ids)
    # One that only seems to be there, since a hidden page is between, must answer as one that is.
    known = set(access.pages(seat).values_list("pk", flat=True))
    above = {
        parent: next((pk for pk in upwards(chosen.parents, parent) if pk in known), None)
        for parent in {chosen.parents[pk] for pk in ids}
    }
    if not (moved := [pk for pk in ids if above[chosen.parents[pk]] != target]):
        raise Refusal(f"{named(ids)[0]} {'is' if len(ids) == 1 else 'are'} there already.", "parent")
    return moved


def where(into: Page | None) -> str:
    return f"into “{into}”" if into else "to the top"


@players_only
def move(act: ActionContext, chosen: Selection, into: Page | None) -> None:
    ids, target = movable(chosen, into), into.pk if into else None
    Page.objects.filter(pk__in=ids).update(parent=target)
    _say(act, ids, where(into), into)
    cache.set(_key(act.seat), (target, {pk: chosen.parents[pk] for pk in ids}), _KEPT_SECONDS)


@players_only
def move_back(act: ActionContext) -> None:
    """A page that has been moved again since stays where it is."""
    target, homes = cache.get(_key(act.seat), (None, {}))
    parents, by_home = Selection(act.seat).parents, defaultdict(list)
    still = access.pages(act.seat).filter(pk__in=homes, parent=target).order_by("pk")
    for pk in still.values_list("pk", flat=True):
        home = homes[pk] if homes[pk] in parents else None
        if home != target and pk not in upwards(parents, home):
            parents[pk] = home
            by_home[home].append(pk)
    if not (ids := sorted(pk for lot in by_home.values() for pk in lot)):
        raise Refusal("There is nothing to move back. Those pages have been moved or deleted since.")
    _must_edit(act.seat, ids)
    for home, lot in by_home.items():
        Page.objects.filter(pk__in=lot).update(parent=home)
    _say(act, ids, "back")
    cache.delete(_key(act.seat))


def _must_edit(seat: Seat, ids: list[int]) -> None:
    pages = () if seat.is_gm else Page.objects.filter(pk__in=ids).only("title", "author_id", "players_edit")
    for page in pages:
        if not access.edits(seat, page):
            raise PermissionDenied(
                f"Only its author or a GM can move “{page}”, unless they open it to edits."
            )


def _say(act: ActionContext, ids: list[int], whither: str, into: Page | None = None) -> None:
    """Only the mover and the GMs read it, as the pages that it names may have different readers."""
    words, titles = named(ids)
    concerned = Page.objects.filter(pk__in=[*ids, *([into.pk] if into else [])])
    to = private() if act.seat.is_gm else private(act.seat.user.pk)
    if concerned.filter(audience=Readers.PRIVATE).exists():
        to = Audience(users=(act.seat.user.pk,))
    act.outside_undo("world")
    text = f"{words} {'are' if ids[1:] else 'is'} moved {whither}."
    act.say("page", text, to=to, data=titled(*titles, *([into] if into else [])))


def _key(seat: Seat) -> str:
    return f"moved-pages:{seat.campaign.pk}:{seat.user.pk}"
