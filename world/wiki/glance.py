"""The preview of what a link leads to. It is fetched when the link is pointed at, for that reader."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.text import Truncator

from campaign.access import Seat
from campaign.http import page
from characters.access import character
from characters.faces.drawing import portrait
from rules.markdown import passages, sections
from world import access
from world.models import Readers
from world.tree.summary import OPENING, opening, pictures, with_one_ellipsis
from world.wiki import link_names, markup
from world.wiki.directory import Directory

TEMPLATE = "world/wiki/glance.html"


@page
def page_glance(request: HttpRequest, seat: Seat, page_id: int) -> HttpResponse:
    """Even a GM's holds no secret passage, since a pointer may rest on a link while others look on."""
    found, directory = access.page(seat, page_id), Directory(seat)
    text = passages.without(markup.open_text(directory, found))
    kind, _, name = request.GET.get("part", "").partition("-")
    text = sections.part(text, f"^{name}" if kind == "block" else name) or text
    drawn = [reverse("picture", args=[seat.campaign.pk, pk]) for pk in pictures(found, text)]
    told = found.audience != Readers.EVERYONE and access.manages(seat, found)
    context = {
        "title": found.title,
        "what": directory.described(found.kind, found.parent_id),
        "kept": found.get_audience_display() if told else "",
        "picture": drawn[0] if drawn else "",
        "words": with_one_ellipsis(link_names.worded(directory, opening(text))),
    }
    return render(request, TEMPLATE, context)


@page
def character_glance(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    found = character(seat, character_id)
    context = {
        "title": found.name,
        "what": f"{found.race} {found.character_class}".strip() or "Character",
        "face": portrait(found),
        "words": Truncator(found.backstory or found.motivation).chars(OPENING),
    }
    return render(request, TEMPLATE, context)


urlpatterns = [
    path("world/wiki/<int:page_id>/glance/", page_glance, name="page_glance"),
    path("characters/<int:character_id>/glance/", character_glance, name="character_glance"),
]
