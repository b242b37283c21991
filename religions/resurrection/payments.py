"""Gold for the priests: what a return would cost, what is pledged before it, and what is owed after."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.gear import goods
from characters.lines import tell
from characters.loaded import LoadedCharacter
from characters.models import Character, Purse, Shown
from parties.models import Party
from parties.stash import actions as stash
from religions import access
from religions.models import Pledge, Resurrection
from rules import format_money
from rules.tnt.resurrection import Price, is_own_church, temple_price


def pledge(act: ActionContext, character: Character, purse_id: int, amount: int) -> None:
    """Replaces any earlier pledge from that purse. An amount of 0 only withdraws it."""
    payer = _payer(act, character, purse_id)
    if not character.dead or character.farewells.all():
        raise Refusal(f"{character} is not waiting for a return.")
    if payer == character:
        raise Refusal(f"{character}'s own purse pays first anyway.", "purse")
    if not 0 <= amount <= payer.purse.gold:
        raise Refusal(f"{payer} has {format_money(payer.purse.gold)} to pledge.", "amount")
    withdrawn = character.pledges.filter(purse=purse_id).delete()[0]
    if amount:
        Pledge(character=character, purse=payer.purse, giver=payer.name, amount=amount).save()
        text = f"{payer} pledges up to {format_money(amount)} to raise {character}."
        tell(act, character, "temple", text, also=_people(payer))
    elif withdrawn:
        tell(act, character, "temple", f"{payer} withdraws the pledge for {character}.")
    else:
        raise Refusal("Type an amount above nothing.", "amount")


def repay(act: ActionContext, owed: Resurrection, purse_id: int, amount: int) -> None:
    payer = _payer(act, owed.character, purse_id)
    _must_be_owing(owed)
    if not 0 < amount <= owed.debt:
        raise Refusal(f"Pay more than nothing, and at most the {format_money(owed.debt)} owed.", "amount")
    charge(act, payer.purse, payer.name, amount, owed.character)
    owed.debt -= amount
    owed.save()
    rest = f"{format_money(owed.debt)} is still owed." if owed.debt else "The debt is settled."
    text = f"{payer} pays {format_money(amount)} for {owed.character}'s return. {rest}"
    tell(act, owed.character, "gold", text, also=_people(payer))


@gm_only
def forgive(act: ActionContext, owed: Resurrection) -> None:
    _must_be_owing(owed)
    text = f"The priests forgive {owed.character}'s debt of {format_money(owed.debt)}."
    tell(act, owed.character, "gold", text)
    owed.debt = 0
    owed.save()


def charge(act: ActionContext, purse: Purse, giver: str, amount: int, character: Character) -> None:
    """A party's ledger must add up to its purse, so its payments are entered there."""
    goods.pay(purse, amount, giver)
    for party in Party.objects.filter(purse=purse):
        reason = f"Raising {character}" if character.shown == Shown.FULL else "A resurrection"
        party.purse = purse
        stash.record(act, party, "The temple", reason, gold=-amount)


def _payer(act: ActionContext, character: Character, purse_id: int) -> Character | Party:
    payer = access.payers(act.seat, character).get(purse_id)
    if payer is None:
        raise PermissionDenied("That gold is not yours to spend.")
    payer.mark_read()
    return payer


def _must_be_owing(owed: Resurrection) -> None:
    if not owed.debt:
        raise Refusal("Nothing is owed for that return.")


def _people(payer: Character | Party) -> list[Character]:
    return [payer] if isinstance(payer, Character) else []


@dataclass(frozen=True)
class Share:
    purse: Purse
    giver: str
    amount: int


@dataclass(frozen=True)
class Bill:
    price: Price
    shares: list[Share]

    @property
    def missing(self) -> int:
        return self.price.gold - sum(share.amount for share in self.shares)


def next_return(character: Character) -> int:
    return len(character.resurrections.all()) + 1


def bill(seat: Seat, dead: LoadedCharacter, god: str) -> Bill:
    """The character's own purse pays first, then the pledges in the order in which they were made."""
    character = dead.character
    price = temple_price(next_return(character), is_own_church(dead.hero, god, seat.book))
    offers = [Share(character.purse, character.name, character.purse.gold)]
    offers += [Share(each.purse, each.giver, each.amount) for each in character.pledges.all()]
    shares, left = [], price.gold
    for offer in offers:
        if amount := min(offer.amount, offer.purse.gold, left):
            shares.append(Share(offer.purse, offer.giver, amount))
            left -= amount
    return Bill(price, shares)


def best_bill(seat: Seat, dead: LoadedCharacter) -> Bill:
    return bill(seat, dead, dead.character.god)
