"""The dice-pool sheet, its file, and the ways to change its attributes and skills."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import Panel, action, form_data, page, panel
from characters import access
from characters.creation import files
from characters.gear.reach import must_correct
from characters.pool import scores
from characters.pool.loaded import load_pool_character, pool_book
from characters.pool.score_forms import CorrectionForm, SkillForm
from rules.character_files import MAX_ENTRIES
from rules.pool.character_file import write_character
from rules.pool.values import Grant


@page
def download(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    latest = character.point_grants.order_by("-pk").values_list("skill_points", "attribute_points", "reason")
    hero = replace(
        load_pool_character(seat, character).hero,
        motivation=character.motivation,
        grants=tuple(Grant(*row) for row in reversed(list(latest[:MAX_ENTRIES]))),
        portrait=files.portrait_of(character),
    )
    return files.as_download(character, write_character(hero))


@action
def raise_attribute(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    character = access.character_to_change(act.seat, character_id)
    scores.raise_attribute(act, character, request.POST.get("attribute", ""))


@panel
def raise_skill(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character, form = access.character_to_change(seat, character_id), SkillForm(form_data(request))
    title = f"{character} learns something new"
    return Panel(
        title, "Spend a point", lambda act: scores.raise_skill(act, character, **form.cleaned_data), form
    )


@panel
def correct(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character(seat, character_id)
    must_correct(seat, character)
    form = CorrectionForm(form_data(request), pool_book(seat), load_pool_character(seat, character).hero)
    return Panel(
        f"Correct {character}",
        "Save",
        lambda act: scores.correct(act, character, *form.corrections(), form.cleaned_data["reason"]),
        form,
        template="characters/pool/scores_panel.html",
    )


urlpatterns = [
    path("pool/characters/<int:character_id>/file/", download, name="pool_download_character"),
    path("pool/characters/<int:character_id>/raise-attribute/", raise_attribute, name="pool_raise_attribute"),
    path("pool/characters/<int:character_id>/raise-skill/", raise_skill, name="pool_raise_skill"),
    path("pool/characters/<int:character_id>/correct/", correct, name="pool_correct"),
]
