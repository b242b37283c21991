"""What a member can take away."""

from tempfile import TemporaryFile

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, path
from django.utils.http import content_disposition_header

from campaign.access import Seat
from campaign.http import page
from characters.access import in_play
from delvekeep.downloads import print_views, spreadsheets
from delvekeep.downloads.names import safe_name
from delvekeep.downloads.wiki import write_wiki
from parties import access as parties


@page
def downloads(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"parties": parties.parties(seat), "printable": in_play(seat).filter(mr=None)}
    return render(
        request, "delvekeep/downloads/list.html", {"seat": seat, "campaign": seat.campaign, **context}
    )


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
    party = parties.party(seat, party_number)
    return _csv(f"{safe_name(party.name)} ledger", spreadsheets.ledger(party))


def _csv(name: str, rows: spreadsheets.Rows) -> HttpResponse:
    return HttpResponse(
        spreadsheets.as_csv(rows),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv")},
    )


urlpatterns: list[URLPattern | URLResolver] = [
    path("downloads/", downloads, name="downloads"),
    path("downloads/wiki.zip", wiki, name="download_wiki"),
    path("downloads/ledger-<int:party_number>.csv", ledger, name="download_ledger"),
    *print_views.urlpatterns,
]
