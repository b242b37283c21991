from characters.gear import actions as gear, gifts
from characters.models import Item
from parties.shop import actions as shop
from rules import tnt
from tests.invariants.moves import hero, pick, player_of


def _belonging(rng):
    who = hero(rng)
    return who, pick(rng, Item.objects.filter(purse=who.purse_id))


def place_an_item(group, rng):
    who, item = _belonging(rng)
    player_of(group, who).do(gear.place_item, who, item, rng.choice(list(tnt.Where)).value, swap=True)


def get_rid_of_an_item(group, rng):
    who, item = _belonging(rng)
    player_of(group, who).do(rng.choice([gear.throw_away, shop.sell]), who, item, 1)


def give_something(group, rng):
    who, item = _belonging(rng)
    if rng.random() < 0.5:
        group.gm.do(gifts.give_item, who, item, 1, hero(rng))
    else:
        group.gm.do(gifts.give_gold, who, 10, hero(rng))


def go_shopping(group, rng):
    who = hero(rng)
    player_of(group, who).do(shop.buy, who, tnt.Item(rng.choice(["Torch", "Ball of String"])))


def run_the_shop(group, rng):
    group.gm.do(shop.list_ware, "Torch", stock=rng.choice([None, 1, 5]))
    group.gm.do(shop.set_prices, rng.choice([50, 100]), reset=rng.random() < 0.3)
