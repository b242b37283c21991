from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import offer
from campaign.http import Panel, action, form_data, panel
from campaign.templatetags.ui import percent
from characters import access as character_access
from characters.advancement.experience import award_xp
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character
from religions import access
from religions.models import Temple
from religions.resurrection import actions, payments
from religions.resurrection.forms import FarewellForm, LastAwardForm, OfferForm, PayForm, RaiseForm
from religions.resurrection.payments import best_bill, bill
from rules import format_money, save_chance, tnt
from rules.tnt.resurrection import CREDIT_ATTRIBUTE, CREDIT_TARGET


@panel
def resurrect(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = character_access.character_to_change(seat, character_id)
    dead = load_character(seat, character)
    form = RaiseForm(form_data(request), seat, dead)
    return Panel(
        f"Raise {character}",
        "Ask the priests",
        lambda act: actions.resurrect_at_temple(act, character, *form.chosen()),
        form,
        "The priests need all the bones.",
        lambda: _terms(seat, dead, *form.chosen()),
        dice=True,
    )


def _terms(seat: Seat, dead: LoadedCharacter, where: Temple | str, speaker: Character | None) -> list[str]:
    due = bill(seat, dead, where.god if isinstance(where, Temple) else where)
    price, left = due.price, dead.character.xp - due.price.xp
    halved = ", halved at their own church" if price.halved else ""
    terms = [f"Return number {price.number} costs {format_money(price.gold)} and {price.xp:,} XP{halved}."]
    if left < 0:
        return [*terms, f"{dead.character} is {-left:,} XP short."]
    terms.append(f"That leaves {left:,} XP, at level {tnt.level_for_xp(left)}. Scores and Edges stay.")
    terms += [f"{format_money(share.amount)} comes from {share.giver}." for share in due.shares]
    if due.missing:
        terms.append(f"{format_money(due.missing)} is missing. With credit, it becomes a debt.")
    if due.missing and speaker:
        adds = load_character(seat, speaker).view.save_adds(CREDIT_ATTRIBUTE).value
        chance = percent(save_chance(adds, CREDIT_TARGET))
        terms.append(f"{speaker} pleads with a {CREDIT_ATTRIBUTE} save against {CREDIT_TARGET}: {chance}.")
    return terms


@panel
def pledge(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = character_access.character(seat, character_id)
    seat.must_play()
    missing = best_bill(seat, load_character(seat, character)).missing
    form = PayForm(form_data(request), access.purse_choices(seat, character, own=False), missing)

    def give(act: ActionContext) -> None:
        payments.pledge(act, character, form.cleaned_data["purse"], form.cleaned_data["amount"])

    intro = "Gold is taken only at the return, and only what their own purse lacks. 0 withdraws a pledge."
    return Panel(f"Pledge gold for {character}", "Pledge", give, form, intro)


@panel
def offer_plea(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = character_access.character(seat, character_id)
    seat.must_play()
    living, form = character_access.in_play(seat).filter(dead=False), OfferForm(form_data(request))
    mine = (each for each in living.iterator() if character_access.controls(seat, each))
    offer(form, "speaker", character_access.choices(mine))

    def agree(act: ActionContext) -> None:
        actions.offer_plea(act, character, character_access.character(seat, form.cleaned_data["speaker"]))

    intro = f"If gold is short, whoever raises {character} can roll this companion's {CREDIT_ATTRIBUTE} save."
    return Panel(f"Plead for {character}", "Offer", agree, form, intro)


@panel
def last_award(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = character_access.character(seat, character_id)
    seat.must_be_gm()
    short = best_bill(seat, load_character(seat, character)).price.xp - character.xp
    form = LastAwardForm(form_data(request), initial={"amount": max(short, 1)})

    def give(act: ActionContext) -> None:
        award_xp(act, {character: form.cleaned_data["amount"]}, form.cleaned_data["reason"])

    return Panel(f"Award XP to {character}", "Award", give, form, "XP earned before the death counts.")


@panel
def farewell(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = character_access.character(seat, character_id)
    seat.must_be_gm()
    form = FarewellForm(form_data(request))
    return Panel(
        f"Farewell to {character}",
        "Dead and gone",
        lambda act: actions.bid_farewell(act, character, form.cleaned_data["epitaph"]),
        form,
        f"{character} leaves the table for good. If XP is still due for this adventure, award it first.",
    )


@panel
def repay(request: HttpRequest, seat: Seat, resurrection_id: int) -> Panel:
    owed = access.resurrection(seat, resurrection_id)
    seat.must_play()
    form = PayForm(form_data(request), access.purse_choices(seat, owed.character, own=True), owed.debt)

    def pay(act: ActionContext) -> None:
        payments.repay(act, owed, form.cleaned_data["purse"], form.cleaned_data["amount"])

    return Panel(f"{owed.character}'s debt", "Pay", pay, form, f"{format_money(owed.debt)} is owed.")


@action
def forgive(request: HttpRequest, act: ActionContext, resurrection_id: int) -> None:
    payments.forgive(act, access.resurrection(act.seat, resurrection_id))


urlpatterns = [
    path("characters/<int:character_id>/resurrect/", resurrect, name="resurrect"),
    path("characters/<int:character_id>/pledge/", pledge, name="pledge"),
    path("characters/<int:character_id>/offer-plea/", offer_plea, name="offer_plea"),
    path("characters/<int:character_id>/last-award/", last_award, name="last_award"),
    path("characters/<int:character_id>/farewell/", farewell, name="farewell"),
    path("resurrections/<int:resurrection_id>/repay/", repay, name="repay_debt"),
    path("resurrections/<int:resurrection_id>/forgive/", forgive, name="forgive_debt"),
]
