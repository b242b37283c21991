"""A practice fight in Tunnels & Trolls. Its foes are read by the printed Book, never by a GM's bestiary."""

from dataclasses import replace

from adventures.adventuring import Practising, Who
from campaign.access import Seat
from characters.loaded import load_characters
from combat.fights import foe_preview
from rules import tnt
from rules.dice.rolls import SeededDice
from rules.tnt.delving import Delvers
from rules.tnt.travelling_light import light_hero

_ROLLED = 40


def _party(seat: Seat | None, who: Who) -> Delvers:
    printed, dice = tnt.standard_book(), SeededDice(0)
    if seat is None:
        return Delvers([[light_hero(dice, printed)] for _ in range(_ROLLED)], printed)
    heroes = [each.hero for each in load_characters(seat, who)]
    return Delvers([heroes], replace(seat.book, monsters=printed.monsters))


PRACTISING = Practising(
    example="2 orcs 12",
    hint="A number, a name and an MR, such as 6 orcs 20, or ogre 60 with armour 3.",
    caveat="in plain melee, with no missiles, magic or special abilities on either side",
    describe=lambda line: foe_preview.read_by(tnt.standard_book(), line).sentences,
    party=_party,
)
