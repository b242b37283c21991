from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.urls import path
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.http import Panel, action, form_data, never_stored, own_seat, page, panel
from campaign.live.pages import live_page, number_in
from campaign.log import entries as log, feed
from campaign.log.withdrawal import TOPIC as WITHDRAWN
from world.journal import access, actions
from world.journal.forms import LONGEST_RECAP, LogFilterForm, RecapForm
from world.models import Recap
from world.wiki import link_names, markup
from world.wiki.directory import Directory

SHOWN_IN_FULL = 3


def last_recap(seat: Seat) -> list[tuple[Recap, str]]:
    """For the campaign's home: the latest published recap, if there is one."""
    return _rendered(seat, access.recaps(seat).filter(published=True)[:1])


def _rendered(seat: Seat, chosen: Iterable[Recap]) -> list[tuple[Recap, str]]:
    return [(each, markup.render(seat, each.text)) for each in chosen]


@page
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    every = access.recaps(seat)
    context = {
        "shown": SimpleLazyObject(lambda: _rendered(seat, every[:SHOWN_IN_FULL])),
        "older": every.defer("text")[SHOWN_IN_FULL:],
    }
    return live_page(request, seat, "world/journal/list.html", context, {"#recaps": {"world", "nights"}})


@page
def read(request: HttpRequest, seat: Seat, recap_id: int) -> HttpResponse:
    recap = one(access.recaps(seat), pk=recap_id)
    context = {"recap": recap, "html": lambda: markup.render(seat, recap.text)}
    return live_page(request, seat, "world/journal/recap.html", context, {"#recap": {"world"}})


@panel
def edit(request: HttpRequest, seat: Seat, recap_id: int) -> Panel:
    recap = access.recap_to_change(seat, recap_id)
    stored = {"title": recap.title, "text": link_names.spelled(Directory(seat), recap.text)}
    form = RecapForm(form_data(request), stored)
    return Panel(
        "Edit the recap",
        "Save",
        lambda act: actions.edit(act, recap, form.changes()),
        form,
        template="world/journal/recap_form.html",
        context={"html": lambda: markup.render(seat, recap.text, preview=True)},
    )


@never_stored
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = own_seat(request, campaign_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    seat.must_be_gm()
    text = request.POST.get("text", "").replace("\r\n", "\n")
    return HttpResponse(markup.render(seat, text[:LONGEST_RECAP], preview=True))


@panel
def redraft(request: HttpRequest, seat: Seat, recap_id: int) -> Panel:
    recap = access.recap_to_change(seat, recap_id)
    intro = "The text is replaced by a new summary of the night's log. Your edits to it are lost."
    return Panel(
        "Draft afresh?", "Replace the text", lambda act: actions.draft_afresh(act, recap), intro=intro
    )


@action
def publish(request: HttpRequest, act: ActionContext, recap_id: int) -> None:
    actions.publish(act, access.recap_to_change(act.seat, recap_id))


@action
def withdraw(request: HttpRequest, act: ActionContext, recap_id: int) -> None:
    actions.withdraw(act, access.recap_to_change(act.seat, recap_id))


@page
def whole_log(request: HttpRequest, seat: Seat) -> HttpResponse:
    before = number_in(request, "before") if "before" in request.GET else None
    form = LogFilterForm(request.GET, seat)
    found = log.Page([], 0)
    if form.is_valid():
        found = feed.page(seat, before, form.log_filter(), preparation=feed.wants_preparation(request))
    context = {"seat": seat, "campaign": seat.campaign, "form": form, "log": found}
    context["latest_first"] = found.entries[::-1]
    if "HX-Request" in request.headers and "after" not in request.GET:
        return render(request, "world/journal/whole_log.html#page", context)
    return live_page(request, seat, "world/journal/whole_log.html", context, {"#found": {WITHDRAWN}})


urlpatterns = [
    path("world/journal/", index, name="journal"),
    path("world/journal/log/", whole_log, name="whole_log"),
    path("world/journal/preview/", preview, name="preview_recap"),
    path("world/journal/<int:recap_id>/", read, name="recap"),
    path("world/journal/<int:recap_id>/edit/", edit, name="edit_recap"),
    path("world/journal/<int:recap_id>/redraft/", redraft, name="redraft_recap"),
    path("world/journal/<int:recap_id>/publish/", publish, name="publish_recap"),
    path("world/journal/<int:recap_id>/withdraw/", withdraw, name="withdraw_recap"),
]
