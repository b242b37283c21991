"""The dice-pool sheet, its file, and the ways to change its attributes and skills."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.access import Seat
from campaign.block import Act
from campaign.http import Panel, action, page, panel, sent
from characters import access
from characters.pool.actions import scores
from characters.pool.figures import pool_figure
from characters.pool.forms.making import SkillForm
from characters.pool.forms.scores import CorrectionForm
from characters.views.sheet import sheet_page
from rules.pool.character_file import write_character


@page
def sheet(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    return sheet_page(request, seat, access.character(seat, character_id), "pool/sheet.html")


@page
def download(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    name = slugify(character.name, allow_unicode=True) or "character"
    return HttpResponse(
        write_character(pool_figure(seat, character).hero),
        content_type="application/json; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.json")},
    )


@action
def raise_attribute(request: HttpRequest, act: Act, character_id: int) -> None:
    character = access.character_to_change(act.seat, character_id)
    scores.raise_attribute(act, character, request.POST.get("attribute", ""))


@panel
def raise_skill(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character, form = access.character_to_change(seat, character_id), SkillForm(sent(request))
    return Panel(
        f"{character} learns something new",
        "Spend a point",
        lambda act: scores.raise_skill(act, character, **form.cleaned_data),
        form,
    )


@panel
def correct(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character(seat, character_id)
    seat.must_be_gm()
    form = CorrectionForm(sent(request), seat.pool_book, pool_figure(seat, character).hero)
    return Panel(
        f"Correct {character}",
        "Save",
        lambda act: scores.correct(act, character, *form.changes(), form.cleaned_data["reason"]),
        form,
        template="pool/scores_panel.html",
    )


urlpatterns = [
    path("pool/characters/<int:character_id>/file/", download, name="pool_download_character"),
    path("pool/characters/<int:character_id>/raise-attribute/", raise_attribute, name="pool_raise_attribute"),
    path("pool/characters/<int:character_id>/raise-skill/", raise_skill, name="pool_raise_skill"),
    path("pool/characters/<int:character_id>/correct/", correct, name="pool_correct"),
]
