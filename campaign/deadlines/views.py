"""The GM's switches, and saying that one is away. The page is `characters.orders.views`."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.deadlines import actions, forms
from campaign.deadlines.away import day_of, is_away
from campaign.deadlines.pace import pace_of
from campaign.deadlines.rules import by_post
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import SwitchForm, valid
from campaign.http import Panel, action, form_data, panel

_COUNTED = "Whatever waits now gets its full time, counted from when you save."


@panel
def set_deadline(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    initial = {"limit": forms.OWN, **forms.span(pace_of(seat.campaign).hours)}
    form = forms.SpanForm(form_data(request), initial=initial)

    def do(act: ActionContext) -> None:
        actions.set_deadline(act, form.cleaned_data["hours"])

    return Panel("How long players have", "Save", do, form, _COUNTED)


@action
def let_fights_run(request: HttpRequest, act: ActionContext) -> None:
    actions.let_fights_run(act, valid(SwitchForm(request.POST))["on"])


@action
def obey_orders(request: HttpRequest, act: ActionContext) -> None:
    actions.obey_orders(act, valid(SwitchForm(request.POST))["on"])


@panel
def extend(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    waits = actions.with_defaults(seat)
    if not waits:
        raise Refusal("Nothing that can have a deadline waits for a player now.")
    ticked = request.GET.getlist("wait") or [wait.identity for wait in waits]
    initial = {"waits": ticked, "limit": forms.OWN, **forms.span(24)}
    form = forms.ExtendForm(form_data(request), waits, initial=initial)

    def do(act: ActionContext) -> None:
        actions.extend(act, form.cleaned_data["waits"], form.cleaned_data["hours"])

    return Panel("Extend or cancel", "Save", do, form, "A wait with no deadline gets one, counted from now.")


def fight_panel(request: HttpRequest, seat: Seat, fight_id: int) -> Panel:
    """For a game's own view, which has found the fight."""
    seat.must_be_gm()
    pace = pace_of(seat.campaign)
    own = pace.fight_hours.get(str(fight_id))
    limit = forms.CAMPAIGNS if own is None else forms.OWN if own else forms.NONE
    initial = {"runs_itself": pace.runs_itself(fight_id), "limit": limit, **(forms.span(own) if own else {})}
    form = forms.FightForm(form_data(request), pace.hours, initial=initial)

    def do(act: ActionContext) -> None:
        actions.pace_fight(act, fight_id, form.cleaned_data["runs_itself"], form.cleaned_data["hours"])

    return Panel(f"This {by_post(seat.game).fight} by post", "Save", do, form)


@panel
def go_away(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    member = seat.membership
    until = day_of(member, member.away_until) if member.away_until and is_away(member) else None
    form = forms.AwayForm(form_data(request), initial={"back_on": until})
    intro = "The table is told, and still waits for you, since standing orders are off."
    if pace_of(seat.campaign).orders:
        intro = "Nobody waits for you. Your standing orders are obeyed, and otherwise the default is taken."
    return Panel(
        "Be away", "Save", lambda act: actions.go_away(act, form.cleaned_data["back_on"]), form, intro
    )


@action
def come_back(request: HttpRequest, act: ActionContext) -> None:
    actions.come_back(act)


urlpatterns = [
    path("by-post/deadline/", set_deadline, name="set_deadline"),
    path("by-post/self-running/", let_fights_run, name="let_fights_run"),
    path("by-post/obey-orders/", obey_orders, name="obey_orders"),
    path("by-post/extend/", extend, name="extend_deadlines"),
    path("by-post/away/", go_away, name="go_away"),
    path("by-post/back/", come_back, name="come_back"),
]
