"""The character file, which docs/character-file.md describes."""

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import partial

from rules.errors import RuleError
from rules.money import GP, MAX_MONEY, format_money, parse_money
from rules.names import match_name, name_key, quoted
from rules.tnt.attributes import ATTRIBUTES, attribute_named
from rules.tnt.book import Book
from rules.tnt.creation import checked_name
from rules.tnt.document import Node, read_document
from rules.tnt.entries import Armour, MagicItem, RangedWeapon, Shield, Weapon
from rules.tnt.gear import check_gear
from rules.tnt.values import EdgePick, Hero, Item, Where

FORMAT = "delvekeep-character"
VERSION = 1
RULESET = "tnt"

MAX_SCORE = 10_000
MAX_XP = 1_000_000_000
MAX_QUANTITY = 10_000
MAX_POWER = 100
_MAX_LOST = 1_000_000
_MAX_ENTRIES = 1000

_HEADER_KEYS = ("format", "version", "ruleset")
_KEYS = (*_HEADER_KEYS, "name", "race", "class", "god", "xp", "gold", "attributes", "lost", "edges", "items")
_ITEM_KEYS = ("item", "where", "quantity", "plus", "cut_down", "attribute", "power")
_EDGE_KEYS = ("edge", "rank", "choice")


def read_character(data: bytes, book: Book) -> Hero:
    """The character in a file, with every name in its printed form. Refusals name the place at fault."""
    document = read_document(data)
    _check_header(document)
    fields = document.fields(_KEYS)
    scores = fields["attributes"].fields(ATTRIBUTES, attribute_named)
    items = tuple(_read_item(entry, book) for entry in _entries(fields["items"]))
    with fields["items"].blamed():
        check_gear(items, book)
    return Hero(
        name=fields["name"].read(checked_name),
        race=fields["race"].read(book.races.__getitem__).name,
        character_class=fields["class"].read(book.classes.__getitem__).name,
        god=fields["god"].read(book.gods.__getitem__).name if _filled(fields["god"]) else "",
        xp=fields["xp"].whole(0, MAX_XP, default=0),
        gold=_read_gold(fields["gold"]),
        attributes={name: node.whole(0, MAX_SCORE) for name, node in scores.items()},
        lost=_read_lost(fields["lost"]),
        edges=_read_edges(fields["edges"], book),
        items=items,
    )


def write_character(hero: Hero) -> str:
    """The text of a file, to be saved as UTF-8. What belongs to a game in progress is left out."""
    header = {"format": FORMAT, "version": VERSION, "ruleset": RULESET}
    who = _without_blanks(
        {"name": hero.name, "race": hero.race, "class": hero.character_class, "god": hero.god}
    )
    fields = {key: _dump(value) for key, value in {**header, **who, "xp": hero.xp}.items()}
    fields["gold"] = format_money(hero.gold, unit=False)
    fields["attributes"] = _dump({name: hero.attributes[name] for name in ATTRIBUTES})
    if lost := _without_blanks({name: hero.lost.get(name) for name in ATTRIBUTES}):
        fields["lost"] = _dump(lost)
    if hero.edges:
        fields["edges"] = _dump_rows([{key: getattr(pick, key) for key in _EDGE_KEYS} for pick in hero.edges])
    if items := [_item_row(item) for item in hero.items if item.quantity > 0]:
        fields["items"] = _dump_rows(items)
    return "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in fields.items()) + "\n}\n"


def _check_header(document: Node) -> None:
    """Checked before any other key, since another version or game has keys that this one does not know."""
    kind = document.peek("format").value
    if not isinstance(kind, str) or name_key(kind) != name_key(FORMAT):
        raise RuleError(f'This is not a character file: its "format" must be "{FORMAT}".')
    version = document.peek("version").whole(1, 1_000_000)
    if version > VERSION:
        raise RuleError(
            f"The file is version {version}, newer than the version {VERSION} that this Delvekeep reads."
        )
    ruleset = document.peek("ruleset").text()
    if name_key(ruleset) != RULESET:
        game = 'the dice-pool game ("pool")' if name_key(ruleset) == "pool" else quoted(ruleset)
        raise RuleError(f'The file\'s ruleset is {game}, but Tunnels & Trolls ("{RULESET}") is needed here.')


def _filled(node: Node) -> bool:
    return node.value not in (None, "")


def _entries(node: Node) -> list[Node]:
    entries = node.entries()
    if len(entries) > _MAX_ENTRIES:
        raise node.refusal(f"There can be at most {_MAX_ENTRIES:,} entries.")
    return entries


def _read_gold(node: Node) -> int:
    if not node.given:
        return 0
    if isinstance(node.value, str):
        return node.read(parse_money)
    gold = node.value
    if (
        not isinstance(gold, Decimal)
        or not gold.is_finite()
        or not 0 <= gold * GP <= MAX_MONEY
        or gold * GP % 1
    ):
        raise node.refusal(
            f"This must be from 0 to {format_money(MAX_MONEY)}, to two decimal places at most."
        )
    return int(gold * GP)


def _read_lost(node: Node) -> dict[str, int]:
    nodes = node.fields(ATTRIBUTES, attribute_named) if node.given else {}
    return {name: points for name, one in nodes.items() if (points := one.whole(0, _MAX_LOST, default=0))}


def _read_edges(node: Node, book: Book) -> tuple[EdgePick, ...]:
    picks: dict[tuple[str, str], EdgePick] = {}
    for entry in _entries(node):
        fields = entry.fields(_EDGE_KEYS)
        edge = fields["edge"].read(book.edges.__getitem__)
        options = book.choices_for(edge)
        if options and not _filled(fields["choice"]):
            raise fields["choice"].refusal(f"{edge.name} needs one of {', '.join(options)}.")
        if _filled(fields["choice"]) and not options:
            raise fields["choice"].refusal(f"{edge.name} takes no choice.")
        what = "weapon family" if edge.choice == "family" else "armour"
        choice = fields["choice"].read(partial(match_name, known=options, what=what)) if options else ""
        if (edge.name, choice) in picks:
            raise entry.refusal(f'{edge.name} is listed twice. List it once, with its "rank".')
        picks[edge.name, choice] = EdgePick(edge.name, fields["rank"].whole(1, edge.ranks, default=1), choice)
    return tuple(picks.values())


def _read_item(entry: Node, book: Book) -> Item:
    fields = entry.fields(_ITEM_KEYS)
    ware = fields["item"].read(book.items.__getitem__)
    amulet = isinstance(ware, MagicItem)
    item = Item(
        ware.name,
        Where(fields["where"].read(partial(match_name, known=Where, what="place"))),
        quantity=fields["quantity"].whole(1, MAX_QUANTITY, default=1),
        plus=fields["plus"].whole(0, MAX_POWER, default=0),
        cut_down=fields["cut_down"].flag(),
        attribute=fields["attribute"].read(attribute_named) if amulet or _filled(fields["attribute"]) else "",
        power=fields["power"].whole(1, MAX_POWER)
        if amulet
        else fields["power"].whole(0, MAX_POWER, default=0),
    )
    fits = {
        "plus": isinstance(ware, Weapon | RangedWeapon | Armour | Shield),
        "cut_down": isinstance(ware, Armour),
        "attribute": amulet,
        "power": amulet,
    }
    for key, allowed in fits.items():
        if getattr(item, key) and not allowed:
            raise fields[key].refusal(f'"{key}" does not apply to {ware.name}.')
    return item


def _item_row(item: Item) -> dict[str, object]:
    return {key: getattr(item, key) for key in _ITEM_KEYS if key != "quantity" or item.quantity != 1}


def _without_blanks(row: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in row.items() if value}


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _dump_rows(rows: Sequence[Mapping[str, object]]) -> str:
    return "[\n" + ",\n".join(f"    {_dump(_without_blanks(row))}" for row in rows) + "\n  ]"
