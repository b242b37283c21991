"""The GM applies a ward, a lock or a wall, and answers a question."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.http import Panel, form_data, panel
from characters import access
from characters.models import Effect
from magic.lasting import actions
from magic.lasting.forms import AnswerForm, GroundForm, LockForm, WallForm
from magic.outcomes import locks
from magic.outcomes.places import QUESTION, WALL, quoted_note


@panel
def answer_question(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    seat.must_be_gm()
    question = one(Effect.objects.filter(campaign=seat.campaign, part=QUESTION), pk=effect_id)
    form = AnswerForm(form_data(request))

    def do(act: ActionContext) -> None:
        actions.answer(act, question, form.answer(), form.cleaned_data["aloud"])

    intro = f"It {question.detail}.{quoted_note(question)}"
    return Panel(f"{question.character}'s {question}", "Answer", do, form, intro)


@panel
def strike_wall(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    seat.must_be_gm()
    wall = one(Effect.objects.filter(campaign=seat.campaign, part=WALL), pk=effect_id)
    form = WallForm(form_data(request), seat)

    def do(act: ActionContext) -> None:
        who = access.picked(access.readable(seat), form.cleaned_data["who"])
        actions.strike_wall(act, wall, who, form.cleaned_data["damage"])

    intro = ". ".join(filter(None, [wall.detail, wall.note]))
    return Panel(f"{wall.character}'s {wall}", "Strike", do, form, intro, dice=True)


@panel
def try_lock(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    seat.must_be_gm()
    lock = one(Effect.objects.filter(campaign=seat.campaign, part="lock"), pk=effect_id)
    form = LockForm(form_data(request), seat)

    def do(act: ActionContext) -> None:
        who = access.picked(access.readable(seat), form.cleaned_data["who"])
        locks.try_lock(act, lock, who, form.cleaned_data["attribute"])

    intro = ". ".join(filter(None, [lock.detail, lock.note]))
    return Panel(f"{lock.character}'s {lock}", "Ask for the save", do, form, intro)


@panel
def cross_ground(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    seat.must_be_gm()
    ground = one(Effect.objects.filter(campaign=seat.campaign), pk=effect_id)
    form = GroundForm(form_data(request), seat)

    def do(act: ActionContext) -> None:
        who = access.picked(access.readable(seat), form.cleaned_data["who"])
        actions.cross_ground(act, ground, who, form.cleaned_data["rounds"])

    return Panel(f"Inside {ground}", "Apply", do, form, ". ".join(filter(None, [ground.detail, ground.note])))


urlpatterns = [
    path("effects/<int:effect_id>/answer/", answer_question, name="answer_question"),
    path("effects/<int:effect_id>/wall/", strike_wall, name="strike_wall"),
    path("effects/<int:effect_id>/ground/", cross_ground, name="cross_ground"),
    path("effects/<int:effect_id>/lock/", try_lock, name="try_lock"),
]
