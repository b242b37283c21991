"""The character file, which docs/character-file.md describes."""

import json
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from rules.character_files import entries_of, header, read_fields, read_gold, read_portrait, write_portrait
from rules.document import Node
from rules.errors import RuleError
from rules.money import format_money
from rules.names import checked_name, name_key
from rules.tnt import origins, past_file
from rules.tnt.attributes import ATTRIBUTES, attribute_named
from rules.tnt.book import Book
from rules.tnt.entries import MagicItem, Ware
from rules.tnt.gear import check_gear
from rules.tnt.levels import level_for_xp
from rules.tnt.powers.conditions import TAGS
from rules.tnt.values import EdgePick, Hero, Item, Where
from rules.tnt.wares import VARIANTS, attributes_for, charges_of, lot_of, variants_of

RULESET = "tnt"

MAX_SCORE = 10_000
MAX_XP = 1_000_000_000
MAX_QUANTITY = 1_000_000
MAX_WEIGHT = 1_000_000
MAX_NOTE = 200
MAX_POWER = 100
_MAX_LOST = 1_000_000

_BACKGROUND_KEYS = ("order", "homeland", "motivation", "backstory", "nature")
_KEYS = (
    "name",
    "race",
    "class",
    "god",
    *_BACKGROUND_KEYS,
    "xp",
    "level_taken",
    "gold",
    "attributes",
    "lost",
    "lost_earlier",
    "lost_excused",
    "edges",
    "items",
    "pack_dropped",
    "dead",
    *past_file.KEYS,
    "portrait",
)
_LOOT_KEYS = ("weight", "worth", "note")
_ITEM_KEYS = ("item", "where", "quantity", *VARIANTS, "spent", "destination", "loot", *_LOOT_KEYS)
_EDGE_KEYS = ("edge", "rank", "choice")


def read_character(data: bytes, book: Book) -> Hero:
    """The character in a file, with every name in its printed form. Refusals name the place at fault."""
    fields = read_fields(data, RULESET, _KEYS)
    scores = fields["attributes"].fields(ATTRIBUTES, attribute_named)
    items = tuple(_read_item(entry, book) for entry in entries_of(fields["items"]))
    with fields["items"].blamed():
        check_gear(items, book)
    race = fields["race"].read(book.races.__getitem__).name
    past = past_file.read_past(fields)
    return Hero(
        name=fields["name"].read(checked_name),
        race=race,
        character_class=fields["class"].read(book.classes.__getitem__).name,
        god=_if_filled(fields["god"], lambda typed: book.gods[typed].name),
        order=_if_filled(fields["order"], lambda typed: book.orders[typed].name),
        homeland=_if_filled(fields["homeland"], partial(origins.homeland_for, race)),
        motivation=fields["motivation"].line(origins.MAX_MOTIVATION),
        backstory=fields["backstory"].prose(origins.MAX_BACKSTORY),
        xp=fields["xp"].whole(0, MAX_XP, default=0),
        level_taken=fields["level_taken"].whole(1, level_for_xp(MAX_XP), default=0),
        nature=tuple(sorted({entry.one_of(TAGS, "nature") for entry in entries_of(fields["nature"])})),
        gold=read_gold(fields["gold"]),
        attributes={name: node.whole(0, MAX_SCORE) for name, node in scores.items()},
        lost=_read_lost(fields["lost"]),
        earlier=_read_wounds(fields["lost_earlier"]),
        excused=_read_wounds(fields["lost_excused"]),
        edges=_read_edges(fields["edges"], book),
        items=items,
        effects=tuple(map(past_file.effect_of, past.effects)),
        pack_dropped=fields["pack_dropped"].flag(),
        dead=fields["dead"].flag(),
        portrait=read_portrait(fields["portrait"]),
        past=past,
    )


def write_character(hero: Hero) -> str:
    """The text of a file, to be saved as UTF-8. Effects are written from `hero.past`."""
    who = {"name": hero.name, "race": hero.race, "class": hero.character_class, "god": hero.god}
    who |= {key: getattr(hero, key) for key in _BACKGROUND_KEYS}
    first = header(RULESET) | _without_blanks(who) | {"xp": hero.xp}
    fields = {key: _dump(value) for key, value in first.items()}
    if hero.level_taken not in (0, level_for_xp(hero.xp)):
        fields["level_taken"] = _dump(hero.level_taken)
    fields["gold"] = format_money(hero.gold, unit=False)
    rest = {
        "attributes": {name: hero.attributes[name] for name in ATTRIBUTES},
        "lost": _without_blanks(
            {name: max(hero.lost.get(name, 0), _least_lost(name)) for name in ATTRIBUTES}
        ),
        "lost_earlier": dict(hero.earlier),
        "lost_excused": dict(hero.excused),
        "edges": tuple({key: getattr(pick, key) for key in _EDGE_KEYS} for pick in hero.edges),
        "items": tuple(_item_row(item) for item in hero.items if item.quantity > 0),
        "pack_dropped": hero.pack_dropped,
        "dead": hero.dead,
        **past_file.write_past(hero.past),
        "portrait": write_portrait(hero.portrait),
    }
    fields |= {key: _dump(value) for key, value in rest.items() if value}
    return "{\n" + ",\n".join(f'  "{key}": {value}' for key, value in fields.items()) + "\n}\n"


def _filled(node: Node) -> bool:
    return node.value not in (None, "")


def _if_filled(node: Node, reader: Callable[[str], str]) -> str:
    return node.read(reader) if _filled(node) else ""


def _least_lost(attribute: str) -> int:
    """A Black Mass leaves more ESS than the score."""
    return -_MAX_LOST if attribute == "ESS" else 0


def _read_wounds(node: Node) -> dict[str, int]:
    return {name: points for name, points in _read_lost(node).items() if points > 0}


def _read_lost(node: Node) -> dict[str, int]:
    nodes = node.fields(ATTRIBUTES, attribute_named) if node.given else {}
    lost = {name: one.whole(_least_lost(name), _MAX_LOST, default=0) for name, one in nodes.items()}
    return {name: points for name, points in lost.items() if points}


def _read_edges(node: Node, book: Book) -> tuple[EdgePick, ...]:
    picks: dict[tuple[str, str], EdgePick] = {}
    for entry in entries_of(node):
        fields = entry.fields(_EDGE_KEYS)
        edge = fields["edge"].read(book.edges.__getitem__)
        options = book.choices_for(edge)
        chosen = fields["choice"]
        if options and not _filled(chosen):
            raise chosen.refusal(f"{edge.name} needs one of {', '.join(options)}.")
        if _filled(chosen) and not options:
            raise chosen.refusal(f"{edge.name} takes no choice.")
        what = "weapon family" if edge.choice == "family" else "armour"
        choice = chosen.one_of(options, what) if options else ""
        if (edge.name, choice) in picks:
            raise entry.refusal(f'{edge.name} is listed twice. List it once, with its "rank".')
        picks[edge.name, choice] = EdgePick(edge.name, fields["rank"].whole(1, edge.ranks, default=1), choice)
    return tuple(picks.values())


def _read_item(entry: Node, book: Book) -> Item:
    fields = entry.fields(_ITEM_KEYS)
    loot = fields["loot"].flag()
    ware = None if loot else fields["item"].read(book.items.__getitem__)
    allowed = variants_of(ware) if ware else _LOOT_KEYS
    aimed, magic = "attribute" in allowed, "power" in allowed
    item = Item(
        ware.name if ware else fields["item"].read(checked_name),
        Where(fields["where"].one_of(Where, "place")),
        quantity=_read_quantity(fields, ware),
        plus=fields["plus"].whole(0, MAX_POWER, default=0),
        cut_down=fields["cut_down"].flag(),
        built=fields["built"].flag(),
        backed=fields["backed"].flag(),
        giant=fields["giant"].flag(),
        attribute=fields["attribute"].read(attribute_named) if aimed or _filled(fields["attribute"]) else "",
        power=fields["power"].whole(int(magic), MAX_POWER, default=None if magic else 0),
        loot=loot,
        weight=fields["weight"].whole(0, MAX_WEIGHT, default=0),
        worth=read_gold(fields["worth"]),
        note=fields["note"].read(_checked_note) if fields["note"].given else "",
    )
    for key in (*VARIANTS, *_LOOT_KEYS):
        if getattr(item, key) and key not in allowed:
            raise fields[key].refusal(f'"{key}" does not apply to {item.item}.')
    if ware and aimed and item.attribute not in attributes_for(ware):
        raise fields["attribute"].refusal(f"{item.item} is for {' or '.join(attributes_for(ware))}.")
    return _with_use(item, ware, fields)


def _with_use(item: Item, ware: Ware | None, fields: Mapping[str, Node]) -> Item:
    kind = ware.kind if isinstance(ware, MagicItem) else ""
    most = charges_of(item, ware) - (kind == "disposable_charm")
    for key, fits in (("spent", charges_of(item, ware)), ("destination", kind == "home_stone")):
        if fields[key].value and not fits:
            raise fields[key].refusal(f'"{key}" does not apply to {item.item}.')
    destination = _if_filled(fields["destination"], checked_name)
    return replace(item, spent=fields["spent"].whole(0, most, default=0), destination=destination)


def _read_quantity(fields: Mapping[str, Node], ware: Ware | None) -> int:
    """`Arrows` are counted one by one, and a `Quiver of 20 Arrows` by the quiver."""
    bundled = ware is not None and name_key(fields["item"].text()) != name_key(ware.name)
    lot = lot_of(ware) if ware and bundled else 1
    return lot * fields["quantity"].whole(1, MAX_QUANTITY // lot, default=1)


def _checked_note(typed: str) -> str:
    note = " ".join(typed.split())
    if len(note) > MAX_NOTE or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in note):
        raise RuleError(f"A note is at most {MAX_NOTE} characters, and none of them a control character.")
    return note


def _item_row(item: Item) -> dict[str, object]:
    row = {key: getattr(item, key) for key in _ITEM_KEYS if key != "quantity" or item.quantity != 1}
    return {**row, "worth": format_money(item.worth, unit=False) if item.worth else ""}


def _without_blanks(row: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in row.items() if value}


def _dump(value: object) -> str:
    """On one line, except that a tuple of rows has a line for each."""
    if isinstance(value, tuple) and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"    {_dump(_without_blanks(row))}" for row in value) + "\n  ]"
    return json.dumps(value, ensure_ascii=False)
