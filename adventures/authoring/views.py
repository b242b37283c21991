"""An author's tools: the graph of places, the odds, and trials."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path

from adventures import access
from adventures.authoring import odds_job, playtests
from adventures.authoring.lineups import LineupForm
from adventures.authoring.playtests import PlaytestForm
from adventures.authoring.report import Report
from adventures.models import Playtest
from adventures.narrator.discarding import MOST_KEPT
from adventures.narrator.shelf_views import starts_a_run
from adventures.narrator.solos import the_delve
from adventures.topics import MAP, TABLES
from campaign.access import Seat, must_fit
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import valid
from campaign.http import (
    GoTo,
    Panel,
    action,
    as_panel,
    form_data,
    go_to,
    own_seat,
    page,
    panel,
    refuse,
)
from campaign.live.pages import Regions, live_page
from campaign.members import view_as
from campaign.models import Campaign

_TEXT = {MAP, TABLES}
REGIONS: Regions = {
    "#base": _TEXT,
    "#in-words": _TEXT,
    "adventures/authoring/marks.html": _TEXT,
    "adventures/authoring/odds.html": {*_TEXT, "characters", "combat", "campaign"},
}


@page
def graph(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    """With `?odds`, how far the job has got, or else its results."""
    row = access.adventure(seat, adventure_id)
    context = {"adventure": row, "report": Report(seat, row)}
    if "odds" in request.GET:
        context |= {"seat": seat, "campaign": seat.campaign}
        return render(request, "adventures/authoring/polled.html", context)
    return live_page(request, seat, "adventures/authoring/graph.html", context, REGIONS)


@panel
def choose_for_odds(request: HttpRequest, seat: Seat, adventure_id: int) -> Panel:
    row = access.adventure(seat, adventure_id)
    form = LineupForm(form_data(request), seat, odds_job.kept_odds(row))

    def do(act: ActionContext) -> GoTo:
        odds_job.choose(act, row, form.cleaned_data["characters"], form.cleaned_data["rolled"])
        return go_to(seat, "adventure_graph", row.pk)

    return Panel("Who goes?", "Work out the odds", do, form, "They go together, and nothing happens to them.")


@action
def renew_odds(request: HttpRequest, act: ActionContext, adventure_id: int) -> None:
    odds_job.renew(act, access.adventure(act.seat, adventure_id))


def try_adventure(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponseBase:
    """It looks like a panel, but its action is in the campaign that it makes."""
    if request.method != "POST":
        return _ask_about_trial(request, campaign_id, adventure_id=adventure_id)
    must_fit([adventure_id])
    seat = _acting_seat(request, campaign_id)
    row = access.adventure(seat, adventure_id)

    def start(request: HttpRequest) -> Campaign:
        form = PlaytestForm(request.POST, seat, row, "")
        valid(form)
        return playtests.start(seat, row, form.plan())

    return starts_a_run(start)(request)


@page
def _ask_about_trial(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    row = access.adventure(seat, adventure_id)
    form = PlaytestForm(None, seat, row, request.GET.get("place", ""))
    form.auto_id = "panel-%s"
    intro = (
        "The narrator runs a copy for you, so nothing changes here. You may turn back."
        f" Your latest {MOST_KEPT} trials are kept, under Play alone."
    )
    asked = {"title": f"Try “{row}”", "intro": intro, "form": form, "submit": "Play"}
    return render(request, "components/panel.html", as_panel(request, seat, asked))


@page
def edit_place(request: HttpRequest, seat: Seat) -> HttpResponse:
    """From a trial to the editor, at the place where the party stands."""
    try:
        *_, row = playtests.original(seat)
    except Refusal as refusal:
        return refuse(request, refusal)
    return redirect(f"{row.get_absolute_url()}?place={the_delve(seat).marker.place}")


def try_again(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """With the latest text: as it began or, given `here`, from this place with the words that are now set."""
    seat = _acting_seat(request, campaign_id)

    def start(request: HttpRequest) -> Campaign:
        was, home, row = playtests.original(seat)
        plan = Playtest(characters=was.characters, rolled=was.rolled, place=was.place, words=was.words)
        if request.POST.get("here"):
            marker = the_delve(seat).marker
            plan.place, plan.words = marker.place, marker.run.flags
        return playtests.start(home, row, plan)

    return starts_a_run(start)(request)


def _acting_seat(request: HttpRequest, campaign_id: int) -> Seat:
    return view_as.swapped(request, own_seat(request, campaign_id))


_ADVENTURE = "adventures/<int:adventure_id>/"
urlpatterns = [
    path(f"{_ADVENTURE}graph/", graph, name="adventure_graph"),
    path(f"{_ADVENTURE}odds/", choose_for_odds, name="adventure_odds"),
    path(f"{_ADVENTURE}odds/renew/", renew_odds, name="renew_adventure_odds"),
    path(f"{_ADVENTURE}try/", try_adventure, name="try_adventure"),
    path("solo/trial/edit/", edit_place, name="solo_edit_place"),
    path("solo/trial/again/", try_again, name="solo_try_again"),
]
