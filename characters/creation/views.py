from copy import copy
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, form_data, page, panel
from characters import access
from characters.creation import actions, drafts
from characters.creation.faith_choices import terms
from characters.creation.forms import NameForm, StepForm
from characters.creation.steps import STEPS, Step, open_steps, steps_for
from characters.landing import after_making
from characters.models import Draft
from characters.roster.forms import NpcForm, RandomHeroForm
from characters.roster.views import draft_under_way, random_panel, to_characters
from rules import SystemDice, tnt


@panel
def random_character(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    intro = "Ready to play, with starting gear. The dice choose whatever you leave open."
    return random_panel(RandomHeroForm(form_data(request), seat), actions.create_random, intro)


@panel
def new_character(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    form = NpcForm(form_data(request)) if seat.is_gm else None
    return Panel(
        "Roll a character",
        "Roll the scores",
        lambda act: GoTo(_address(actions.begin_draft(act, **(form.cleaned_data if form else {})), STEPS[0])),
        form,
        intro="Four dice for each of seven scores, 28 in all. The table sees them in the log"
        + (", unless this is an NPC." if form else "."),
        dice=True,
    )


@panel
def roll_again(request: HttpRequest, seat: Seat, draft_id: int) -> Panel:
    draft = access.draft_to_change(seat, draft_id)

    def roll(act: ActionContext) -> GoTo:
        actions.roll_scores(act, draft)
        return GoTo(_address(draft, STEPS[0]))

    intro = "The new scores replace all seven, and the log shows that you rolled again."
    return Panel("Roll again?", "Roll the scores", roll, intro=intro, dice=True)


@page
def draft_step(request: HttpRequest, seat: Seat, draft_id: int, key: str = "") -> HttpResponse:
    if access.draft_is_over(seat, draft_id):
        return to_characters(request, seat)
    draft = drafts.forget_stale_choices(one(access.drafts(seat), pk=draft_id), seat.book)
    reached = open_steps(draft, seat.book)
    step = next((each for each in reached if each.key == key), None)
    if step is None:
        return redirect(_address(draft, reached[-1]))
    form = step.form(form_data(request), draft, seat.book)
    if form.is_bound:
        return render(request, "characters/creation/parts.html#so_far", _so_far(seat, draft, form))
    steps, place = steps_for(draft, seat.book), reached.index(step)
    context = {
        **_so_far(seat, draft, form),
        "seat": seat,
        "form": form,
        "step": step,
        "steps": steps,
        "reached": reached,
        "back": reached[place - 1] if place else None,
        "last": step == steps[-1],
        "throws": step.throws(draft),
        "race_roll": drafts.race_roll(draft) if draft.race_faces else None,
    }
    return render(request, "characters/creation/steps.html", context)


@action
def take_step(request: HttpRequest, act: ActionContext, draft_id: int, key: str) -> GoTo:
    draft = drafts.forget_stale_choices(draft_under_way(act.seat, draft_id), act.book)
    step = next((each for each in open_steps(draft, act.book) if each.key == key), None)
    if step is None:
        raise Refusal("An earlier step is not done yet. Reload this page to go to it.")
    form = step.form(request.POST, draft, act.book, request.FILES)
    valid(form)
    form.keep(act)
    steps = steps_for(draft, act.book)
    if step == steps[-1]:
        return after_making(act, actions.finish_draft(act, draft))
    return GoTo(_address(draft, steps[steps.index(step) + 1]))


@page
def suggest_name(request: HttpRequest, seat: Seat, draft_id: int) -> HttpResponse:
    form = NameForm(None, one(access.drafts(seat), pk=draft_id), seat.book)
    form.initial["name"] = tnt.random_name(SystemDice())
    return HttpResponse(str(form["name"]))


def _address(draft: Draft, step: Step) -> str:
    return reverse("draft_step", args=[draft.campaign_id, draft.pk, step.key])


def _so_far(seat: Seat, draft: Draft, form: StepForm) -> dict[str, Any]:
    """The sheet beside the form, with the choices that are on the form and not yet kept."""
    test = copy(draft)
    for name, value in (form.choices() if form.is_valid() else {}).items():
        setattr(test, name, value)
    if form.is_bound and not form.is_valid() and (calling := form.cleaned_data.get("character_class")):
        # A Cleric shows at once, with the sheet's own warning that a god is missing.
        test.character_class, test.god = calling, ""
    hero = drafts.hero_so_far(test, seat.book)
    return {
        "campaign": seat.campaign,
        "draft": test,
        "rolls": drafts.rolls(draft),
        "hero": hero,
        "faith": terms(seat.book.gods.find(test.god)) + terms(seat.book.orders.find(test.order)),
        "sheet": hero and tnt.work_out(hero, seat.book),
        "faults": [*form.non_field_errors(), *form.errors.get("bought", [])],
    }


@action
def discard_draft(request: HttpRequest, act: ActionContext, draft_id: int) -> None:
    actions.discard_draft(act, access.draft_to_change(act.seat, draft_id))


urlpatterns = [
    path("drafts/<int:draft_id>/random-name/", suggest_name, name="suggest_name"),
    path("characters/new/", new_character, name="new_character"),
    path("characters/random/", random_character, name="random_character"),
    path("drafts/<int:draft_id>/", draft_step, name="draft"),
    path("drafts/<int:draft_id>/roll-again/", roll_again, name="roll_again"),
    path("drafts/<int:draft_id>/steps/<slug:key>/", draft_step, name="draft_step"),
    path("drafts/<int:draft_id>/steps/<slug:key>/choose/", take_step, name="take_step"),
]
