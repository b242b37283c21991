"""The GM's list of spells and miracles, and the form that makes one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path

from campaign.access import Seat
from campaign.book_actions import archive_entry
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import SwitchForm, valid
from campaign.http import Panel, action, form_data, page, panel
from campaign.live.pages import live_page
from magic.own_powers.actions import printed, remove_power, save_power
from magic.own_powers.forms import BLANK, LISTS, PowerForm
from rules.tnt.powers import Power
from rules.tnt.powers.wording import TYPICAL, effects_in_words


@dataclass(frozen=True)
class Listed:
    power: Power
    archived: bool

    @property
    def origin(self) -> str:
        original = printed(self.power)
        if original is None:
            return "homebrew"
        return "" if replace(self.power, aliases=original.aliases) == original else "adapted"

    @property
    def does(self) -> str:
        return effects_in_words(self.power)


def _named(seat: Seat, name: str) -> Power:
    seat.must_be_gm()
    found = seat.book.powers.find(name)
    if found is None:
        raise Http404
    return found


def _panel(title: str, submit: str, form: PowerForm, do: Callable[[ActionContext], None]) -> Panel:
    return Panel(title, submit, do, form, preview=form.preview, template="magic/own_powers/form.html")


@page
def listing(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.must_be_gm()
    powers = seat.book.powers
    offered = sorted((Listed(each, False) for each in powers), key=lambda each: not each.origin)
    groups = [
        (LISTS[key], [each for each in offered if key in each.power.lists])
        for key in ("spells", "good", "evil")
    ]
    groups.append(("Hidden", [Listed(each, True) for each in powers.archived]))
    context = {"groups": groups, "typical": TYPICAL}
    return live_page(request, seat, "magic/own_powers/list.html", context, {"#powers": {"campaign"}})


@panel
def new(request: HttpRequest, seat: Seat, power: str = "") -> Panel:
    seat.must_be_gm()
    start = replace(_named(seat, power), name="", aliases=()) if power else BLANK
    form = PowerForm(form_data(request), start, new=True)
    return _panel("A new spell or miracle", "Add the power", form, lambda act: save_power(act, form.power()))


@panel
def edit(request: HttpRequest, seat: Seat, power: str) -> Panel:
    old = _named(seat, power)
    form = PowerForm(form_data(request), old)
    return _panel(f"Change {old.name}", "Save", form, lambda act: save_power(act, form.power(), old.name))


@action
def archive(request: HttpRequest, act: ActionContext, power: str) -> None:
    archive_entry(act, "powers", _named(act.seat, power).name, valid(SwitchForm(request.POST))["on"])


@action
def remove(request: HttpRequest, act: ActionContext, power: str) -> None:
    remove_power(act, _named(act.seat, power).name)


@action
def revert(request: HttpRequest, act: ActionContext, power: str) -> None:
    changed = _named(act.seat, power)
    original = printed(changed)
    if original is None:
        raise Refusal(f"{changed.name} is this campaign's own, so there is no printed version.")
    save_power(act, original, changed.name)


urlpatterns = [
    path("powers/", listing, name="powers"),
    path("new-power/", new, name="new_power"),
    path("powers/<str:power>/copy/", new, name="copy_power"),
    path("powers/<str:power>/edit/", edit, name="edit_power"),
    path("powers/<str:power>/archive/", archive, name="archive_power"),
    path("powers/<str:power>/remove/", remove, name="remove_power"),
    path("powers/<str:power>/revert/", revert, name="revert_power"),
]
