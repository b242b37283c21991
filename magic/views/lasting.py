"""Ending one's own powers, and applying a ward."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.block import Act
from campaign.http import Panel, action, panel, sent
from campaign.recording import glance
from characters import access
from characters.models import Effect
from magic.actions import lasting
from magic.forms.lasting import GroundForm, ReleaseForm


@action
def release(request: HttpRequest, act: Act, effect_id: int) -> None:
    act.seat.must_play()
    lasting.release(act, one(lasting.lasting_powers(act.seat), pk=effect_id))


@panel
def release_one(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    caster = access.character_to_change(seat, character_id)
    own = lasting.lasting_powers(seat).filter(caster=caster)
    with glance():
        listed = list(own.all())
    form = ReleaseForm(sent(request), listed)

    def do(act: Act) -> None:
        lasting.release(act, one(own, pk=form.cleaned_data["effect"]))

    intro = "" if listed else f"No power of {caster}'s is at work."
    return Panel(f"End a power of {caster}'s", "End it", do, form, intro)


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
    path("characters/<int:character_id>/release/", release_one, name="release_a_power"),
]
