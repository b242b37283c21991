"""Ending one's own powers, and applying a ward or a lock."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.block import Act
from campaign.http import Panel, action, panel, sent
from characters import access
from characters.models import Effect
from magic.actions import lasting
from magic.forms.lasting import GroundForm, LockForm
from magic.outcomes import locks


@action
def release(request: HttpRequest, act: Act, effect_id: int) -> None:
    act.seat.must_play()
    lasting.release(act, one(lasting.lasting_powers(act.seat), pk=effect_id))


@panel
def try_lock(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    seat.must_be_gm()
    lock = one(Effect.objects.filter(campaign=seat.campaign, part="lock"), pk=effect_id)
    form = LockForm(sent(request), seat)

    def do(act: Act) -> None:
        who = access.picked(access.readable(seat), form.cleaned_data["who"])
        locks.try_lock(act, lock, who, form.cleaned_data["attribute"])

    intro = ". ".join(filter(None, [lock.detail, lock.note]))
    return Panel(f"{lock.character}'s {lock}", "Ask for the save", do, form, intro)


@panel
def cross_ground(request: HttpRequest, seat: Seat, effect_id: int) -> Panel:
    seat.must_be_gm()
    ground = one(Effect.objects.filter(campaign=seat.campaign), pk=effect_id)
    form = GroundForm(sent(request), seat)

    def do(act: Act) -> None:
        who = access.picked(access.readable(seat), form.cleaned_data["who"])
        lasting.cross_ground(act, ground, who, form.cleaned_data["rounds"])

    return Panel(f"Inside {ground}", "Apply", do, form, ". ".join(filter(None, [ground.detail, ground.note])))


urlpatterns = [
    path("effects/<int:effect_id>/release/", release, name="release_power"),
    path("effects/<int:effect_id>/ground/", cross_ground, name="cross_ground"),
    path("effects/<int:effect_id>/lock/", try_lock, name="try_lock"),
]
