"""The wiki's editor, and the other ways of changing a page."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import GoTo, Panel, action, form_data, go_to, page, panel
from campaign.live.pages import number_in
from rules.markdown import passages, sections
from world import access
from world.models import Kind, Page, Readers
from world.wiki import actions, link_names, markup, secrets
from world.wiki.directory import Directory
from world.wiki.forms import DeletePageForm, PageForm, split_names
from world.wiki.links import Address, folded
from world.wiki.picker import is_id
from world.wiki.search import plain

EDITOR = "world/wiki/form.html"
MOST_SUGGESTIONS, MOST_HEADINGS = 8, 40


@panel
def new(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    start = request.GET.get
    blank = access.new_page(seat)
    blank.title, blank.kind = start("title", ""), start("kind") or Kind.NOTE
    if not seat.is_gm or start("audience") == Readers.PRIVATE:
        blank.audience = start("audience", blank.audience)
    form = PageForm(form_data(request), seat, blank)
    parent_id = start("parent", "")
    if is_id(parent_id) and (parent := access.pages(seat).filter(pk=parent_id).first()):
        form.start_inside(seat, parent)

    def write(act: ActionContext) -> GoTo:
        return _write(act, None, {name: form.cleaned_data[name] for name in form.stored})

    return Panel("New page", "Save the page", write, form, template=EDITOR)


@panel
def edit(request: HttpRequest, seat: Seat, page_id: int) -> Panel:
    found = access.page_to_change(seat, page_id)
    form = PageForm(form_data(request), seat, found)

    def write(act: ActionContext) -> GoTo:
        return _write(act, found, form.changes())

    return Panel(f"Edit “{found}”", "Save the page", write, form, template=EDITOR, context={"page": found})


def _write(act: ActionContext, found: Page | None, changes: dict[str, Any]) -> GoTo:
    return GoTo(write_changes(act, found, changes).get_absolute_url())


def write_changes(act: ActionContext, found: Page | None, changes: dict[str, Any]) -> Page:
    """`changes` are cleaned fields of the editor's form."""
    changes |= {name: split_names(changes[name]) for name in ("tags", "aliases") if name in changes}
    if changes.get("parent"):
        changes["parent"] = access.page(act.seat, changes["parent"])
    return actions.write_page(act, found, **changes)


@page
def suggestions(request: HttpRequest, seat: Seat) -> HttpResponse:
    near = request.GET.get("near", "")
    directory = Directory(seat, near=access.pages(seat).filter(pk=near).first() if is_id(near) else None)
    typed = request.GET.get("q", "")
    if "#" in typed and (links := _headings(directory, typed)):
        return JsonResponse({"links": links})
    found = directory.starting(typed, MOST_SUGGESTIONS)
    links = [
        {"name": it.name, "what": directory.described(it.what, it.parent), "link": directory.spelling(it)}
        for it in found
    ]
    return JsonResponse({"links": links})


def _headings(directory: Directory, typed: str) -> list[dict[str, str]]:
    """None from a secret passage, since a link shows its heading to whoever reads it."""
    name, _, begun = typed.partition("#")
    target = directory.follow(Address(words=name.strip())).target if name.strip() else None
    pages = access.pages(directory.seat).filter(pk=target.pk) if target and target.kind == "page" else None
    if not (found := pages.first() if pages is not None else None if name.strip() else directory.near):
        return []
    text = passages.without(markup.open_text(directory, found))
    worded = (plain(link_names.worded(directory, each)) for each in sections.headings(text))
    names = dict.fromkeys(" ".join(re.sub(r"[#|{}]", " ", each).split()) for each in worded)
    fitting = [each for each in names if each and folded(begun) in folded(each)][:MOST_HEADINGS]
    return [{"name": each, "what": f"heading in {found}", "link": f"{name}#{each}"} for each in fitting]


@action
def reveal_passage(request: HttpRequest, act: ActionContext, page_id: int) -> None:
    secrets.reveal_passage(act, access.page(act.seat, page_id), request.GET.get("passage", ""))


@action
def hide_passage(request: HttpRequest, act: ActionContext, page_id: int) -> None:
    found = access.page(act.seat, page_id)
    act.seat.must_be_gm()
    secrets.hide_again(act, found, number_in(request, "version") if "version" in request.GET else 0)


@action
def hide(request: HttpRequest, act: ActionContext, page_id: int) -> None:
    found = access.page(act.seat, page_id)
    act.seat.must_be_gm()
    if found.audience != Readers.PRIVATE:
        actions.write_page(act, found, audience=Readers.GMS)


@action
def reveal(request: HttpRequest, act: ActionContext, page_id: int) -> None:
    actions.write_page(act, access.page_to_manage(act.seat, page_id), audience=Readers.EVERYONE)


@panel
def delete(request: HttpRequest, seat: Seat, page_id: int) -> Panel:
    found = access.page_to_manage(seat, page_id)
    shown = seat.is_gm and found.audience in (Readers.EVERYONE, Readers.CHOSEN)
    form = DeletePageForm(form_data(request)) if shown else None

    def remove(act: ActionContext) -> GoTo:
        actions.delete_page(act, found, withdraw=form is not None and form.cleaned_data["withdraw"])
        return go_to(seat, "wiki")

    intro = "Its history goes with it, and this cannot be undone. The pages inside it are kept, "
    intro += "and so are the words of links to it."
    return Panel(f"Delete “{found}”?", "Delete the page", remove, form, intro)


urlpatterns = [
    path("world/wiki/new/", new, name="new_page"),
    path("world/wiki/links/", suggestions, name="link_suggestions"),
    path("world/wiki/<int:page_id>/edit/", edit, name="edit_page"),
    path("world/wiki/<int:page_id>/reveal/", reveal, name="reveal_page"),
    path("world/wiki/<int:page_id>/reveal-passage/", reveal_passage, name="reveal_passage"),
    path("world/wiki/<int:page_id>/hide/", hide, name="hide_page"),
    path("world/wiki/<int:page_id>/hide-passage/", hide_passage, name="hide_passage"),
    path("world/wiki/<int:page_id>/delete/", delete, name="delete_page"),
]
