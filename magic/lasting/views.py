"""The GM applies a ward, a lock or a wall, and answers a question."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.http import Panel, form_data, panel
from characters.models import Effect
from magic.lasting import actions
from magic.lasting.forms import AnswerForm, GroundForm, LockForm, WallForm
from magic.outcomes import locks
from magic.outcomes.places import QUESTION, WALL, quoted_note


def _effect(seat: Seat, effect_id: int, **match: str) -> Effect:
    seat.must_be_gm()
    return one(Effect.objects.filter(campaign=seat.campaign, **match), pk=effect_id)


def _about(effect: Effect) -> str:
    return ". ".join(filter(None, [effect.detail, effect.note]))


@panel
def answer_question(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    question, form = _effect(seat, effect_id, part=QUESTION), AnswerForm(form_data(request))

    def do(act: ActionContext) -> None:
        actions.answer(act, question, form.answer(), form.cleaned_data["aloud"])

    intro = f"It {question.detail}.{quoted_note(question)}"
    return Panel(f"{question.character}'s {question}", "Answer", do, form, intro)


@panel
def strike_wall(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    wall, form = _effect(seat, effect_id, part=WALL), WallForm(form_data(request), seat)

    def do(act: ActionContext) -> None:
        actions.strike_wall(act, wall, **form.arguments())

    return Panel(f"{wall.character}'s {wall}", "Strike", do, form, _about(wall), dice=True)


@panel
def try_lock(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    lock, form = _effect(seat, effect_id, part="lock"), LockForm(form_data(request), seat)

    def do(act: ActionContext) -> None:
        locks.try_lock(act, lock, **form.arguments())

    return Panel(f"{lock.character}'s {lock}", "Ask for the save", do, form, _about(lock))


@panel
def cross_ground(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    ground, form = _effect(seat, effect_id), GroundForm(form_data(request), seat)

    def do(act: ActionContext) -> None:
        actions.cross_ground(act, ground, **form.arguments())

    return Panel(f"Inside {ground}", "Apply", do, form, _about(ground))


urlpatterns = [
    path("effects/<int:effect_id>/answer/", answer_question, name="answer_question"),
    path("effects/<int:effect_id>/wall/", strike_wall, name="strike_wall"),
    path("effects/<int:effect_id>/ground/", cross_ground, name="cross_ground"),
    path("effects/<int:effect_id>/lock/", try_lock, name="try_lock"),
]
