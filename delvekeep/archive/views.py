"""Taking a whole campaign away, and bringing one in."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.http import GoTo, action, even_when_archived, page, user_of
from delvekeep.archive import BadArchive
from delvekeep.archive.jobs import EXPORT, UNDER_WAY, ask_import, file_of
from plumbing.file_names import safe_name
from plumbing.jobs.queue import enqueue
from plumbing.models import Job


class ImportForm(forms.Form):
    archive = forms.FileField(
        help_text="The zip file from a campaign's Downloads page, on this site or another.",
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
    )


@even_when_archived(action)
def export(request: HttpRequest, act: ActionContext) -> GoTo:
    act.seat.must_be_gm()
    user, campaign = act.seat.user, act.campaign
    mine = Job.objects.filter(kind=EXPORT, asked_by=user, campaign_id=campaign.pk)
    job = mine.filter(state__in=UNDER_WAY).first() or enqueue(
        EXPORT, asked_by=user, campaign_id=campaign.pk, title=f"Export of {campaign}"
    )
    return GoTo(reverse("job", args=[job.pk]))


@page
def download(request: HttpRequest, seat: Seat) -> FileResponse:
    if not seat.is_gm or seat.borrowed:
        raise PermissionDenied("Only a GM can download the archive.")
    number = request.GET.get("job", "")
    if not (number.isascii() and number.isdecimal() and len(number) < 19):
        raise Http404
    mine = Job.objects.filter(kind=EXPORT, asked_by=seat.user, campaign_id=seat.campaign.pk)
    job = one(mine, pk=int(number))
    if not file_of(job).is_file():
        raise Http404
    name = f"{safe_name(seat.campaign.name)} {job.created_at:%Y-%m-%d}.delvekeep.zip"
    return FileResponse(file_of(job).open("rb"), as_attachment=True, filename=name)


def bring_in(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            job = ask_import(user_of(request), form.cleaned_data["archive"])
        except BadArchive as error:
            form.add_error("archive", str(error))
        else:
            return redirect("job", job.pk)
    return render(request, "delvekeep/archive/import_campaign.html", {"form": form})


urlpatterns = [
    path("downloads/export/", export, name="export_campaign"),
    path("downloads/archive.zip", download, name="download_archive"),
]
