"""The keys of a character file that hold its `Past`."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from rules.character_files import check_count, entries_of, read_gold
from rules.document import Node
from rules.money import format_money
from rules.names import checked_name
from rules.tnt.attributes import ATTRIBUTES, attribute_named
from rules.tnt.past import Death, LastingEffect, LevelGains, Past, Resurrection, XpChange
from rules.tnt.powers.conditions import TAGS
from rules.tnt.powers.sizes import LOWEST_CURSED
from rules.tnt.values import ARMOUR, COMBAT, Effect, Modifier

KEYS = tuple(each.name for each in fields(Past))
# The price doubles with each return, and has to fit 64 bits.
MOST_RESURRECTIONS = 40
MOST_EFFECTS = 100
_MOST_SCALE = 100
_MOST = 1_000_000_000
_MOST_SECONDS = 10**15
_LINE = 200
_FLAGS = ("magical", "harmful", "stacks", "ends_when_hurt")


def read_past(nodes: Mapping[str, Node]) -> Past:
    for key, most in (("resurrections", MOST_RESURRECTIONS), ("effects", MOST_EFFECTS)):
        check_count(nodes[key], len(nodes[key].entries()), most)
    gone, epitaph = nodes["gone"].flag(), nodes["epitaph"].line(_LINE)
    if gone and not nodes["dead"].flag():
        raise nodes["gone"].refusal('Only someone with "dead": true can be gone.')
    if epitaph and not gone:
        raise nodes["epitaph"].refusal('Only someone with "gone": true has an epitaph.')
    return Past(
        xp_log=tuple(
            XpChange(each["amount"].whole(-_MOST, _MOST), each["reason"].line(_LINE))
            for each in _rows(nodes["xp_log"], XpChange)
        ),
        level_ups=tuple(map(_level_gains, _rows(nodes["level_ups"], LevelGains))),
        deaths=tuple(
            Death(each["level"].whole(1, _MOST, default=1), each["cause"].line(_LINE))
            for each in _rows(nodes["deaths"], Death)
        ),
        resurrections=tuple(map(_resurrection, _rows(nodes["resurrections"], Resurrection))),
        gone=gone,
        epitaph=epitaph,
        effects=tuple(map(_effect, _rows(nodes["effects"], LastingEffect))),
        left_behind=tuple(each.line(2 * _LINE) for each in entries_of(nodes["left_behind"])),
    )


def write_past(past: Past) -> dict[str, Any]:
    values = asdict(past)
    for row in values["resurrections"]:
        row |= {key: format_money(row[key], unit=False) for key in ("gold", "debt") if row[key]}
    return values


def effect_of(lasting: LastingEffect) -> Effect:
    modifiers = tuple(Modifier(*pair) for pair in sorted(lasting.changes.items()))
    return Effect(
        lasting.effect, modifiers, lasting.stacks, lasting.against, floor=lasting.floor, scale=lasting.scale
    )


def _rows(node: Node, kind: type[Any]) -> list[Mapping[str, Node]]:
    return [entry.fields(each.name for each in fields(kind)) for entry in entries_of(node)]


def _points(nodes: Mapping[str, Node]) -> dict[str, int]:
    return {name: node.whole(-_MOST, _MOST) for name, node in nodes.items() if node.given}


def _level_gains(row: Mapping[str, Node]) -> LevelGains:
    gains = _points(row["gains"].fields(ATTRIBUTES, attribute_named)) if row["gains"].given else {}
    return LevelGains(row["level"].whole(1, _MOST), gains, row["edge"].line(_LINE))


def _resurrection(row: Mapping[str, Node]) -> Resurrection:
    debt = read_gold(row["debt"])
    gold = read_gold(row["gold"]) if row["gold"].given else debt
    if debt > gold:
        raise row["debt"].refusal('This is the part of "gold" that is still owed, so it cannot be more.')
    means = row["means"].line(_LINE) or "before this campaign"
    return Resurrection(means, row["xp"].whole(0, _MOST, default=0), gold, debt)


def _effect(row: Mapping[str, Node]) -> LastingEffect:
    return LastingEffect(
        row["effect"].read(checked_name),
        _points(row["changes"].fields((*ATTRIBUTES, COMBAT, ARMOUR))) if row["changes"].given else {},
        row["seconds"].whole(1, _MOST_SECONDS) if row["seconds"].given else None,
        row["condition"].line(30),
        tuple(dict.fromkeys(each.one_of(TAGS, "nature") for each in entries_of(row["against"]))),
        row["note"].line(_LINE),
        floor=row["floor"].whole(0, LOWEST_CURSED, default=0),
        scale=row["scale"].whole(-_MOST_SCALE, _MOST_SCALE, default=0),
        **{flag: row[flag].flag() for flag in _FLAGS},
    )
