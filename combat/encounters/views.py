"""Saved encounters and their builder, which only GMs see."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.forms import CharField, HiddenInput
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, as_panel, form_data, go_to, page, panel
from campaign.live.pages import live_page
from characters.access import at_hand, choices, in_play, picked
from characters.loaded import LoadedCharacter, load_characters
from combat import access
from combat.bestiary import stats
from combat.bestiary.views import PANEL
from combat.encounters import actions, forms
from combat.fights.foe_preview import read
from combat.fights.forms import PlaceForm
from combat.fights.on_table import on_table, running, who_fight
from combat.forecast import report as forecast_report
from combat.forecast.views import ForecastForm
from combat.models import Fight
from parties.access import ticked
from parties.models import FIRST
from rules import tnt
from rules.errors import RuleError
from rules.explain import Line
from rules.tnt.combat.foes import muster

TOPICS = {"combat"}


def _saved(seat: Seat) -> dict[str, Any]:
    rows = stats.encounters(seat).prefetch_related("groups").order_by("-pk")
    return {
        "saved": SimpleLazyObject(lambda: [(each, stats.rating(each.groups.all())) for each in rows]),
        "fights": SimpleLazyObject(lambda: running(seat)),
        "anyone_free": SimpleLazyObject(lambda: _anyone_free(seat)),
    }


def _not_fighting(seat: Seat, ids: Iterable[int]) -> list[int]:
    busy = {pk for fight in who_fight(seat) for pk in fight}
    return [pk for pk in ids if pk not in busy]


def _anyone_free(seat: Seat) -> bool:
    return bool(_not_fighting(seat, in_play(seat).filter(dead=False).values_list("pk", flat=True)))


def _candidates(seat: Seat) -> list[tuple[int, str]]:
    return choices(at_hand(seat).filter(dead=False).exclude(npc=True, mr__isnull=False))


def _party_form(seat: Seat, data: QueryDict | None, ids: Sequence[int] = ()) -> forms.PartyForm:
    return forms.PartyForm(data, "Who fights", _candidates(seat), ids)


def _weighed(seat: Seat, data: QueryDict) -> list[LoadedCharacter]:
    """Whoever is ticked and can still be chosen."""
    ids = [pk for pk, _ in _candidates(seat) if str(pk) in data.getlist("characters")]
    return load_characters(seat, picked(at_hand(seat), ids))


@page
def listing(request: HttpRequest, seat: Seat) -> HttpResponse:
    return live_page(request, seat, "combat/encounters/list.html", _saved(seat), {"#saved": TOPICS})


@page
def choose(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = as_panel(request, seat, {"title": "Saved encounters"}) | _saved(seat)
    return render(request, "combat/encounters/choice.html", context)


@page
def builder(request: HttpRequest, seat: Seat, encounter_id: int) -> HttpResponse:
    encounter = stats.encounter(seat, encounter_id)
    groups = encounter.groups.all()
    context = {
        "encounter": encounter,
        "groups": SimpleLazyObject(
            lambda: [(each, stats.monster_stats(seat, each.monster)) for each in groups]
        ),
        "fights": SimpleLazyObject(lambda: running(seat)),
        "anyone_free": SimpleLazyObject(lambda: _anyone_free(seat)),
        "party": SimpleLazyObject(lambda: _party_form(seat, None, ticked(request, seat))),
        "line": forms.LineForm(),
        "pick": forms.PickForm(None, seat.book),
    }
    regions = dict.fromkeys(("#about", "#groups", "#go"), TOPICS)
    return live_page(request, seat, "combat/encounters/encounter.html", context, regions)


@page
def rating(request: HttpRequest, seat: Seat, encounter_id: int) -> HttpResponse:
    groups = list(stats.encounter(seat, encounter_id).groups.all())
    party = tnt.combat_rating(each.view for each in _weighed(seat, request.GET))
    for count, ally in stats.on_side(groups, tnt.Side.PARTY):
        each = tnt.combat_rating([tnt.work_out(ally, seat.book)]).value
        party = party.plus(Line(f"{count} × {ally.name}", count * each))
    return render(request, "combat/encounters/rating.html", {"foes": stats.rating(groups), "party": party})


@page
def reading(request: HttpRequest, seat: Seat, encounter_id: int) -> HttpResponse:
    stats.encounter(seat, encounter_id)
    line = request.GET.get("line", "").strip()
    try:
        sentences = read(seat, line).sentences if line else []
    except RuleError as error:
        sentences = [str(error)]
    return render(request, "components/preview.html", {"sentences": sentences})


@page
def forecast(request: HttpRequest, seat: Seat, encounter_id: int) -> HttpResponse:
    groups = list(stats.encounter(seat, encounter_id).groups.all())
    allies, foes = (muster(stats.on_side(groups, side)) for side in (tnt.Side.PARTY, tnt.Side.FOES))
    party, form = _weighed(seat, request.GET), ForecastForm(request.GET)
    report = forecast_report.report(seat, [*party, *allies], foes, *form.asked)
    return render(request, "combat/forecast/report.html", {"report": report, "forecast_form": form})


@panel
def new(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = forms.NewEncounterForm(form_data(request))

    def make(act: ActionContext) -> GoTo:
        return GoTo(actions.prepare(act, **form.cleaned_data).get_absolute_url())

    def preview() -> list[str]:
        return read(seat, line).sentences if (line := form.cleaned_data["line"]) else []

    return Panel("A new encounter", "Build it", make, form, preview=preview)


@panel
def edit(request: HttpRequest, seat: Seat, encounter_id: int) -> Panel:
    encounter = stats.encounter(seat, encounter_id)
    form = forms.EncounterForm(form_data(request), {"name": encounter.name, "notes": encounter.notes})
    return Panel("Name and notes", "Save", lambda act: actions.describe(act, encounter, form.changes()), form)


@action
def copy(request: HttpRequest, act: ActionContext, encounter_id: int) -> GoTo:
    return GoTo(actions.copy(act, stats.encounter(act.seat, encounter_id)).get_absolute_url())


@action
def delete(request: HttpRequest, act: ActionContext, encounter_id: int) -> GoTo:
    actions.discard(act, stats.encounter(act.seat, encounter_id))
    return go_to(act.seat, "encounters")


@action
def add(request: HttpRequest, act: ActionContext, encounter_id: int) -> None:
    encounter = stats.encounter(act.seat, encounter_id)
    actions.add_line(act, encounter, valid(forms.LineForm(request.POST))["line"])


@action
def pick(request: HttpRequest, act: ActionContext, encounter_id: int) -> None:
    encounter = stats.encounter(act.seat, encounter_id)
    given = valid(forms.PickForm(request.POST, act.book))
    actions.add_monsters(act, encounter, act.book.monsters[given["monster"]], given["count"])


@action
def recount(request: HttpRequest, act: ActionContext, monstergroup_id: int) -> None:
    group = stats.group(act.seat, monstergroup_id)
    actions.recount(act, group, valid(forms.RecountForm(request.POST))["more"])


@panel
def edit_group(request: HttpRequest, seat: Seat, monstergroup_id: int) -> Panel:
    group = stats.group(seat, monstergroup_id)
    form = forms.GroupForm(form_data(request), seat.book, group)

    def save(act: ActionContext) -> None:
        now = form.merged()
        actions.change_group(act, group, form.monster(), now["count"], now["side"], now["shown"])

    return Panel(str(group), "Save", save, form, "The change holds in this encounter alone.", template=PANEL)


@action
def start(request: HttpRequest, act: ActionContext, encounter_id: int) -> GoTo:
    """With those ticked in the builder, or from anywhere else with the party on screen."""
    seat, encounter = act.seat, stats.encounter(act.seat, encounter_id)
    chosen = "chosen" in request.POST
    ids = valid(_party_form(seat, request.POST))["characters"] if chosen else ticked(request, seat)
    # If all of them are in a fight, the refusal says so.
    ids = ids if chosen else _not_fighting(seat, ids) or ids
    return _to_the_table(seat, actions.start(act, encounter, picked(at_hand(seat), ids)))


def _to_the_table(seat: Seat, fight: Fight) -> GoTo:
    every = on_table(seat)
    (found,) = (each for each in every if each.row == fight)
    return GoTo(found.url) if every[1:] or FIRST not in found.parties else go_to(seat, "table")


@panel
def send(request: HttpRequest, seat: Seat, encounter_id: int) -> Panel:
    encounter, form = stats.encounter(seat, encounter_id), PlaceForm(form_data(request))
    fight = _to_reinforce(seat, request.POST.get("fight") or request.GET.get("fight"))
    # The form is sent to the panel's address without its query.
    form.fields["fight"] = CharField(required=False, initial=fight.pk, widget=HiddenInput)
    form.offer_places(access.melee_names(fight), tnt.Side.FOES)
    # Each group has its own side.
    del form.fields["side"]

    def reinforce(act: ActionContext) -> GoTo:
        actions.reinforce(act, encounter, fight, form.cleaned_data["melee"])
        return _to_the_table(seat, fight)

    intro = ", ".join(map(str, encounter.groups.all()))
    return Panel(f"Send in {encounter}", "Send them in", reinforce, form, intro)


def _to_reinforce(seat: Seat, asked: str | None) -> Fight:
    found = [it.row for it in on_table(seat) if not it.row.ended and asked in (None, "", str(it.row.pk))]
    if not found:
        raise Refusal(
            f"{'That fight is not' if asked else 'No fight is'} under way. Start one with this encounter."
        )
    if found[1:]:
        raise Refusal("Several fights are under way. Choose one of them.")
    return access.fight(seat, found[0].pk)


urlpatterns = [
    path("encounters/", listing, name="encounters"),
    path("encounters/new/", new, name="new_encounter"),
    path("encounters/choose/", choose, name="choose_encounter"),
    path("encounters/<int:encounter_id>/", builder, name="encounter"),
    path("encounters/<int:encounter_id>/rating/", rating, name="encounter_rating"),
    path("encounters/<int:encounter_id>/reading/", reading, name="encounter_reading"),
    path("encounters/<int:encounter_id>/forecast/", forecast, name="encounter_forecast"),
    path("encounters/<int:encounter_id>/edit/", edit, name="edit_encounter"),
    path("encounters/<int:encounter_id>/copy/", copy, name="copy_encounter"),
    path("encounters/<int:encounter_id>/delete/", delete, name="delete_encounter"),
    path("encounters/<int:encounter_id>/add/", add, name="add_to_encounter"),
    path("encounters/<int:encounter_id>/pick/", pick, name="pick_for_encounter"),
    path("encounters/<int:encounter_id>/start/", start, name="start_encounter"),
    path("encounters/<int:encounter_id>/send-in/", send, name="send_encounter"),
    path("encounters/groups/<int:monstergroup_id>/", edit_group, name="edit_group"),
    path("encounters/groups/<int:monstergroup_id>/count/", recount, name="recount_group"),
]
