"""A map for printing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from adventures import access
from adventures.loading import load
from adventures.maps import paper
from campaign.access import Seat
from campaign.http import page
from rules.adventures import plan_legend
from rules.adventures.floor_words import FEET
from rules.adventures.plan_sheets import sheets_of


@page
def print_map(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    row, for_players = access.adventure(seat, adventure_id), _for_players(request)
    chart = paper.paper_chart(row, for_players)
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "adventure": row,
        "for_players": for_players,
        "chart": chart,
    }
    if paper.is_plan(row, for_players):
        context |= {"legend": plan_legend.legend(not for_players), "sign_box": plan_legend.BOX, "feet": FEET}
        context["sheets"] = sheets_of(load(row), chart)
    if not for_players:
        adventure = load(row)
        text = paper.gm_text(seat, adventure)
        context |= {
            "intro": text.draw(adventure.intro),
            "entries": paper.entries(adventure, text),
            "tables": [paper.table(each, text) for each in adventure.tables],
        }
    return render(request, "adventures/maps/print.html", context)


@page
def download_map(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    row, for_players = access.adventure(seat, adventure_id), _for_players(request)
    name = slugify(f"{row.title} map{' for players' * for_players}", allow_unicode=True)
    return HttpResponse(
        paper.svg_file(row, paper.paper_chart(row, for_players)),
        content_type="image/svg+xml; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.svg")},
    )


def _for_players(request: HttpRequest) -> bool:
    return request.GET.get("for") == "players"


urlpatterns = [
    path("adventures/<int:adventure_id>/print/", print_map, name="print_adventure"),
    path("adventures/<int:adventure_id>/map.svg", download_map, name="download_adventure_map"),
]
