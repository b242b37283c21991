"""What shared code may ask of a game, whose name it never tests. See docs/adding-a-game.md."""

import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from typing import Any

from django.conf import settings
from django.urls import URLPattern, URLResolver

from campaign.navigation.sections import Tab
from campaign.navigation.shortcuts import Shortcut
from rules import Expression, RuleError, money
from rules.dice import notation
from rules.dice.expression import Kind
from rules.tables import Table, tables


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """The models import this, so it cannot name the types above them. The comments do."""

    # Stored as `Campaign.ruleset`, and the name of the game's folder of templates.
    key: str
    name: str
    blurb: str
    # Games are listed by rank, and the first is the default.
    rank: int = 100
    # Inside a campaign's address, and 404 in a campaign of any other game.
    routes: Sequence[URLPattern | URLResolver] = ()
    # Its own pages, for the bar and Ctrl-K, and what Ctrl-K can do in it.
    tabs: Sequence[Tab] = ()
    shortcuts: Sequence[Shortcut] = ()
    # What Ctrl-K offers as play stands. It is given a seat, and what was typed if that may be a line of foes.
    offers: Callable[..., Iterable[Any]] = lambda seat, foes: ()
    api: Any = None
    stylesheet: str = ""
    # Whether it has the slots for paper.
    prints: bool = False
    demo: Callable[..., Any] | None = None
    demo_button: str = "Load the demo"
    # The name of a file of pages and a map, in `world/settings/`.
    setting: str = ""

    # Money is stored in hundredths of a gold piece in every game.
    parse_money: Callable[[str], int] = money.parse_money
    format_money: Callable[[int], str] = money.format_money
    money_to_edit: Callable[[int], str] = partial(money.format_money, unit=False)  # noqa: RUF009
    money_hint: str = "Such as 30 or 12.5."
    rolled_money_hint: str = "3d6x10"
    # A phone's keyboard, as HTML's `inputmode` names it.
    money_keyboard: str = "decimal"
    loot_form: Any = None

    dice_hint: str = "2d6+3"
    # For the box's list of commands: dice of this game, and what they are.
    dice_example: tuple[str, str] = ("name: 2d6+3>=10", "A character's roll, against a target")
    # The forms of dice notation that mean nothing in this game.
    foreign_dice: tuple[Kind, ...] = (Kind.SAVE, Kind.CRITICAL, Kind.ATTRIBUTE)

    # A frozen dataclass of `Table`s, and the `house` rules.
    printed_book: Callable[[], Any]
    # Each is a `HomebrewKind`.
    homebrew_kinds: Sequence[Any] = ()
    # From a file's bytes and the Book to a `Batch`.
    read_spreadsheet: Callable[..., Any] | None = None
    # Given the action, and the label of a house rule that has just been turned on.
    after_house_rule: Callable[..., None] = lambda act, label: None
    # From the Book to a `Chart` of the reference.
    charts: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    # A `SheetPage`.
    sheet: Any
    # From a seat and rows to the game's own values, one for each row.
    load_characters: Callable[..., Sequence[Any]] = lambda seat, rows: list(rows)
    # Given the action and a `player_id`, it makes a character who is ready to play.
    random_character: Callable[..., Any] | None = None
    # What keeps someone from acting, in a word or two, if anything does.
    plight: Callable[..., str] = lambda seat, character: ""
    # What the approval setting holds back, and the rows by which a GM judges a loaded new character.
    guarded_edits: str = "gold"
    arrival_rows: Callable[..., list[tuple[str, str]]] = lambda seat, loaded: []
    api_sheet: Callable[..., object] = lambda seat, character: None
    # A `GameCommands`, without which Discord has no /save, /sheet or buttons for it.
    commands: Any = None

    # Each is a `Timer`. Things due at one moment happen in this order.
    timers: Sequence[Any] = ()
    # After anything that may have ended an effect or sent a creature away.
    tidy_up: Callable[..., None] = lambda act: None
    # Each is a `Source` of `Wait`s.
    awaited: Sequence[Any] = ()
    # A `ByPost`, without which nothing is done for anyone.
    by_post: Any = None
    # An `Adventuring`, without which it has no adventures.
    adventuring: Any = None
    # The ids of the characters in each fight that is running.
    who_fight: Callable[..., list[set[int]]] = lambda seat: []
    # Given the action and a `FightResult`.
    after_fight: Callable[..., None] = lambda act, result: None
    # Whether a party is in an adventure, and so far from its stash.
    is_delving: Callable[..., bool] = lambda seat, party: False
    # Takes the action, a party that is delving, gold, items and a reason.
    drop_on_floor: Callable[..., None] = lambda act, party, gold, items, reason: None

    # For the game's own use, where one of its apps needs a higher one.
    hooks: object = None

    @property
    def printed_tables(self) -> dict[str, Table[Any]]:
        return tables(self.printed_book())

    @property
    def has_loot(self) -> bool:
        """For templates, which would call `loot_form` if they named it."""
        return self.loot_form is not None

    def read_dice(self, text: str) -> Expression:
        try:
            expression = notation.parse(text)
        except notation.OnlyAnAttribute:
            if Kind.ATTRIBUTE in self.foreign_dice:
                raise RuleError(f"That has no dice. Try {self.dice_hint}.") from None
            raise
        self.check_dice(expression)
        return expression

    def check_dice(self, expression: Expression) -> None:
        if foreign := [term for term in expression.every_term if term.kind in self.foreign_dice]:
            raise RuleError(f'"{foreign[0].text}" is not a roll in this game. Try {self.dice_hint}.')


@cache
def games() -> dict[str, Game]:
    """The `GAME` of each module or folder in one package. They import every app, so they load late."""
    package = import_module(settings.GAMES_PACKAGE)
    modules = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    found: list[Game] = [import_module(each.name).GAME for each in modules]
    return {game.key: game for game in sorted(found, key=lambda game: game.rank)}


def default_game() -> Game:
    return next(iter(games().values()))
