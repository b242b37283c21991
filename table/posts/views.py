"""Editing and deleting a post, and what the box asks while one is typed."""

from typing import cast

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.shortcuts import render
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import Panel, action, form_data, never_stored, own_seat, page, panel
from campaign.log.lines import Line
from parties.access import watched
from rules.errors import RuleError
from rules.markdown.post_marks import bracketed
from table.posts import asking, editing, mentions, voices
from table.posts.composing import Composer
from table.posts.drawing import PostLinks, post_html
from table.posts.forms import EditForm
from table.posts.reading import read_post

PANEL = "table/posts/edit.html"


@panel
def edit(request: HttpRequest, seat: Seat, number: int) -> Panel:
    post = editing.OwnPost(seat, number)
    form = EditForm(form_data(request))
    if not form.is_bound:
        form.initial = {
            "version": post.version,
            "text": post.source(post.said),
            "secret": post.source(post.aside),
        }
    if not post.said:
        del form.fields["text"]
    if not (post.aside and seat.is_gm):
        del form.fields["secret"]

    def save(act: ActionContext) -> None:
        given = form.cleaned_data
        text, secret = given.get("text", ""), given.get("secret", "")
        party_number = watched(request, seat).number if seat.is_gm else 1
        editing.edit(act, number, given["version"], text, secret, party_number)

    return Panel("Edit your post", "Save", save, form, template=PANEL, context={"number": number})


@panel
def delete(request: HttpRequest, seat: Seat, number: int) -> Panel:
    editing.OwnPost(seat, number)

    def remove(act: ActionContext) -> None:
        editing.delete(act, number)

    intro = "Its words and pictures go for good, and a mark is left. Any dice in it stay."
    return Panel("Delete your post?", "Delete", remove, intro=intro, template=PANEL)


@never_stored
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """It only reads, but a post is too long for an address. No die is thrown."""
    seat = own_seat(request, campaign_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    try:
        reading = read_post(seat, request.POST.get("text", "").replace("\0", ""))
        rolls = "\n".join(bracketed(f"/r {dice}") for _, dice in reading.rolls)
        context = {"said": _drawn(seat, reading.text or rolls), "secret": _drawn(seat, reading.secret)}
    except RuleError as error:
        return render(request, "table/posts/preview.html", {"error": str(error)})
    return render(request, "table/posts/preview.html", {**context, "reading": reading})


def _drawn(seat: Seat, typed: str) -> str:
    text, data = Composer(seat, lambda command, dice: (dice, "?")).compose(typed)
    line = cast(Line, {"text": text, "data": data})
    return post_html(line, PostLinks(seat, [line]))


@page
def names(request: HttpRequest, seat: Seat) -> HttpResponse:
    return JsonResponse(
        {
            "mentions": [{"name": name, "what": what} for name, what, _ in mentions.named(seat)],
            "voices": [{"id": each.pk, "name": voices.label(each)} for each in voices.playable(seat)],
        }
    )


@action
def call_off(request: HttpRequest, act: ActionContext) -> None:
    asking.call_off(act)


urlpatterns = [
    path("posts/preview/", preview, name="preview_post"),
    path("posts/names/", names, name="post_names"),
    path("posts/call-off/", call_off, name="call_off_question"),
    path("posts/<int:number>/edit/", edit, name="edit_post"),
    path("posts/<int:number>/delete/", delete, name="delete_post"),
]
