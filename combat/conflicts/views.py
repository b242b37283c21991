from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, as_panel, form_data, page, panel
from characters import access as character_access
from characters.faces.kinds import stem
from characters.pool import pending as pool
from characters.pool.hands import hand_in_words, hand_of
from characters.pool.loaded import load_pool_character, pool_book
from characters.pool.play_forms import ApproachForm, initial_approach
from characters.roster.forms import ShownForm
from combat.at_once import lead_to
from combat.conflicts import access, actions
from combat.conflicts.board import board_of
from combat.conflicts.forms import BeginForm, EndForm, FaceForm, JoinForm
from combat.conflicts.on_table import on_table, who_fight
from combat.models import Contender
from combat.monster_names import roll_call
from combat.show_npc import show_npcs
from parties.access import ticked


@panel
def begin(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    busy = {pk for conflict in who_fight(seat) for pk in conflict}
    free = [pk for pk in ticked(request, seat) if pk not in busy]
    form = BeginForm(form_data(request), seat, initial={"who": free, "npcs": request.GET.get("foes", "")})

    def do(act: ActionContext) -> GoTo | None:
        conflict = actions.begin(act, form.cleaned_data["name"] or "A clash", form.chosen())
        actions.add_npcs(act, conflict, form.new_npcs(), form.cleaned_data["shown"])
        return lead_to(request, seat, on_table(seat), conflict)

    return Panel("Start a conflict", "Start", do, form, preview=form.preview, dice=True)


@panel
def join(request: HttpRequest, seat: Seat, conflict_id: int) -> Panel:
    conflict = access.conflict(seat, conflict_id)
    seat.must_be_gm()
    form = JoinForm(form_data(request), seat)

    def do(act: ActionContext) -> None:
        chosen, npcs = form.chosen(), form.new_npcs()
        if not (chosen or npcs):
            raise Refusal("Choose someone, or type a new NPC.", "npcs")
        actions.bring_in(act, conflict, chosen)
        actions.add_npcs(act, conflict, npcs, form.cleaned_data["shown"])

    return Panel("Add to the conflict", "Add", do, form, preview=form.preview, dice=True)


@panel
def end(request: HttpRequest, seat: Seat, conflict_id: int) -> Panel:
    conflict = access.conflict(seat, conflict_id)
    form = EndForm(form_data(request), access.open_wins(seat, conflict))
    return Panel(
        "End the conflict", "End it", lambda act: actions.end(act, conflict, **form.cleaned_data), form
    )


def _meant(request: HttpRequest, seat: Seat, contender_id: int) -> list[Contender]:
    """One, or with `?band` all who are like it."""
    contender = access.contender(seat, contender_id)
    return access.band_of(seat, contender) if "band" in request.GET else [contender]


@page
def menu(request: HttpRequest, seat: Seat, contender_id: int) -> HttpResponse:
    contender = access.contender(seat, contender_id)
    seat.must_be_gm()
    sides = board_of(seat, contender.conflict).sides.values()
    place = next(each for side in sides for each in side if each.id == contender.pk)
    context = as_panel(request, seat, {"title": str(contender)}) | {"place": place}
    return render(request, "combat/fights/menu.html", context)


@panel
def show_band(request: HttpRequest, seat: Seat, contender_id: int) -> Panel:
    band = [each.character for each in access.band_of(seat, access.contender(seat, contender_id))]
    form = ShownForm(form_data(request), initial={"shown": band[0].shown})
    title = f"What players see of {roll_call(band)}"
    return Panel(title, "Save", lambda act: show_npcs(act, band, **form.cleaned_data), form)


@panel
def approach(request: HttpRequest, seat: Seat, contender_id: int) -> Panel:
    contender = access.contender(seat, contender_id)
    character_access.must_control(seat, contender.character)
    loaded = load_pool_character(seat, contender.character)
    initial = initial_approach(pool_book(seat), contender.attribute, contender.skill)
    form = ApproachForm(form_data(request), seat, [loaded], initial=initial)

    def do(act: ActionContext) -> None:
        for each in _meant(request, seat, contender_id):
            actions.set_approach(act, each, form.approach())

    return Panel(
        f"What every {stem(str(contender))} uses" if "band" in request.GET else f"What {contender} uses",
        "Use this",
        do,
        form,
        preview=lambda: [hand_in_words(hand_of(loaded, form.approach()))],
        template="characters/pool/paired_panel.html",
    )


@action
def face(request: HttpRequest, act: ActionContext, contender_id: int) -> None:
    contender = access.contender(act.seat, contender_id)
    character_access.must_control(act.seat, contender.character)
    actions.face(act, contender, access.contender(act.seat, valid(FaceForm(request.POST))["rival"]))


@action
def change_sides(request: HttpRequest, act: ActionContext, contender_id: int) -> None:
    for each in _meant(request, act.seat, contender_id):
        actions.change_sides(act, each)


@action
def take_out(request: HttpRequest, act: ActionContext, contender_id: int) -> None:
    for each in _meant(request, act.seat, contender_id):
        actions.take_out(act, each)


@action
def hurt_loser(request: HttpRequest, act: ActionContext, opposedtest_id: int) -> None:
    actions.hurt_loser(act, pool.opposed(act.seat, opposedtest_id))


@action
def spare_loser(request: HttpRequest, act: ActionContext, opposedtest_id: int) -> None:
    actions.spare_loser(act, pool.opposed(act.seat, opposedtest_id))


urlpatterns = [
    path("pool/conflicts/new/", begin, name="begin_conflict"),
    path("pool/conflicts/<int:conflict_id>/add/", join, name="join_conflict"),
    path("pool/conflicts/<int:conflict_id>/end/", end, name="end_conflict"),
    path("pool/contenders/<int:contender_id>/approach/", approach, name="contender_approach"),
    path("pool/contenders/<int:contender_id>/menu/", menu, name="contender_menu"),
    path("pool/contenders/<int:contender_id>/show-band/", show_band, name="show_band"),
    path("pool/contenders/<int:contender_id>/face/", face, name="face"),
    path("pool/contenders/<int:contender_id>/change-sides/", change_sides, name="contender_side"),
    path("pool/contenders/<int:contender_id>/take-out/", take_out, name="contender_out"),
    path("pool/opposed-tests/<int:opposedtest_id>/hurt-loser/", hurt_loser, name="hurt_loser"),
    path("pool/opposed-tests/<int:opposedtest_id>/spare-loser/", spare_loser, name="spare_loser"),
]
