"""What an entry does, in a line."""

from rules import format_money, pool, tnt
from rules.tnt.entries import Edge, Shield

_BONUSES = {
    "combat": "to every combat roll",
    "weapon": "with one weapon family",
    "dodge": "in combat when unencumbered",
    "armour": "to armour",
}


def figures_of(entry: object) -> str:
    parts = _particulars(entry)
    if isinstance(entry, tnt.Ware):
        parts += [format_money(entry.cost), f"weighs {entry.weight:,}"]
    return " · ".join(filter(None, parts))


def _particulars(entry: object) -> list[str]:
    match entry:
        case tnt.Weapon():
            return [
                f"{entry.dice}d",
                entry.kind,
                entry.family,
                f"thrown {entry.range} yards" * bool(entry.range),
            ]
        case tnt.RangedWeapon():
            return [
                f"{entry.dice}d",
                f"{entry.range} yards",
                entry.ammunition or "thrown",
                "slow" * entry.slow,
            ]
        case tnt.Ammunition():
            return [f"{entry.shots} {entry.kind}"]
        case tnt.Armour() | Shield():
            return [f"stops {entry.hits}"]
        case Edge():
            target = _BONUSES.get(entry.improves, f"to {entry.improves}" * (entry.improves in tnt.ATTRIBUTES))
            return [f"+{entry.bonus} {target}" * bool(target), f"{entry.ranks} ranks" * (entry.ranks > 1)]
        case tnt.Race():
            roll = f"raises {' or '.join(entry.raises)}, lowers {' or '.join(entry.lowers)}" * entry.rolls
            points = entry.points_per_level
            return [roll, f"{points} free point{'s' * (points != 1)} a level", *entry.abilities]
        case tnt.CharacterClass():
            return [f"+2 {', '.join(entry.primary)}", f"+1 {', '.join(entry.secondary)}", entry.magic]
        case pool.Skill():
            return [entry.group, entry.kind * (entry.kind != "skill"), f"usually {entry.attribute}"]
    return []
