"""What a temple would charge for one character, and whose gold would meet it."""

from dataclasses import dataclass

from campaign.access import Seat
from characters.loaded import LoadedCharacter
from characters.models import Character, Purse
from rules.tnt.resurrection import Price, is_own_church, temple_price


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
