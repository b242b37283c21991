"""Each game's panel for awards, which here learns what night an award is for and what it follows."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import cast

from django import forms
from django.http import HttpRequest

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.http import Panel, form_data
from campaign.live.pages import number_in
from characters.models import PointGrant, XpEntry
from characters.pool.play_forms import GrantForm
from parties.awards.forms import AwardForm
from parties.awards.views import award
from world.nights import access, awards
from world.nights.awards import Award

AGAIN = "Give this as well as what was already awarded"


def award_xp(request: HttpRequest, seat: Seat) -> Panel:
    built = award(request, seat)
    form = cast(AwardForm, built.form)

    def coming() -> list[Award]:
        given = form.cleaned_data
        reason = form.why() if given["hours"] else given["reason"]
        return [XpEntry(character_id=pk, amount=form.xp(pk), reason=reason) for pk in given["who"]]

    return _told_first(request, seat, built, coming)


def grant_points(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = GrantForm(form_data(request), seat)
    form.initial["who"] = request.GET.getlist("who") or form.initial["who"]
    intro = "Each one chosen gets this many, and spends them on the sheet."
    built = Panel("Grant points", "Grant", form.give, form, intro)

    def coming() -> list[Award]:
        given = form.cleaned_data
        points = {name: given[name] or 0 for name in ("skill_points", "attribute_points")}
        return [PointGrant(character_id=pk, reason=given["reason"], **points) for pk in given["who"]]

    return _told_first(request, seat, built, coming)


def _told_first(request: HttpRequest, seat: Seat, built: Panel, coming: Callable[[], list[Award]]) -> Panel:
    """There are many fights in a night, so the award for one is stopped only by the same award again."""
    form = cast(forms.Form, built.form)
    named = access.night(seat, number_in(request, "night")) if request.GET.get("night") else None
    only_the_same = bool(request.GET.get("fight"))
    earlier = cache(lambda night: awards.earlier(seat, night))
    # The preview is sent the form, and not the panel's address.
    for name in ("night", "fight"):
        form.fields[name] = forms.CharField(
            required=False, initial=request.GET.get(name), widget=forms.HiddenInput
        )
    form.fields["again"] = forms.BooleanField(required=False, label=AGAIN)
    if not form.is_bound and (only_the_same or not earlier(named or awards.latest(seat, True))):
        form.fields["again"].widget.attrs["data-until-refused"] = ""

    def warnings() -> list[str]:
        night = named or awards.latest(seat, for_hours=bool(form.cleaned_data.get("hours")))
        found = awards.seconded(earlier(night), awards.gains(coming()), only_the_same)
        return awards.in_words(found, night)

    def do(act: ActionContext) -> None:
        if not form.cleaned_data["again"] and (told := " ".join(warnings())):
            raise Refusal(f"{told} Tick this to go on.", "again")
        built.do(act)
        night = named or (awards.latest(seat, True) if form.cleaned_data.get("hours") else None)
        if night and awards.gains(coming()):
            awards.claim(act, night)

    return replace(built, do=do, preview=lambda: [*warnings(), *(built.preview() if built.preview else ())])
