from django.http import HttpRequest
from django.urls import path

from campaign import scenes
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import Panel, action, form_data, panel
from campaign.templatetags.ui import percent, signed
from characters import access
from characters.hooks import tnt_hooks
from characters.in_scenes import offer_scenes
from characters.loaded import load_character, load_characters
from characters.models import Character, SaveKind
from characters.saves import actions
from characters.saves.answers import answer_save, call_for_save, follow_up, make_save
from characters.saves.forms import AskForm, SaveForm
from rules import opposed_chance, save_chance, together_chance


@panel
def save(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    form = SaveForm(form_data(request), initial={"attribute": request.GET.get("attribute", "DEX")})

    def odds() -> list[str]:
        call = form.call()
        adds = load_character(seat, character).view.save_adds(call.attribute).value
        return [f"{percent(save_chance(adds, call.target))} to succeed, at {signed(adds)} adds."]

    title = f"A save for {character}"
    return Panel(title, "Roll", lambda act: make_save(act, character, form.call()), form, "", odds, dice=True)


@panel
def ask(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = AskForm(form_data(request), seat)
    form.initial["who"] = tnt_hooks(seat).ticked(request, seat)
    offer_scenes(form, seat, request.GET.get("scene"))

    def chosen() -> tuple[list[Character], actions.SaveRequest, tuple[Character, str] | None]:
        given, call = form.cleaned_data, form.call()
        rival = given["opponent"] and access.character(seat, given["opponent"])
        opponent = (rival, given["opponent_attribute"] or call.attribute) if rival else None
        return access.picked(access.readable(seat), given["who"]), call, opponent

    def do(act: ActionContext) -> None:
        with scenes.within(act, form.cleaned_data["scene"]):
            call_for_save(act, *chosen(), roll_now=form.cleaned_data["roll_now"])

    return Panel("Ask for a save", "Ask", do, form, preview=lambda: _odds(seat, *chosen()))


def _odds(
    seat: Seat, characters: list[Character], call: actions.SaveRequest, opponent: tuple[Character, str] | None
) -> list[str]:
    loaded = load_characters(seat, characters)
    adds = [(each.character, each.view.save_adds(call.attribute).value) for each in loaded]
    if call.kind == SaveKind.TOGETHER:
        return [f"{percent(together_chance([each for _, each in adds], call.target))} to succeed together."]
    if call.kind == SaveKind.SINGLE:
        return [
            f"{who}: {percent(save_chance(each, call.target))} (adds {signed(each)})" for who, each in adds
        ]
    if opponent is None:
        return []
    theirs = load_character(seat, opponent[0]).view.save_adds(opponent[1]).value
    chances = [(who, *map(percent, opposed_chance(each, theirs))) for who, each in adds]
    return [f"{who}: wins {win}, ties {tie}, loses {lose}" for who, win, tie, lose in chances]


@panel
def answer(request: HttpRequest, seat: Seat, roll_id: int) -> Panel:
    roll = access.roll_to_answer(seat, roll_id)
    return Panel(f"{roll.character}'s {roll}", "Roll", lambda act: answer_save(act, roll), dice=True)


@panel
def reroll(request: HttpRequest, seat: Seat, roll_id: int) -> Panel:
    roll = access.roll_to_answer(seat, roll_id)
    title, intro = f"{roll.character}'s {roll}", "This uses a lucky charm, and the second roll stands."
    return Panel(
        title, "Re-roll", lambda act: follow_up(act, actions.reroll(act, roll)), intro=intro, dice=True
    )


@action
def keep(request: HttpRequest, act: ActionContext, roll_id: int) -> None:
    follow_up(act, actions.keep(act, access.roll_to_answer(act.seat, roll_id)))


@action
def call_off(request: HttpRequest, act: ActionContext, roll_id: int) -> None:
    follow_up(act, actions.call_off(act, access.roll_to_answer(act.seat, roll_id)))


urlpatterns = [
    path("characters/<int:character_id>/save/", save, name="save"),
    path("saves/ask/", ask, name="ask_for_save"),
    path("saves/<int:roll_id>/", answer, name="answer_save"),
    path("saves/<int:roll_id>/re-roll/", reroll, name="reroll_save"),
    path("saves/<int:roll_id>/keep/", keep, name="keep_save"),
    path("saves/<int:roll_id>/call-off/", call_off, name="call_off_save"),
]
