"""The party for `adventure odds`, from character files or from the dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from delvekeep.cli.console import CommandError
from delvekeep.cli.sheet import contents
from rules import pool, tnt
from rules.adventures.companion import Companion
from rules.adventures.odds import Party
from rules.character_files import ruleset_of
from rules.dice.rolls import Dice
from rules.document import read_document
from rules.errors import RuleError
from rules.names import name_key, quoted
from rules.pool import character_file as pool_file, creation as pool_creation, delving as pool_delving
from rules.tables import check_entries
from rules.tnt import delving as tnt_delving
from rules.tnt.combat.foe_kinds import Foes
from rules.tnt.monsters import Monster
from rules.tnt.travelling_light import light_hero

ANY = "any"
MOST_MEMBERS = 20
# So many parties are rolled, and the runs take turns among them.
ROLLED = 100


@dataclass(frozen=True)
class _Game:
    read: Callable[[bytes, Any], Any]
    roll: Callable[[str, Dice, Any], Any]
    # Gives the Book too, since a pool character's file says which attributes are in play.
    party: Callable[[list[list[Any]], Any, Companion], tuple[Party[Any], Any]]


def game_of(files: Sequence[Path]) -> str:
    """Empty if there are no files."""
    games: dict[str, Path] = {}
    for path in files:
        with contents(path) as data:
            if (game := ruleset_of(read_document(data))) not in _GAMES:
                raise RuleError(f"There is no game called {quoted(game)}.")
        games.setdefault(game, path)
    if len(games) > 1:
        raise CommandError(f"{' and '.join(map(str, games.values()))} are characters of different games.")
    return next(iter(games), "")


def party_of(
    game: str, files: Sequence[Path], to_roll: Sequence[str], dice: Dice, book: Any, brought: Companion
) -> tuple[Party[Any], Any]:
    if len(files) + len(to_roll) > MOST_MEMBERS:
        raise CommandError(f"A party holds up to {MOST_MEMBERS} characters.")
    rules, heroes = _GAMES[game], []
    for path in files:
        with contents(path) as data:
            heroes.append(rules.read(data, book))
    count = ROLLED if to_roll else 1
    rosters = [[*heroes, *(rules.roll(each, dice, book) for each in to_roll)] for _ in range(count)]
    return rules.party(rosters, book, brought)


def _roll_tnt(words: str, dice: Dice, book: tnt.Book) -> tnt.Hero:
    """A class, a race, or a race and then a class."""
    first, _, last = words.strip().rpartition(" ")
    if name_key(words) == ANY:
        race = calling = ""
    elif words in book.races:
        race, calling = words, ""
    else:
        race, calling = (first, last) if first and words not in book.classes else ("", words)
    return light_hero(dice, book, name=f"Rolled: {words}", race=race, character_class=calling)


def _roll_pool(words: str, dice: Dice, book: pool.Book) -> pool.Hero:
    if name_key(words) != ANY:
        raise CommandError(f"The dice-pool game has no races or classes. Write --random {ANY}.")
    return pool_creation.random_hero(dice, book, dice.roll(6), f"Rolled: {words}")


def _tnt_party(rosters: list[list[tnt.Hero]], book: tnt.Book, brought: Companion) -> tuple[Party[Any], Any]:
    saved = {name_key(each.name): each.groups for each in brought.encounters}

    def foes(name: str) -> list[Foes] | None:
        if (groups := saved.get(name_key(name))) is None:
            return None
        against = (each for each in groups if each.side == tnt.Side.FOES)
        return [Foes(it.count, check_entries(Monster, [it.monster])[0].creature) for it in against]

    return tnt_delving.Delvers(rosters, book, foes), book


def _pool_party(
    rosters: list[list[pool.Hero]], book: pool.Book, brought: Companion
) -> tuple[Party[Any], Any]:
    given = {name for hero in rosters[0] for name in hero.attributes}
    book = book.with_house(replace(book.house, emotion="Emotion" in given, magic="Magic" in given))
    return pool_delving.Delvers(rosters, book), book


_GAMES = {
    "tnt": _Game(tnt.read_character, _roll_tnt, _tnt_party),
    "pool": _Game(pool_file.read_character, _roll_pool, _pool_party),
}
