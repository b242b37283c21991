"""`delvekeep sheet`: work out a character file."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from delvekeep.cli.console import Output
from delvekeep.cli.pool_sheet import pool_sheet
from rules import tnt
from rules.character_files import ruleset_of
from rules.document import MAX_FILE_BYTES, read_document
from rules.errors import RuleError
from rules.explain import Line, Number
from rules.money import format_money
from rules.tnt.powers.casting import costs


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("sheet", help="work out a character file")
    parser.add_argument("file", metavar="FILE", type=Path, help="a character file, in JSON")
    parser.set_defaults(run=_run)


def read_hero(path: Path, book: tnt.Book) -> tnt.Hero:
    with contents(path) as data:
        return tnt.read_character(data, book)


def read_adds(path: Path) -> dict[str, int]:
    book = tnt.standard_book()
    sheet = tnt.work_out(read_hero(path, book), book)
    return {name: score.adds.value for name, score in sheet.attributes.items()}


@contextmanager
def contents(path: Path) -> Iterator[bytes]:
    """A refusal raised inside names the file."""
    with path.open("rb") as file:
        # One byte past the limit is enough to refuse the file without reading all of it.
        data = file.read(MAX_FILE_BYTES + 1)
    try:
        yield data
    except RuleError as error:
        raise RuleError(f"{path}: {error}") from None


def _run(args: argparse.Namespace) -> Output:
    book = tnt.standard_book()
    with contents(args.file) as data:
        if ruleset_of(read_document(data)) == "pool":
            return pool_sheet(data)
        hero = tnt.read_character(data, book)
    sheet = tnt.work_out(hero, book)
    prices = costs(hero, book)
    numbers = {**_data(sheet), "costs": {name: cost.value for name, cost in prices.items()}}
    return Output(_text(hero, sheet, prices), numbers)


def _data(sheet: tnt.Sheet) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "level": sheet.level.value,
        "attributes": {
            name: {"current": score.current.value, "adds": score.adds.value}
            for name, score in sheet.attributes.items()
        },
        "load": sheet.load.value,
        "capacity": sheet.capacity.value,
        "melee_adds": sheet.melee_adds.value,
        "missile_adds": sheet.missile_adds.value,
        "melee": {"dice": sheet.melee.dice.value, "adds": sheet.melee.adds.value},
        "armour": sheet.armour.value,
        "move": sheet.move.value,
        "state": sheet.state.value,
        "warnings": list(sheet.warnings),
    }


def _text(hero: tnt.Hero, sheet: tnt.Sheet, prices: dict[str, Number]) -> str:
    faith = f" of {hero.god}" if hero.god else ""
    heading = [
        f"{hero.name}, level {sheet.level} {hero.race} {hero.character_class}{faith}",
        f"{hero.xp:,} XP (next level at {sheet.next_level_xp:,}), {format_money(hero.gold)}",
    ]
    attributes = [
        f"{name} {score.current.value:>3} {score.adds.signed:>4}   {_working(score.current)}"
        for name, score in sheet.attributes.items()
    ]
    powers = [f"{name:<16}{cost.value:>2} ESS   {_working(cost)}" for name, cost in prices.items()]
    sections = [heading, list(sheet.warnings), attributes, _numbers(sheet), powers, _belongings(hero)]
    return "\n\n".join("\n".join(line.rstrip() for line in section) for section in sections if section)


def _numbers(sheet: tnt.Sheet) -> list[str]:
    rows = [
        ("Melee adds", sheet.melee_adds.signed, _working(sheet.melee_adds)),
        ("Missile adds", sheet.missile_adds.signed, _working(sheet.missile_adds)),
        ("Melee", str(sheet.melee), _roll_working(sheet.melee)),
    ]
    if missile := sheet.missile:
        label = "Thrown" if missile.thrown else "Missile"
        rows.append((label, str(missile), f"{missile.weapon}, up to {missile.range} yards"))
    step = f"; DEX drops at {sheet.next_dex_step}" if sheet.next_dex_step else ""
    rows += [
        ("Armour", str(sheet.armour), _working(sheet.armour)),
        ("Load", str(sheet.load), f"of at most {sheet.capacity}{step}"),
        ("Move", str(sheet.move), "yards a round"),
    ]
    return [f"{label:<13}{value:<8} {working}" for label, value, working in rows]


def _belongings(hero: tnt.Hero) -> list[str]:
    lists = {"Edges": [pick.label for pick in hero.edges]}
    for where in tnt.Where:
        lists[where.capitalize()] = [
            item.label if item.quantity == 1 else f"{item.label} × {item.quantity}"
            for item in hero.items
            if item.where == where
        ]
    return [f"{title:<13}{', '.join(names)}" for title, names in lists.items() if names]


def _roll_working(roll: tnt.CombatRoll) -> str:
    return f"dice: {_working(roll.dice)}\n{'':22}adds: {_working(roll.adds)}"


def _working(number: Number) -> str:
    return "; ".join(_line(line) for line in number.lines)


def _line(line: Line) -> str:
    text = f"{line.source} ({line.amount:+d})"
    return text if line.applied else f"[{text}: {line.why}]"
