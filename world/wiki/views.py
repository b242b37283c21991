"""Reading the wiki: its lists, a page, and a page's history."""

from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import GoTo, Panel, action, go_to, page, panel
from campaign.live.pages import live_page, number_in
from world import access
from world.display.shown import revealed
from world.models import Kind, Page
from world.settings.reading import setting_titles
from world.tree import branches, cards, filters
from world.tree.branches import SPARE
from world.tree.summary import sort_key
from world.tree.views import opened
from world.wiki import markup, revisions, versions as wiki_versions
from world.wiki.contents import contents
from world.wiki.directory import Directory
from world.wiki.picker import is_id

HEADINGS = {
    Kind.QUEST: "Quests",
    Kind.PLACE: "Places",
    Kind.PERSON: "People",
    Kind.FACTION: "Factions",
    Kind.HANDOUT: "Handouts",
    Kind.NOTE: "Notes",
}
FEW_TAGS, MOST_TAGS = 12, 1000
FEW_LINKING, MOST_LINKING = 10, 500
TREE = {"world/tree/news.html": {"world"}}


@page
def wiki(request: HttpRequest, seat: Seat) -> HttpResponse:
    kind, tag = request.GET.get("kind", ""), request.GET.get("tag", "")
    kind = kind if kind in Kind.values else ""
    context = {
        "kind": kind,
        "tag": tag,
        "heading": HEADINGS[Kind(kind)] if kind else "",
        "index": SimpleLazyObject(lambda: _index(seat, tag, "tags" in request.GET)),
        "shelf": SimpleLazyObject(lambda: _shelf(seat, kind, tag, _part(request))),
        "tree": lambda: opened(seat),
    }
    return live_page(request, seat, "world/wiki/list.html", context, {"#index": {"world"}, **TREE})


def _index(seat: Seat, tag: str, all_tags: bool) -> dict[str, Any]:
    counts, most = filters.kinds(seat), MOST_TAGS if all_tags else FEW_TAGS
    tags = [name for name, _ in filters.tags(seat, most + 1)]
    return {
        "total": sum(counts.values()),
        "invites": seat.is_gm and _all_borrowed(seat),
        "kinds": [(key.value, name, counts[key]) for key, name in HEADINGS.items() if key in counts],
        "tags": sorted({*tags[:most], tag} - {""}, key=sort_key),
        "more_tags": len(tags) > most and not all_tags,
    }


def _all_borrowed(seat: Seat) -> bool:
    """Whether every page is one of the game's own setting."""
    setting = seat.game.setting
    return bool(setting) and not access.pages(seat).exclude(title__in=setting_titles(setting)).exists()


def _shelf(seat: Seat, kind: str, tag: str, part: int) -> cards.Shelf:
    if kind or tag:
        return cards.among(seat, filters.matching(seat, kind, tag), part)
    return cards.inside(seat, branches.TOP, part)


def _part(request: HttpRequest) -> int:
    text = request.GET.get("part", "")
    return max(int(text), 1) if is_id(text) and len(text) < 7 else 1


@page
def read(request: HttpRequest, seat: Seat, page_id: int) -> HttpResponse:
    found = access.page(seat, page_id)
    trail = cache(lambda: branches.trail(seat, found.pk))
    text = cache(lambda: markup.render(seat, found.body, found))
    context = {
        "page": found,
        "text": SimpleLazyObject(text),
        "contents": SimpleLazyObject(lambda: contents(text())),
        "revealed": SimpleLazyObject(lambda: revealed(seat, found)),
        "trail": SimpleLazyObject(trail),
        "tree": lambda: opened(seat, found.pk, trail()),
        "shelf": SimpleLazyObject(lambda: cards.inside(seat, found.pk, _part(request))),
        "backlinks": SimpleLazyObject(lambda: _backlinks(seat, found, "linked" in request.GET)),
        "edits": access.edits(seat, found),
        "manages": access.manages(seat, found),
    }
    regions = {"#page": {"world", "characters"}, **TREE}
    return live_page(request, seat, "world/wiki/page.html", context, regions)


def _backlinks(seat: Seat, found: Page, many: bool) -> dict[str, Any]:
    linking, most = access.backlinks(seat, f"page:{found.pk}"), MOST_LINKING if many else FEW_LINKING
    pages = list(linking.defer("body").order_by("words__sort_key")[: most + SPARE + 1])
    if len(pages) <= most + SPARE:
        return {"pages": pages}
    return {"pages": pages[:most], "more": linking.count() - most, "many": many}


@page
def history(request: HttpRequest, seat: Seat, page_id: int) -> HttpResponse:
    found = access.page(seat, page_id)
    context = {"page": found, **_past(request, seat, found)}
    return live_page(request, seat, "world/wiki/history.html", context, {"#history": {"world"}})


def _past(request: HttpRequest, seat: Seat, found: Page) -> dict[str, Any]:
    versions = revisions.versions(seat, found)
    if not versions:
        return {}
    new = _version(versions, number_in(request, "to")) if "to" in request.GET else versions[-1]
    old = next((each for each in reversed(versions) if each.number < new.number), None)
    if "from" in request.GET:
        old = _version(versions, since) if (since := number_in(request, "from")) else None
    directory = Directory(seat)
    was, now = (markup.text_for(seat, each.revision, directory) if each else "" for each in (old, new))
    return {
        "versions": versions[::-1],
        "old": old,
        "new": new,
        "pieces": revisions.compare(was, now),
        "edits": access.edits(seat, found),
        "prunes": access.prunes(seat, found),
        "guarded": seat.is_gm and not access.shown_as_now(found, new.revision),
    }


def _version(versions: list[revisions.Version], number: int) -> revisions.Version:
    for each in versions:
        if each.number == number:
            return each
    raise Http404


@action
def restore(request: HttpRequest, act: ActionContext, page_id: int, version: int) -> GoTo:
    found: Page = access.page_to_change(act.seat, page_id)
    wiki_versions.restore(act, found, _version(revisions.versions(act.seat, found), version).revision)
    return GoTo(found.get_absolute_url())


@panel
def delete_version(request: HttpRequest, seat: Seat, page_id: int, version: int) -> Panel:
    found = access.page_to_prune(seat, page_id)
    revision = _version(revisions.versions(seat, found), version).revision

    def do(act: ActionContext) -> GoTo:
        wiki_versions.delete_version(act, found, revision)
        return go_to(seat, "page_history", found.pk)

    intro = "Nobody will be able to read or restore it. This cannot be undone."
    return Panel(f"Delete version {version} of “{found}”?", "Delete the version", do, intro=intro)


urlpatterns = [
    path("world/wiki/", wiki, name="wiki"),
    path("world/wiki/<int:page_id>/", read, name="page"),
    path("world/wiki/<int:page_id>/history/", history, name="page_history"),
    path("world/wiki/<int:page_id>/history/<int:version>/restore/", restore, name="restore_page"),
    path("world/wiki/<int:page_id>/history/<int:version>/delete/", delete_version, name="delete_version"),
]
