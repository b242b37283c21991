"""The games' rules in plain Python: no Django, no clock and no global randomness."""

from importlib import import_module
from typing import TYPE_CHECKING

from rules.dice.expression import Expression, Result
from rules.dice.notation import parse, roll
from rules.dice.rolls import (
    Dice,
    Face,
    GivenDice,
    Rolled,
    SeededDice,
    SystemDice,
    Throw,
    parse_faces,
    roll_best,
    roll_dice,
    roll_save,
    roll_weapon,
)
from rules.errors import RuleError
from rules.explain import Line, Number
from rules.money import GP, format_money, parse_money

if TYPE_CHECKING:
    from rules.dice.distribution import Distribution, save_distribution, sum_distribution, weapon_distribution
    from rules.dice.odds import chance, opposed_chance, save_chance, together_chance
else:

    def __getattr__(name: str) -> object:
        """The odds load at their first use, because NumPy is most of a short command's time."""
        if name not in __all__:
            raise AttributeError(f"module 'rules' has no attribute {name!r}")
        module = "rules.dice.odds" if name.endswith("chance") else "rules.dice.distribution"
        return getattr(import_module(module), name)


__all__ = [
    "GP",
    "Dice",
    "Distribution",
    "Expression",
    "Face",
    "GivenDice",
    "Line",
    "Number",
    "Result",
    "Rolled",
    "RuleError",
    "SeededDice",
    "SystemDice",
    "Throw",
    "chance",
    "format_money",
    "opposed_chance",
    "parse",
    "parse_faces",
    "parse_money",
    "roll",
    "roll_best",
    "roll_dice",
    "roll_save",
    "roll_weapon",
    "save_chance",
    "save_distribution",
    "sum_distribution",
    "together_chance",
    "weapon_distribution",
]
