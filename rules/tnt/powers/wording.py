"""A power in a few words: one part of a known size, or the whole for a caster whom nobody has rolled."""

from rules.tnt.powers.conditions import tags_in_words
from rules.tnt.powers.schema import Part, Power
from rules.tnt.powers.sizes import disease_ticks, duration_in_words, range_in_words

_WORDS = {
    "damage": "{size} damage",
    "heal": "Heals {size}",
    "combat": "+{size} to the combat total",
    "armour": "+{size} armour",
    "raise": "{size} points to add to attributes",
    "lower": "{size} points to take from attributes",
    "rearrange": "Moves up to {size} points",
    "resize": "Size × {size} or ÷ {size}",
    "enchant": "+{size} to a weapon or to armour",
    "cure": "Ends poison and disease",
    "summon": "A creature of MR {size}",
    "banish": "Sends it away",
    "dispel": "Ends magic cast with INT {size} or less",
    "store": "Holds an item or a stack of weight {size} or less",
    "resurrect": "Returns the dead whole, for XP and no gold",
    "sacrifice": "The victim's ESS goes to the caster when they are slain",
    "lock": "{size} to beat with a STR save or Unlock",
    "unlock": "Opens a lock, or a Lock spell with an INT save",
    "seal": "Magic on the body costs {size} more ESS",
    "create": "One ordinary thing worth up to {size} GP",
    "transmute": "Changes up to {size} cubic yards",
    "teleport": "Moves in a blink, out of any fight",
    "portal": "A way through of {size} square feet",
    "wall": "Withstands {size} damage in one blow",
    "question": "The GM answers the caster",
    "harming ground": "{size} damage a round",
    "healing ground": "Heals {size} a round",
}


def part_in_words(part: Part, size: int) -> str:
    if part.kind == "judged":
        return f"{size:,} {part.unit}" if part.unit else ""
    if part.kind == "condition":
        return part.condition.capitalize() + (", until hurt" if part.ends_when_hurt else "")
    if part.kind == "disease":
        return f"{part.attribute} {', '.join(f'−{points}' for points in disease_ticks(size))}, hour by hour"
    text = _WORDS[part.kind].format(size=f"{size:,}")
    if part.kind == "damage":
        return text + (", through any armour" if part.pierces else ", less armour")
    if part.tags and part.kind != "summon":
        return f"{text} {'against' if part.kind == 'armour' else 'for'} {tags_in_words(part.tags)}"
    return text


TYPICAL = 15
_TARGETS = {
    "none": "No target",
    "optional": "One target or none",
    "one": "One target",
    "many": "Any number of targets",
    "might": f"Up to {TYPICAL} targets",
}


def effects_in_words(power: Power, strength: int = 1) -> str:
    said = (part_in_words(part, _size(part, strength)) for part in power.parts)
    return "; ".join(text or "The GM says what comes of it" for text in said)


def summary(power: Power) -> list[str]:
    scores = power.might_attribute if all(part.basis == "might" for part in power.parts) else "INT and CHA"
    only = f", among {tags_in_words(power.only)}" if power.only else ""
    save = f"The unwilling save on {power.save}." if power.save else "There is no save."
    aim = _TARGETS[power.targets] + (", dead" * power.on_dead + f"{only}. {save}") * (power.targets != "none")
    price = f"{power.cost:,} ESS" + " for each level of the target" * power.cost_per_level
    return [
        f"With {scores} {TYPICAL}: {effects_in_words(power)}.",
        f"Range: {range_in_words(power, 1, TYPICAL)}. Duration: {duration_in_words(power)}.",
        f"{aim.rstrip('.')}.",
        f"Costs {price}{', for good' * power.pays_from_score}{', as a ritual' * power.ritual}.",
        f"At strength 2, for twice the ESS: {effects_in_words(power, 2)}.",
    ]


def _size(part: Part, strength: int) -> int:
    if part.kind == "resize":
        return 2 * strength
    return (part.flat or TYPICAL * len(part.basis.split("+"))) * part.factor * strength
