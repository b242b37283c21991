"""Characters rolled to play with no GM, who have nobody to tell them what to leave at home."""

from dataclasses import replace

from rules.dice.rolls import Dice
from rules.tnt.book import Book
from rules.tnt.entries import Armour, Shield, Weapon
from rules.tnt.random_heroes import random_hero
from rules.tnt.sheet import dex_step, work_out_hero
from rules.tnt.values import Hero, Item, Where
from rules.tnt.wares import item_weight

MOST_DEX_LOST = 2
_USEFUL = ("Normal Clothing", "Torch", "Dagger", "Backpack", "Rope")


def light_hero(dice: Dice, book: Book, *, name: str = "", race: str = "", character_class: str = "") -> Hero:
    return lightened(random_hero(dice, book, name=name, race=race, character_class=character_class), book)


def lightened(hero: Hero, book: Book) -> Hero:
    """Gold and the weapons in hand always come. What is of little use or too heavy is stored."""
    bare = work_out_hero(replace(hero, items=()), book)
    room = (MOST_DEX_LOST + 1) * dex_step(bare.current("STR").value) - 1 - bare.load.value
    items = list(hero.items)
    for at, item in sorted(enumerate(hero.items), key=lambda each: _need(each[1], book)):
        need, weight = _need(item, book), item_weight(item, book.items[item.item])
        if not (need and weight) or (weight <= room and (need < 3 or item.item in _USEFUL)):
            room -= weight
        else:
            items[at] = replace(item, where=Where.STORED)
    return replace(hero, items=tuple(items))


def _need(item: Item, book: Book) -> int:
    """The lowest comes first."""
    ware = book.items[item.item]
    if isinstance(ware, Weapon) and item.where == Where.WIELDED:
        return 0
    if isinstance(ware, Armour | Shield):
        return 1 if isinstance(ware, Armour) else 2
    return 3 + (*_USEFUL, item.item).index(item.item)
