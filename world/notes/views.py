"""Choosing notes, reading the preview, and following the import."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.http import GoTo, action, outside_actions, page, send_to
from campaign.live.pages import number_in
from plumbing.models import Job
from world.notes import files, job, vault

# Each list of a report: its heading in a preview, its heading afterwards, and what it means.
LISTS = {
    "skipped": ("Will be skipped", "Skipped", ""),
    "both": (
        "Changed in both places",
        "Changed in both places",
        "The page keeps its text, and has the note's at its foot as a secret passage.",
    ),
    "guarded": (
        "Already shown to players",
        "Already shown to players",
        "New and reworded lines are secret passages until you reveal them.",
    ),
    "dead_links": (
        "Links that lead nowhere",
        "Links that lead nowhere",
        "Each keeps its words, and works once a page of that name is written.",
    ),
    "remarks": ("Worth knowing", "Worth knowing", ""),
    "changed": ("Will be updated", "Updated", "Each page's history keeps its earlier text."),
    "new": ("Will come in", "New", ""),
}


def _jobs(seat: Seat) -> QuerySet[Job]:
    seat.must_be_gm()
    return Job.objects.filter(kind=job.KIND, asked_by=seat.user, campaign_id=seat.campaign.pk)


def _following(seat: Seat, asked: Job) -> str:
    return f"{reverse('import_notes', args=[seat.campaign.pk])}?job={asked.pk}"


@page
def notes(request: HttpRequest, seat: Seat) -> HttpResponse:
    mine = _jobs(seat)
    context = {"seat": seat, "campaign": seat.campaign, "most_notes": vault.MOST_NOTES}
    if "job" not in request.GET:
        under_way = mine.filter(state__in=[Job.State.WAITING, Job.State.RUNNING]).last()
        limits = {"most_mb": files.MOST_MB, "most_files": files.MOST_FILES}
        return render(request, "world/notes/choose.html", {**context, **limits, "under_way": under_way})
    asked = one(mine, pk=number_in(request, "job"))
    writing, found = asked.arguments["writing"], (asked.result or {}).get("lists", {})
    lists = [
        {"name": name, "heading": words[writing], "meaning": words[2], **found[name]}
        for name, words in LISTS.items()
        if name in found and found[name]["count"]
    ]
    template = "world/notes/state.html" if "poll" in request.GET else "world/notes/following.html"
    return render(request, template, {**context, "job": asked, "writing": writing, "lists": lists})


@outside_actions
def send(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.must_be_gm()
    if "notes" not in request.FILES:
        raise Refusal("Choose a folder or a zip first.", "notes")
    upload = request.FILES.getlist("notes")[0]
    return send_to(request, _following(seat, job.ask_preview(seat, upload)))


@action
def begin(request: HttpRequest, act: ActionContext, job_id: int) -> GoTo:
    return GoTo(_following(act.seat, job.ask_import(act.seat, one(_jobs(act.seat), pk=job_id))))


urlpatterns = [
    path("world/notes/", notes, name="import_notes"),
    path("world/notes/send/", send, name="send_notes"),
    path("world/notes/<int:job_id>/import/", begin, name="begin_notes_import"),
]
