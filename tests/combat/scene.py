"""Ways to set a fight's dice and read its state."""

from itertools import cycle, islice

from django.template.loader import render_to_string

from combat.fights.board import board
from combat.models import Combatant
from combat.rounds.roll import roll_round


def named(name):
    return Combatant.objects.get(character__name=name).character


def places(person):
    return {place.name: place for rank in board(person.seat).ranks for place in rank.places}


def totals(person):
    return [rank.total for rank in board(person.seat).ranks]


def losses(person):
    numbers = {name: place.numbers for name, place in places(person).items() if place.numbers}
    return {name: each.share.loss.value for name, each in numbers.items() if each.share}


def drawn(person):
    seat = person.seat
    return render_to_string("combat/fights/board.html", {"seat": seat, "campaign": seat.campaign})


def roll(gm, fight, party=(1, 2), foes=(1, 2)):
    """Roll the round with each side's dice showing these faces in turn."""
    faces = []
    for rank, pattern in zip(board(gm.seat).ranks, (party, foes), strict=True):
        for place in rank.places:
            if place.able and not place.numbers.roll:
                faces += islice(cycle(pattern), place.numbers.view.melee.dice.value)
    gm.do(roll_round, fight, faces=" ".join(map(str, faces)))
