"""A tiny game, whole in one folder: a character has Luck, and tosses that many coins."""

from dataclasses import dataclass

from django import forms
from django.urls import path

from campaign.engine.context import players_only
from campaign.games import Game
from campaign.http import GoTo, Panel, action, form_data, panel
from characters import access
from characters.lines import tell
from characters.models import Character, Purse
from characters.sheet.page import SheetPage
from rules import roll


@dataclass(frozen=True)
class HouseRules:
    pass


@dataclass(frozen=True)
class Book:
    house: HouseRules = HouseRules()


class NameForm(forms.Form):
    name = forms.CharField()


@players_only
def make_character(act, name):
    made = Character.objects.create(
        name=name, player=act.seat.account, purse=Purse.objects.create(), attributes={"Luck": 3}
    )
    tell(act, made, "character", f"{made} arrives.")
    return GoTo(made.get_absolute_url())


@panel
def new_character(request, seat):
    form = NameForm(form_data(request))
    return Panel("A character", "Make", lambda act: make_character(act, **form.cleaned_data), form)


@action
def toss(request, act, character_id):
    character = access.character_to_change(act.seat, character_id)
    tossed = roll(f"{character.attributes['Luck']}d2", act.dice)
    tell(act, character, "roll", f"{character} tosses the coins.", throws=tossed.throws, total=tossed.total)


GAME = Game(
    key="coin",
    name="Heads or Tails",
    blurb="Luck, and nothing else.",
    routes=[
        path("coin/new/", new_character, name="coin_new"),
        path("coin/<int:character_id>/toss/", toss, name="coin_toss"),
    ],
    printed_book=Book,
    sheet=SheetPage(lambda character: "games/coin/sheet.html", "campaign/base.html", {}),
)
