"""Splitting a fight, putting it by, and ending it."""

from django.http import Http404, HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.forms import offer
from campaign.http import GoTo, Panel, action, form_data, panel
from characters.access import choices, everyone, picked
from combat import access
from combat.at_once import lead_to
from combat.fights import actions, endings, melees
from combat.fights.forms import NEW_MELEE, MeleeForm, MoveForm
from combat.fights.on_table import on_table


@panel
def move(request: HttpRequest, seat: Seat, fight_id: int) -> Panel:
    fight = access.fight_to_run(seat, fight_id)
    with untracked_reads():
        people = choices(row.character for row in access.fighting(fight))
    form = MoveForm(form_data(request), "Who moves", people)
    form.initial["characters"] = request.GET.getlist("characters")
    places = access.melee_names(fight).items()
    offer(form, "melee", [(NEW_MELEE, "A new melee"), *places])

    def do(act: ActionContext) -> None:
        given, moving = form.cleaned_data, form.chosen(seat)
        if given["melee"] == NEW_MELEE:
            melees.split(act, fight, moving, given["name"])
        else:
            melees.move(act, fight, moving, given["melee"])

    intro = "Each melee has its own totals and damage. All of them share the round."
    return Panel("Split the fight, or move people", "Move them", do, form, intro)


@action
def merge(request: HttpRequest, act: ActionContext, fight_id: int) -> None:
    melees.merge(act, access.fight_to_run(act.seat, fight_id))


@panel
def scene(request: HttpRequest, seat: Seat, fight_id: int, melee_number: int) -> Panel:
    fight = access.fight_to_run(seat, fight_id)
    if melee_number not in access.melee_numbers(fight):
        raise Http404
    blank = {"name": "", "tight": False} | dict.fromkeys(melees.TROUBLES, False)
    form = MeleeForm(form_data(request), blank | fight.melees.get(str(melee_number), {}))

    def do(act: ActionContext) -> None:
        melees.set_scene(act, fight, melee_number, form.merged())

    return Panel("Circumstances", "Set them", do, form)


@action
def change_sides(request: HttpRequest, act: ActionContext, fight_id: int, character_id: int) -> None:
    fight = access.fight_to_run(act.seat, fight_id)
    melees.change_sides(act, fight, picked(everyone(act.seat), [character_id]))


@action
def pause(request: HttpRequest, act: ActionContext, fight_id: int) -> None:
    actions.pause(act, access.fight_to_run(act.seat, fight_id))


@action
def resume(request: HttpRequest, act: ActionContext, fight_id: int) -> GoTo | None:
    fight = access.fight_to_resume(act.seat, fight_id)
    actions.pause(act, fight, paused=False)
    return lead_to(request, act.seat, on_table(act.seat), fight)


@action
def put_away(request: HttpRequest, act: ActionContext, fight_id: int) -> None:
    endings.put_away(act, access.ended(act.seat, fight_id))


urlpatterns = [
    path("melees/move/", move, name="move_in_fight"),
    path("melees/merge/", merge, name="merge_melees"),
    path("melees/<int:melee_number>/", scene, name="set_scene"),
    path("characters/<int:character_id>/change-sides/", change_sides, name="change_sides"),
    path("pause/", pause, name="pause_fight"),
    path("resume/", resume, name="resume_fight"),
    path("put-away/", put_away, name="put_fight_away"),
]
