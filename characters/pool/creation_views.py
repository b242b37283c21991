"""The ways of making a dice-pool character."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from campaign import pictures
from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, form_data, page, panel
from characters import access
from characters.creation.files import CharacterFileForm
from characters.landing import after_making
from characters.models import Draft
from characters.pool import creation, score_forms
from characters.pool.enrolment import enrol
from characters.pool.loaded import pool_book
from characters.roster.forms import NpcForm, RandomForm
from characters.roster.views import draft_under_way, random_panel, to_characters
from rules import SystemDice, pool
from rules.pool.character_file import read_character
from rules.pool.creation import SKILL_POINTS, attribute_pool, random_name
from rules.pool.sheet import skill_line


@dataclass(frozen=True)
class Step:
    key: str
    title: str
    intro: str
    form: type[score_forms.ScoresForm]


STEPS = (
    Step(
        "attributes",
        "Attributes",
        "Each point is a die in every test that uses it.",
        score_forms.AttributesStep,
    ),
    Step(
        "skills", "Skills", "One point is learnt, two competent and three mastered.", score_forms.SkillsStep
    ),
    Step("story", "Story", "Both can wait until later.", score_forms.StoryStep),
    Step("name", "Name", "Gear goes on the sheet afterwards.", score_forms.NameStep),
)


class UploadForm(CharacterFileForm):
    read = staticmethod(read_character)


@panel
def new_character(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    form = NpcForm(form_data(request)) if seat.is_gm else None
    return Panel(
        "Make a character",
        "Roll for gold",
        lambda act: GoTo(creation.begin_draft(act, **(form.cleaned_data if form else {})).get_absolute_url()),
        form,
        intro="One die is rolled, for 12 + 1d6 gold. Everything else is yours to choose.",
        dice=True,
    )


@panel
def random_character(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    intro = "The dice place every point and roll the gold."
    return random_panel(RandomForm(form_data(request), seat), creation.create_random, intro)


@panel
def quick_npc(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    book = pool_book(seat)
    ordinary = pool.Hero(name="", attributes=dict.fromkeys(book.attributes, 2))
    form = score_forms.QuickNpcForm(form_data(request), book, ordinary)
    return Panel(
        "A new NPC",
        "Add the NPC",
        lambda act: enrol(act, form.npc(), npc_shown=form.cleaned_data["shown"]),
        form,
        intro="A name is enough. An NPC keeps to no pool of points.",
        template="characters/pool/scores_panel.html",
    )


@panel
def upload(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    form = UploadForm(form_data(request), seat, files=request.FILES or None)
    return Panel(
        "Upload a character",
        "Add the character",
        lambda act: after_making(act, creation.upload(act, form.cleaned_data["file"], **form.owner())),
        form,
        intro="A Delvekeep character file of up to 5 MB, such as one downloaded from a sheet's menu.",
    )


@page
def draft_step(request: HttpRequest, seat: Seat, draft_id: int, key: str = "") -> HttpResponse:
    if access.draft_is_over(seat, draft_id):
        return to_characters(request, seat)
    draft, book = one(access.drafts(seat), pk=draft_id), pool_book(seat)
    reached = _open_steps(draft, book)
    step = next((each for each in reached if each.key == key), None)
    if step is None:
        return redirect(_address(draft, reached[-1]))
    form = step.form(form_data(request), book, creation.hero_so_far(draft, book))
    context = {"seat": seat, "campaign": seat.campaign, "step": step, **_so_far(draft, book, step, form)}
    if form.is_bound:
        return render(request, "characters/pool/creation.html#so_far", context)
    if "random" in request.GET and "name" in form.fields:
        form.initial["name"] = random_name(SystemDice())
        return HttpResponse(str(form["name"]))
    place = STEPS.index(step)
    context |= {"form": form, "steps": STEPS, "reached": reached, "back": STEPS[place - 1] if place else None}
    return render(request, "characters/pool/creation.html", context)


@action
def take_step(request: HttpRequest, act: ActionContext, draft_id: int, key: str) -> GoTo:
    draft, book = draft_under_way(act.seat, draft_id), pool_book(act.seat)
    step = next((each for each in _open_steps(draft, book) if each.key == key), None)
    if step is None:
        raise Refusal("An earlier step is not done yet. Reload this page to go to it.")
    form = step.form(request.POST, book, creation.hero_so_far(draft, book), request.FILES)
    picture = valid(form).get("portrait")
    portrait = {"portrait": pictures.keep(act.campaign.pk, picture, "portrait")} if picture else {}
    creation.choose(act, draft, {**form.to_keep(), **portrait})
    if step == STEPS[-1]:
        return after_making(act, creation.finish_draft(act, draft))
    return GoTo(_address(draft, STEPS[STEPS.index(step) + 1]))


def _open_steps(draft: Draft, book: pool.Book) -> tuple[Step, ...]:
    """A house rule that changes the attributes in play sends a draft back to them."""
    if set(draft.attributes) != set(book.attributes):
        return STEPS[:1]
    return STEPS if draft.skills else STEPS[:2]


def _address(draft: Draft, step: Step) -> str:
    return reverse("pool_draft_step", args=[draft.campaign_id, draft.pk, step.key])


def _so_far(draft: Draft, book: pool.Book, step: Step, form: score_forms.ScoresForm) -> dict[str, Any]:
    """The sheet beside the form, with the choices that are on the form and not yet kept."""
    test = copy(draft)
    if form.is_bound:
        form.full_clean()
        for name, value in form.choices().items():
            setattr(test, name, value)
    hero = creation.hero_so_far(test, book)
    left = {
        "attributes": attribute_pool(book) - sum(hero.attributes.values()),
        "skills": SKILL_POINTS - sum(hero.skills.values()),
    }
    return {
        "draft": test,
        "hero": hero,
        "lines": [skill_line(hero, book, name) for name in hero.skills],
        "left": left.get(step.key),
    }


urlpatterns = [
    path("pool/characters/new/", new_character, name="pool_new_character"),
    path("pool/characters/random/", random_character, name="pool_random_character"),
    path("pool/characters/npc/", quick_npc, name="pool_new_npc"),
    path("pool/characters/upload/", upload, name="pool_upload_character"),
    path("pool/drafts/<int:draft_id>/", draft_step, name="pool_draft"),
    path("pool/drafts/<int:draft_id>/steps/<slug:key>/", draft_step, name="pool_draft_step"),
    path("pool/drafts/<int:draft_id>/steps/<slug:key>/choose/", take_step, name="pool_take_step"),
]
