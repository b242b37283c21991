"""A whole power in words, for a caster whom nobody has rolled."""

from rules.tnt.powers.conditions import tags_in_words
from rules.tnt.powers.schema import Part, Power
from rules.tnt.powers.sizes import duration_in_words, range_in_words
from rules.tnt.powers.wording import part_in_words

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
