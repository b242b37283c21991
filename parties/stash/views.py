"""Putting into a party's purse and stash, and taking out."""

from collections.abc import Callable

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.forms import offer
from campaign.http import Panel, action, form_data, panel
from characters.access import character, character_to_change, choices, picked
from characters.amounts import rolling
from characters.fields import count_in
from characters.models import Character, Item
from parties import access
from parties.models import Party
from parties.stash import actions
from parties.stash.forms import DepositItemForm, GoldForm, SplitForm, TakeItemForm


@panel
def deposit_gold(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    return _gold_panel(request, seat, party_number, "Put gold in", actions.deposit_gold)


@panel
def take_gold(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    return _gold_panel(request, seat, party_number, "Take gold", actions.take_gold)


@panel
def deposit_item(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    party = access.party(seat, party_number)
    form = DepositItemForm(form_data(request), _played(seat, party))

    def do(act: ActionContext) -> None:
        given = form.cleaned_data
        item = one(Item.objects.filter(campaign=seat.campaign), pk=given["item"])
        actions.deposit_item(act, party, item, given["quantity"], given["reason"])

    return Panel("Put an item in the stash", "Put it in", do, form)


@panel
def take_item(request: HttpRequest, seat: Seat, party_number: int, item_id: int) -> Panel:
    party = access.party(seat, party_number)
    played, item = _played(seat, party), _stashed(party, item_id)
    form = TakeItemForm(form_data(request), initial={"quantity": item.quantity})
    offer(form, "who", choices(played))

    def do(act: ActionContext) -> None:
        given = form.cleaned_data
        actions.take_item(act, party, character(seat, given["who"]), item, given["quantity"], given["reason"])

    return Panel(f"Take {item}", "Take", do, form, f"The stash holds {item.quantity:,}.")


@action
def claim(
    request: HttpRequest, act: ActionContext, party_number: int, item_id: int, character_id: int
) -> None:
    party, claimant = access.party(act.seat, party_number), character_to_change(act.seat, character_id)
    actions.take_item(act, party, claimant, _stashed(party, item_id))


@panel
def split(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    party = access.party(seat, party_number)
    access.must_belong(seat, party)
    with untracked_reads():
        members = list(access.members(seat, party))
    living = [each.pk for each in members if not (each.dead or each.is_creature)]
    form = SplitForm(form_data(request), initial={"amount": party.gold, "who": living})
    count_in(seat.game, form)
    offer(form, "who", choices(members))

    def chosen() -> list[Character]:
        return picked(access.members(seat, party), form.cleaned_data["who"])

    def preview() -> list[str]:
        among = chosen()
        shares = actions.shares(seat.game, party, form.cleaned_data["amount"], len(among))
        return [actions.outcome(seat.game, among, *shares)]

    def do(act: ActionContext) -> None:
        actions.split(act, party, chosen(), form.cleaned_data["amount"], form.cleaned_data["reason"])

    return Panel("Split the gold", "Split", do, form, _holds(seat, party), preview)


@panel
def drop_loot(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    seat.must_be_gm()
    if not seat.game.has_loot:
        raise Refusal("This game has no loot to drop.")
    party, form = access.party(seat, party_number), seat.game.loot_form(form_data(request), seat)

    def do(act: ActionContext) -> None:
        with rolling(act, form) as rolled:
            gold, rows = form.cleaned_data["gold"] or 0, form.rows()
            # Dice that give nothing are a result, and stay in the log.
            if gold or rows or not rolled:
                actions.drop_loot(act, party, gold, rows, form.cleaned_data["reason"])

    intro = "It goes into the party's purse and stash, to be shared out from there."
    if seat.game.is_delving(seat, party):
        intro = "It lies where the party is, until someone carries it."
    title = f"Loot for {party.in_a_sentence}"
    preview = getattr(form, "preview", None)
    return Panel(title, "Drop it", do, form, intro, preview, dice=True, template="parties/stash/loot.html")


def _gold_panel(
    request: HttpRequest, seat: Seat, number: int, title: str, move: Callable[..., None]
) -> Panel:
    party = access.party(seat, number)
    played = _played(seat, party)
    form = GoldForm(form_data(request))
    count_in(seat.game, form)
    offer(form, "who", [(each.pk, f"{each} ({seat.game.format_money(each.purse.gold)})") for each in played])

    def do(act: ActionContext) -> None:
        given = form.cleaned_data
        move(act, party, character(seat, given["who"]), given["amount"], given["reason"])

    return Panel(title, title, do, form, _holds(seat, party))


def _holds(seat: Seat, party: Party) -> str:
    return f"The party purse holds {seat.game.format_money(party.gold)}."


def _played(seat: Seat, party: Party) -> list[Character]:
    access.must_belong(seat, party)
    if played := access.played_members(seat, party):
        return played
    raise Refusal(f"Nobody is in {party} yet.")


def _stashed(party: Party, item_id: int) -> Item:
    """A refusal and not a 404, because losing a race for the last one is part of play."""
    for item in access.stash(party).filter(pk=item_id):
        return item
    raise Refusal("That is no longer in the stash. Someone got there first.")


urlpatterns = [
    path("parties/<int:party_number>/gold/deposit/", deposit_gold, name="deposit_gold"),
    path("parties/<int:party_number>/gold/take/", take_gold, name="take_gold"),
    path("parties/<int:party_number>/gold/split/", split, name="split_gold"),
    path("parties/<int:party_number>/loot/", drop_loot, name="drop_loot"),
    path("parties/<int:party_number>/stash/deposit/", deposit_item, name="deposit_item"),
    path("parties/<int:party_number>/stash/<int:item_id>/take/", take_item, name="take_item"),
    path(
        "parties/<int:party_number>/stash/<int:item_id>/claim/<int:character_id>/", claim, name="claim_item"
    ),
]
