"""Setting up a practice fight, which is done outside any campaign."""

from typing import Any, cast

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from adventures.adventuring import Adventuring
from adventures.narrator import shelf
from adventures.narrator.discarding import MOST_KEPT
from adventures.narrator.shelf_views import starts_a_run
from adventures.narrator.solos import solo_of
from adventures.practice import bouts
from campaign.access import Seat, seat_at
from campaign.engine.context import ActionContext
from campaign.engine.refusal import beside
from campaign.forms import WholeField, offer, valid
from campaign.games import Game
from campaign.http import GoTo, action, go_to, never_stored, user_of
from campaign.models import Campaign
from characters import access
from characters.fields import WhoField
from characters.models import Character, Standing
from rules.adventures import practice
from rules.errors import RuleError

_MOST_LISTED = 30


class WhoseForm(forms.Form):
    """One character, from whose campaign the rest may come; or else a game."""

    character = WholeField(1, 10**15, required=False, widget=forms.HiddenInput)
    game = forms.CharField(required=False, max_length=40, widget=forms.HiddenInput)


class BoutForm(WhoseForm):
    line = forms.CharField(label="Against", max_length=practice.MOST_LETTERS)
    who = WhoField(label="Who fights")

    def __init__(self, request: HttpRequest, given: QueryDict, bound: bool = True) -> None:
        super().__init__(given if bound else None)
        self.chosen, self.home, self.its_game = _whose(request, given)
        rules = cast(Adventuring, self.its_game.adventuring).practising
        self.fields["line"].help_text = rules.hint
        self.fields["line"].widget.attrs |= {"autocomplete": "off", "dir": "auto"}
        self.initial = {"game": self.its_game.key, "line": given.get("line") or rules.example}
        if self.home and self.chosen:
            fellows = access.in_play(self.home).filter(mr=None, dead=False)
            self.people = list(dict.fromkeys([self.chosen, *fellows]))
            offer(self, "who", access.choices(self.people))
            self.initial |= {"character": self.chosen.pk, "who": [self.chosen.pk]}
        else:
            del self.fields["who"]

    def clean_who(self) -> Any:
        if len(self.cleaned_data["who"]) > bouts.MOST_FIGHTERS:
            raise forms.ValidationError(f"Choose at most {bouts.MOST_FIGHTERS} characters.")
        return self.cleaned_data["who"]

    def bout(self) -> bouts.Bout:
        given = valid(self)
        who = [each for each in self.people if each.pk in given["who"]] if self.home else []
        with beside("line"):
            line = practice.tidy(given["line"])
            cast(Adventuring, self.its_game.adventuring).practising.describe(line)
        return bouts.Bout(self.its_game, line, self.home, who)


def _whose(request: HttpRequest, given: QueryDict) -> tuple[Character | None, Seat | None, Game]:
    form, games = WhoseForm(given), shelf.playable()
    if not form.is_valid():
        raise Http404
    if pk := form.cleaned_data["character"]:
        campaign_id = Character.objects.filter(pk=pk).values_list("campaign", flat=True).first()
        seat = seat_at(user_of(request), campaign_id or 0)
        character = access.readable(seat).filter(pk=pk, mr=None).first()
        if character is None or seat.game.key not in games:
            raise Http404
        return character, seat, seat.game
    key = form.cleaned_data["game"] or next(iter(games))
    if key not in games:
        raise Http404
    return None, None, games[key]


@require_safe
@never_stored
def set_up(request: HttpRequest) -> HttpResponse:
    if "preview" in request.GET:
        form = BoutForm(request, request.GET)
        try:
            sentences = form.bout().preview() if form.is_valid() else []
        except RuleError as error:
            sentences = [str(error)]
        return render(request, "components/preview.html", {"sentences": sentences})
    user = user_of(request)
    own = Character.objects.filter(
        player=user,
        campaign__memberships__user=user,
        campaign__deleted_at=None,
        standing=Standing.ACTIVE,
        mr=None,
        npc=False,
        dead=False,
        dismissed=False,
    ).exclude(campaign__solo__purpose="practice")
    context = {
        "form": BoutForm(request, request.GET, bound=False),
        "games": list(shelf.playable().values()),
        "own": own.select_related("campaign").order_by("campaign__narrated", "-pk")[:_MOST_LISTED],
        "kept": MOST_KEPT,
    }
    return render(request, "adventures/practice/set_up.html", context)


@starts_a_run
def start(request: HttpRequest) -> Campaign:
    return bouts.start(user_of(request), BoutForm(request, request.POST).bout())


@action
def fight_again(request: HttpRequest, act: ActionContext) -> GoTo:
    solo_of(act.seat)
    bouts.fight_again(act)
    return go_to(act.seat, "solo")


urlpatterns = [
    path("play/practice/", set_up, name="practice"),
    path("play/practice/start/", start, name="start_practice"),
]
in_campaign = [path("solo/fight-again/", fight_again, name="solo_fight_again")]
