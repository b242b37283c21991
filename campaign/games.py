"""The games that a campaign can be made for. Shared code asks a `Game` and does not test its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules import money
from rules.dice.expression import Expression, Kind
from rules.errors import RuleError
from rules.pool import coins


@dataclass(frozen=True)
class Game:
    # Stored as `Campaign.ruleset`, and the name of the game's folder of templates.
    key: str
    name: str
    blurb: str
    # Money is stored in hundredths of a gold piece in every game.
    parse_money: Callable[[str], int]
    format_money: Callable[[int], str]
    money_to_edit: Callable[[int], str]
    money_hint: str
    rolled_money_hint: str
    # A phone's keyboard, as HTML's `inputmode` names it.
    money_keyboard: str
    # What the approval setting holds back, and an example for the dice box.
    guarded_edits: str
    dice_hint: str
    # The forms of dice notation that belong to another game.
    foreign_dice: tuple[Kind, ...] = ()

    def check_dice(self, expression: Expression) -> None:
        if foreign := [term for term in expression.every_term if term.kind in self.foreign_dice]:
            raise RuleError(f'"{foreign[0].text}" is not a roll in this game. Try {self.dice_hint}.')


TNT = Game(
    key="tnt",
    name="Tunnels & Trolls",
    blurb="Races, classes and levels, saving rolls, spells and miracles, and melees where all roll at once.",
    parse_money=money.parse_money,
    format_money=money.format_money,
    money_to_edit=partial(money.format_money, unit=False),
    money_keyboard="decimal",
    money_hint="Such as 30 or 12.5.",
    rolled_money_hint="3d6x10",
    guarded_edits="gold, XP, scores and loot",
    dice_hint="2d6+3 or save+1",
)
POOL = Game(
    key="pool",
    name="The dice-pool game",
    blurb="No classes or levels: add an attribute to a skill, roll that many dice and count the successes.",
    parse_money=coins.parse_coins,
    format_money=coins.format_coins,
    money_to_edit=coins.format_coins,
    money_keyboard="text",
    money_hint="Such as 12 gold, or 3g 4s 5c.",
    rolled_money_hint="1d6 gold 2d6x10 silver",
    guarded_edits="coins, gear and health (for the better)",
    dice_hint="3d6 or 1d6+12",
    foreign_dice=(Kind.SAVE, Kind.CRITICAL, Kind.ATTRIBUTE),
)
GAMES = {game.key: game for game in (TNT, POOL)}
