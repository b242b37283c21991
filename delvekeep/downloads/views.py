"""What a member can take away."""

from tempfile import TemporaryFile

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, path
from django.utils.http import content_disposition_header

from campaign.access import Seat
from campaign.http import page
from characters.access import in_play
from delvekeep.downloads import spreadsheets
from delvekeep.downloads.wiki import write_wiki
from parties.access import parties, party
from plumbing.file_names import safe_name


@page
def downloads(request: HttpRequest, seat: Seat) -> HttpResponse:
    printable = in_play(seat).filter(mr=None)
    context = {"seat": seat, "campaign": seat.campaign, "parties": parties(seat), "printable": printable}
    return render(request, "delvekeep/downloads/list.html", context)


@page
def wiki(request: HttpRequest, seat: Seat) -> FileResponse:
    out = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_wiki(seat, out)
    out.seek(0)
    name = f"{safe_name(seat.campaign.name)} wiki.zip"
    return FileResponse(out, as_attachment=True, filename=name, content_type="application/zip")


@page
def xp_log(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _csv(f"{safe_name(seat.campaign.name)} XP", spreadsheets.xp_log(seat))


@page
def points_log(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _csv(f"{safe_name(seat.campaign.name)} points", spreadsheets.points_log(seat))


@page
def ledger(request: HttpRequest, seat: Seat, party_number: int) -> HttpResponse:
    found = party(seat, party_number)
    return _csv(f"{safe_name(found.name)} ledger", spreadsheets.ledger(found))


def _csv(name: str, rows: spreadsheets.Rows) -> HttpResponse:
    return attachment(f"{name}.csv", spreadsheets.as_csv(rows), "text/csv; charset=utf-8")


def attachment(name: str, content: str | bytes, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)


urlpatterns: list[URLPattern | URLResolver] = [
    path("downloads/", downloads, name="downloads"),
    path("downloads/wiki.zip", wiki, name="download_wiki"),
    path("downloads/ledger-<int:party_number>.csv", ledger, name="download_ledger"),
]
