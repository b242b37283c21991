"""What is picked up after a fight."""

from rules.dice.rolls import Dice, Rolled, roll_successes

_FOUND_ON = 5


def recover_ammunition(spent: int, dice: Dice) -> Rolled:
    """A die for each arrow, bolt, bullet or javelin that the winners spent; `total` are found."""
    return roll_successes(spent, _FOUND_ON, dice)
