"""The shop's terms, and its price list as one customer sees it."""

from dataclasses import dataclass, replace

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from characters.gear.item_forms import shelves
from characters.loaded import LoadedCharacter
from parties.models.shop import Listing, Shop
from rules import tnt
from rules.names import name_key
from rules.tnt.equip import Change, changes, place_of_use, with_item


@dataclass(frozen=True)
class Terms:
    book: tnt.Book
    shop: Shop
    listings: dict[str, Listing]

    def listing(self, name: str) -> Listing:
        """An action depends only on the listings that it asks for, so other trades never block its undo."""
        if found := self.listings.get(name):
            found.mark_read()
        return found or Listing(name=name)

    def price(self, item: tnt.Item) -> int:
        own = self.listing(item.item).price
        price = tnt.item_price(item, self.book, own)
        return price * self.shop.percent // 100 if own is None else price

    def offer(self, item: tnt.Item) -> int:
        """What the shop pays. A share of its own price, so that buying to sell again never gains."""
        if item.loot:
            return tnt.item_price(item, self.book)
        return self.price(item) * self.book.house.selling_percent // 100


def terms(seat: Seat) -> Terms:
    shop = Shop.objects.filter(campaign=seat.campaign).first() or Shop()
    with untracked_reads():
        listings = {row.name: row for row in Listing.objects.filter(campaign=seat.campaign)}
    return Terms(seat.book, shop, listings)


@dataclass(frozen=True)
class Offer:
    ware: tnt.Ware
    price: int
    stock: int | None
    changes: list[Change]
    affordable: bool

    @property
    def facts(self) -> str:
        match self.ware:
            case tnt.Weapon() as ware:
                both = f", {ware.dice + ware.two_handed_bonus}d in both hands" * bool(ware.two_handed_bonus)
                return f"{ware.kind}, {ware.dice}d{both}" + f", thrown {ware.range} yards" * bool(ware.range)
            case tnt.RangedWeapon() as ware:
                return f"{ware.dice}d, {ware.range} yards"
            case tnt.Armour() | tnt.Shield() as ware:
                return f"stops {ware.hits}"
        return ""


def price_list(terms: Terms, customer: LoadedCharacter | None, search: str) -> dict[str, list[Offer]]:
    words = [name_key(word) for word in search.split()]
    found: dict[str, list[Offer]] = {}
    for title, wares in shelves(terms.book).items():
        for ware in wares:
            about = (title, ware.name, *ware.aliases, getattr(ware, "family", ""), ware.description)
            text = name_key(" ".join(about))
            if all(word in text for word in words):
                found.setdefault(title, []).append(_offer(terms, ware, customer))
    return found


def tried_on(customer: LoadedCharacter, item: tnt.Item, price: int) -> tnt.Sheet:
    """The sheet after paying, since coins have weight too."""
    paid = replace(customer.hero, gold=max(customer.hero.gold - price, 0))
    return tnt.work_out(with_item(paid, item, customer.book), customer.book)


def _offer(terms: Terms, ware: tnt.Ware, customer: LoadedCharacter | None) -> Offer:
    item = tnt.Item(ware.name, place_of_use(ware), tnt.lot_of(ware))
    price = terms.price(item)
    changed = changes(customer.sheet, tried_on(customer, item, price)) if customer else []
    affordable = customer is None or price <= customer.hero.gold
    return Offer(ware, price, terms.listing(ware.name).stock, changed, affordable)
