from collections.abc import Iterable
from typing import Protocol

from django import template

from characters.figures import Figure
from characters.magic_items import potions_at_hand
from characters.models import Item

register = template.Library()
register.filter(potions_at_hand)


class Card(Protocol):
    figure: Figure


@register.filter
def stones_held_out(cards: Iterable[Card]) -> list[Item]:
    return [item for card in cards for item in card.figure.items if item.journey]
