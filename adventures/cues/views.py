"""Pressing a cue outside a place, and answering a prompt."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.html import escape
from pydantic import ValidationError

from adventures import access
from adventures.adventuring import adventuring
from adventures.cues import actions
from adventures.play.delve import living, one_of
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import WholeField, valid
from campaign.http import action, page
from characters.access import character_to_change
from parties.access import watched
from rules.adventures.cues import find_cues
from rules.adventures.limits import LONGEST_CUE
from rules.errors import RuleError
from rules.tables import adapter_for


class CueForm(forms.Form):
    cue = forms.CharField(max_length=LONGEST_CUE)
    only = WholeField(0, 2**62, required=False)


class BranchForm(forms.Form):
    branch = forms.ChoiceField(choices=[("then", "then"), ("else", "else")])


class PayForm(forms.Form):
    who = WholeField(0, 2**62, required=False)


class FailureForm(forms.Form):
    """With no `amount`, they are let off."""

    ask = WholeField(1, 2**62)
    amount = forms.CharField(max_length=100, required=False)


@action
def do_cue(request: HttpRequest, act: ActionContext) -> None:
    access.must_prepare(act.seat)
    given, party = valid(CueForm(request.POST)), watched(request, act.seat)
    cues = find_cues(f"{{{given['cue']}}}")
    if len(cues) != 1:
        raise Refusal("That is not one cue.")
    actions.do_cue(act, party, cues[0], one_of(act.seat, party, given["only"]))


@page
def forecast(request: HttpRequest, seat: Seat) -> HttpResponse:
    access.must_prepare(seat)
    try:
        left = adapter_for(dict[str, int]).validate_json(request.GET.get("left", "{}"))
        who, foes = living(seat, watched(request, seat)), request.GET.get("foes", "")[:LONGEST_CUE]
        return HttpResponse(escape(adventuring(seat).forecast(seat, who, foes, left)))
    except (RuleError, ValidationError):
        return HttpResponse("no forecast")


@action
def row_cue(request: HttpRequest, act: ActionContext, prompt_id: int) -> None:
    access.must_prepare(act.seat)
    prompt, given = access.prompt(act.seat, prompt_id), valid(CueForm(request.POST))
    only = one_of(act.seat, actions.party_of(act, prompt), given["only"])
    actions.do_row_cue(act, prompt, given["cue"], only)


@action
def follow(request: HttpRequest, act: ActionContext, prompt_id: int) -> None:
    access.must_prepare(act.seat)
    prompt, branch = access.prompt(act.seat, prompt_id), valid(BranchForm(request.POST))["branch"]
    if prompt.kind == prompt.Kind.ROW:
        raise Refusal("A table's row has cues, not branches.")
    (actions.follow_save if prompt.kind == prompt.Kind.SAVE else actions.follow)(act, prompt, branch)


@action
def pay(request: HttpRequest, act: ActionContext, prompt_id: int) -> None:
    prompt, who = access.prompt(act.seat, prompt_id), valid(PayForm(request.POST))["who"]
    actions.pay(act, prompt, None if who is None else character_to_change(act.seat, who))


@action
def refuse_to_pay(request: HttpRequest, act: ActionContext, prompt_id: int) -> None:
    actions.refuse_to_pay(act, access.prompt(act.seat, prompt_id))


@action
def dismiss(request: HttpRequest, act: ActionContext, prompt_id: int) -> None:
    access.must_prepare(act.seat)
    actions.dismiss(act, access.prompt(act.seat, prompt_id))


@action
def harm_failures(request: HttpRequest, act: ActionContext) -> None:
    access.must_prepare(act.seat)
    given = valid(FailureForm(request.POST))
    if given["amount"]:
        actions.harm_failures(act, given["ask"], given["amount"])
    else:
        actions.let_off(act, given["ask"])


urlpatterns = [
    path("cues/do/", do_cue, name="do_cue"),
    path("cues/forecast/", forecast, name="cue_forecast"),
    path("cues/failures/", harm_failures, name="harm_failures"),
    path("prompts/<int:prompt_id>/cue/", row_cue, name="row_cue"),
    path("prompts/<int:prompt_id>/follow/", follow, name="follow_prompt"),
    path("prompts/<int:prompt_id>/pay/", pay, name="pay_toll"),
    path("prompts/<int:prompt_id>/refuse/", refuse_to_pay, name="refuse_toll"),
    path("prompts/<int:prompt_id>/dismiss/", dismiss, name="dismiss_prompt"),
]
