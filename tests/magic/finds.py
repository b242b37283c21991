"""Putting magic items into a test's characters' hands."""

from characters.models import Item
from characters.sheet import edits
from rules import tnt


def potion(kind, attribute="CON", power=1):
    return tnt.Item(f"{kind} Potion", attribute=attribute, power=power)


def owned(character, name):
    return list(Item.objects.filter(purse=character.purse_id, name=name))


def give(gm, character, item):
    columns = Item.columns_of(item) | {"where": item.where.value, "quantity": item.quantity}
    gm.do(edits.edit, character, {"item": columns})
    return owned(character, item.item)[-1]
