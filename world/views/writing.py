"""The wiki's editor, and the other ways of changing a page."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.urls import path, reverse

from campaign.access import Seat, seat_at
from campaign.block import Act
from campaign.http import GoTo, Panel, action, never_stored, page, panel, sent, user_of
from world import access, markup
from world.actions import pages
from world.forms.pages import PageForm, split_tags
from world.links import Directory
from world.models.pages import Kind, Page, Readers

MOST_SUGGESTIONS = 8


@panel
def new(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    start = request.GET.get
    blank = Page(
        campaign=seat.campaign, author=seat.user, title=start("title", ""), kind=start("kind") or Kind.NOTE
    )
    blank.audience = start("audience", Readers.EVERYONE)
    form = PageForm(sent(request), seat, blank)
    form.initial["parent"] = start("parent")

    def write(act: Act) -> GoTo:
        return _write(act, None, {name: form.cleaned_data[name] for name in form.stored})

    return Panel("New page", "Save the page", write, form, template="world/page_form.html")


@panel
def edit(request: HttpRequest, seat: Seat, page_id: int) -> Panel:
    found = access.page_to_change(seat, page_id)
    form = PageForm(sent(request), seat, found)
    return Panel(
        f"Edit “{found}”",
        "Save the page",
        lambda act: _write(act, found, form.changes()),
        form,
        template="world/page_form.html",
        context={"page": found},
    )


def _write(act: Act, found: Page | None, changes: dict[str, Any]) -> GoTo:
    if "tags" in changes:
        changes["tags"] = split_tags(changes["tags"])
    if changes.get("parent"):
        changes["parent"] = access.page(act.seat, changes["parent"])
    return GoTo(pages.write_page(act, found, **changes).get_absolute_url())


@never_stored
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """It only reads, but a page's text is too long for an address."""
    seat = seat_at(user_of(request), campaign_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    text = request.POST.get("body", "").replace("\r\n", "\n")
    if len(text.encode()) > pages.MOST_BYTES:
        return HttpResponse('<p class="error">A page holds up to 200 kB.</p>')
    return HttpResponse(markup.render(seat, text))


@page
def suggestions(request: HttpRequest, seat: Seat) -> HttpResponse:
    directory = Directory(seat)
    found = directory.starting(request.GET.get("q", ""))[:MOST_SUGGESTIONS]
    links = [{"name": each.name, "what": each.what, "link": directory.spelling(each)} for each in found]
    return JsonResponse({"links": links})


@action
def reveal_passage(request: HttpRequest, act: Act, page_id: int) -> None:
    pages.reveal_passage(act, access.page(act.seat, page_id), request.GET.get("passage", ""))


@action
def reveal(request: HttpRequest, act: Act, page_id: int) -> None:
    pages.write_page(act, access.page_to_manage(act.seat, page_id), audience=Readers.EVERYONE)


@panel
def delete(request: HttpRequest, seat: Seat, page_id: int) -> Panel:
    found = access.page_to_manage(seat, page_id)

    def remove(act: Act) -> GoTo:
        pages.delete_page(act, found)
        return GoTo(reverse("wiki", args=[seat.campaign.pk]))

    intro = "Its history goes with it, and this cannot be undone. The pages inside it are kept."
    return Panel(f"Delete “{found}”?", "Delete the page", remove, intro=intro)


urlpatterns = [
    path("world/wiki/new/", new, name="new_page"),
    path("world/wiki/preview/", preview, name="preview_page"),
    path("world/wiki/links/", suggestions, name="link_suggestions"),
    path("world/wiki/<int:page_id>/edit/", edit, name="edit_page"),
    path("world/wiki/<int:page_id>/reveal/", reveal, name="reveal_page"),
    path("world/wiki/<int:page_id>/reveal-passage/", reveal_passage, name="reveal_passage"),
    path("world/wiki/<int:page_id>/delete/", delete, name="delete_page"),
]
