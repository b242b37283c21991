"""Rolling a round and correcting it. Applying it passes time, so that view is in `table`."""

from django import forms
from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.http import Panel, action, form_data, panel
from characters.access import choices
from combat import access
from combat.fights.forms import FacesForm, LossesForm, TotalForm, WhoForm
from combat.fights.places import roll_in_words
from combat.rounds import roll
from combat.rounds.melee import Melee, dice_for, fighter_of, melee
from rules.tnt.combat import plan_for


@panel
def fight_dice(request: HttpRequest, seat: Seat, fight_id: int, character_id: int) -> Panel:
    combatant = access.combatant_to_change(seat, fight_id, character_id)
    fighter = fighter_of(seat, combatant)
    plan = plan_for(fighter)
    count = plan.dice
    dice = "one die" if count == 1 else f"{count} dice"
    intro = f"{combatant} rolls {roll_in_words(plan)}. Throw {dice}; the adds are put on for you."
    if plan.idle:
        intro = f"{combatant} has no combat roll in this round. For a struggle in a hold, type the STR save."
    elif fighter.view.criticals and count:
        intro += f" If {'it shows a 6' if count == 1 else 'they all match'}, throw again and type that too."
    form = FacesForm(form_data(request))
    _only_for(form, f"{dice_for(fighter)} in round {combatant.fight.round}")
    return Panel("Real dice", "Use these dice", lambda act: roll.type_dice(act, combatant), form, intro)


@action
def roll_round(request: HttpRequest, act: ActionContext, fight_id: int, round_number: int) -> None:
    fight = access.round_to_run(act.seat, fight_id, round_number)
    roll.roll_round(act, fight, keep_dice="keep_dice" in request.POST)


@panel
def type_total(request: HttpRequest, seat: Seat, fight_id: int, character_id: int) -> Panel:
    seat.must_be_gm()
    row = access.combatant_to_change(seat, fight_id, character_id)
    form = TotalForm(form_data(request), initial={"total": row.typed_total})
    _only_for(form, f"round {row.fight.round}")
    intro = "It stands for the dice, the adds and any halving, in this round only."
    return Panel(
        f"{row}'s total",
        "Use it",
        lambda act: roll.type_total(act, row, form.cleaned_data["total"]),
        form,
        intro,
    )


@panel
def use_charm(request: HttpRequest, seat: Seat, fight_id: int, character_id: int) -> Panel:
    row = access.combatant_to_change(seat, fight_id, character_id)
    intro = "This spends one of the charm's re-rolls, and the second roll stands."
    return Panel(
        f"{row}'s lucky charm", "Re-roll", lambda act: roll.use_charm(act, row), intro=intro, dice=True
    )


@action
def keep_roll(request: HttpRequest, act: ActionContext, fight_id: int, character_id: int) -> None:
    roll.keep_roll(act, access.combatant_to_change(act.seat, fight_id, character_id))


@panel
def reroll(request: HttpRequest, seat: Seat, fight_id: int, round_number: int) -> Panel:
    now = _rolled(seat, fight_id, round_number)
    rolled = [now.combatants[pk] for pk in now.rolls]
    among = choices(each.character for each in rolled)
    thrown = [each.character_id for each in rolled if not each.typed]
    form = WhoForm(form_data(request), "Throw again for", among, thrown)
    intro = "Everyone else keeps their dice. Any losses that you edited go back to the rules' figures."
    title = f"Re-roll round {round_number}"
    return Panel(title, "Re-roll", lambda act: roll.reroll(act, now.fight, form.chosen(seat)), form, intro)


@panel
def edit_losses(request: HttpRequest, seat: Seat, fight_id: int, round_number: int) -> Panel:
    now = _rolled(seat, fight_id, round_number)
    form = LossesForm(form_data(request), now)
    if not form.losers:
        raise Refusal("Nobody loses this round.")

    def rule(act: ActionContext) -> None:
        if any(name.startswith("loss_") and name not in form.losers for name in form.data):
            raise Refusal("The round has changed since you opened this. Close it and look again.")
        losses = {loser: form.cleaned_data[name] for name, loser in form.losers.items() if name in form.data}
        roll.edit_losses(act, now.fight, losses)

    intro = "Type what someone loses after armour. Leave a field empty to go by the rules."
    return Panel(f"Losses in round {round_number}", "Set the losses", rule, form, intro)


def _only_for(form: forms.Form, shown: str) -> None:
    """A panel that stays open must not give its numbers to another roll than the one that it showed."""
    form.fields["opened_for"] = forms.CharField(required=False, initial=shown, widget=forms.HiddenInput)
    if form.data.get("opened_for", shown) != shown:
        raise Refusal(f"The roll has changed since you opened this: it is now for {shown}. Open it again.")


def _rolled(seat: Seat, fight_id: int, round_number: int) -> Melee:
    fight = access.round_to_run(seat, fight_id, round_number)
    if not fight.rolled:
        raise Refusal(f"Round {fight.round} has not been rolled yet.")
    return melee(seat, fight)


urlpatterns = [
    path("characters/<int:character_id>/dice/", fight_dice, name="fight_dice"),
    path("rounds/<int:round_number>/roll/", roll_round, name="roll_round"),
    path("rounds/<int:round_number>/reroll/", reroll, name="reroll"),
    path("rounds/<int:round_number>/losses/", edit_losses, name="edit_losses"),
    path("characters/<int:character_id>/total/", type_total, name="type_total"),
    path("characters/<int:character_id>/charm/", use_charm, name="fight_charm"),
    path("characters/<int:character_id>/keep-roll/", keep_roll, name="keep_fight_roll"),
]
