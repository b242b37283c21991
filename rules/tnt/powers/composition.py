"""Which fields each kind of part uses, and which parts can make one power."""

from collections.abc import Iterator

from rules.tnt.powers.conditions import CONDITIONS
from rules.tnt.powers.schema import Kind, Part, Power

MOST_PARTS = 3
_SIZE = ("basis", "flat", "factor")
# Each kind's title, and the fields of a Part that it reads.
KINDS: dict[Kind, tuple[str, tuple[str, ...]]] = {
    "damage": ("Deal damage", (*_SIZE, "pierces")),
    "heal": ("Heal", _SIZE),
    "combat": ("Add to the combat total", _SIZE),
    "armour": ("Give armour", (*_SIZE, "tags")),
    "raise": ("Raise attributes", _SIZE),
    "lower": ("Lower attributes", _SIZE),
    "rearrange": ("Move points between attributes", _SIZE),
    "resize": ("Grow or shrink", ()),
    "enchant": ("Enchant a weapon or armour", _SIZE),
    "disease": ("Inflict a disease", (*_SIZE, "attribute")),
    "cure": ("Cure poison and disease", ()),
    "condition": ("Impose a condition", ("condition", "ends_when_hurt")),
    "summon": ("Summon a creature", (*_SIZE, "tags", "abilities")),
    "banish": ("Banish", ()),
    "dispel": ("Dispel magic", _SIZE),
    "store": ("Store an item", _SIZE),
    "resurrect": ("Raise the dead", ()),
    "sacrifice": ("Dedicate a victim", ()),
    "seal": ("Seal a body against magic", _SIZE),
    "harming ground": ("Make ground harm", (*_SIZE, "tags")),
    "healing ground": ("Make ground heal", (*_SIZE, "tags")),
    "lock": ("Lock something", _SIZE),
    "unlock": ("Unlock something", ()),
    "create": ("Create an item (size in GP)", _SIZE),
    "transmute": ("Turn one thing into another", _SIZE),
    "teleport": ("Teleport", ()),
    "portal": ("Open a portal", _SIZE),
    "wall": ("Raise a wall", _SIZE),
    "question": ("Ask the GM a question", ()),
    "judged": ("Something the GM judges", (*_SIZE, "unit")),
}
_PLACES = {"store", "lock", "harming ground", "healing ground", "portal", "wall"}
_SHAPES = {"raise", "lower", "rearrange", "resize"}
# The lasting parts of a power share one effect, and each of these decides how that effect ends or is used.
_JEALOUS = _PLACES | {"enchant", "disease", "sacrifice", "seal"}
_LASTING = _JEALOUS | _SHAPES | {"combat", "armour", "condition"}
_TIMED = _LASTING | {"summon", "create", "transmute"}
_AIMED = {"damage", "lower", "disease", "banish", "sacrifice", "resurrect", "seal", "enchant"}
_FOR_THE_DEAD = {"resurrect", "seal", "summon", "dispel", "question", "judged"}
# Those in one group would ask the caster the same question.
_RIVALS = (
    _SHAPES,
    {"dispel", "unlock"},
    {"store", "transmute"},
    {"create", "transmute", "teleport", "portal", "question"},
)


def in_order(parts: list[Part]) -> tuple[Part, ...]:
    """An effect takes its size from its last part, and its kind from the first that is not judged."""
    return tuple(sorted(parts, key=lambda part: (part.kind != "judged", part.kind not in _SHAPES)))


def leaves_something(power: Power) -> bool:
    """Whether any part is of a kind that a duration applies to."""
    return any(part.kind in _TIMED or part.kind == "judged" for part in power.parts)


def faults(power: Power) -> Iterator[tuple[str, str]]:
    """Why it could not be cast as it reads: a field of the Power, and a sentence."""
    if len(power.parts) > MOST_PARTS:
        yield "parts", f"A power has at most {MOST_PARTS} parts."
        return
    if power.range == "feet" and not power.feet:
        yield "feet", "Say how many feet it reaches."
    for index, part in enumerate(power.parts):
        yield from _misfits(power, part)
        for other in power.parts[:index]:
            if _clash(part, other) or _clash(other, part):
                yield "parts", f"{_title(other)} and {_title(part)} cannot share a power. Make two powers."


def _title(part: Part) -> str:
    return f"“{KINDS[part.kind][0]}”"


def _misfits(power: Power, part: Part) -> Iterator[tuple[str, str]]:
    kind, title = part.kind, _title(part)
    if kind == "condition" and part.condition not in CONDITIONS:
        yield "parts", f"The condition must be one of {', '.join(CONDITIONS)}."
    if kind in _TIMED and not power.lasts:
        yield "duration", f"{title} has to last. Give it a time, or let it last until ended."
    if kind in _AIMED and power.targets in ("none", "optional"):
        yield "targets", f"{title} needs a target."
    if kind in _PLACES | {"unlock", "transmute"} and power.targets != "none":
        yield "targets", f"{title} works on a place or a thing, so it takes no target."
    if kind == "enchant" and power.targets in ("many", "might"):
        yield "targets", f"{title} takes one target."
    if kind in ("resurrect", "seal") and not power.on_dead:
        yield "on_dead", f"{title} is cast on the dead."
    if power.on_dead and kind not in _FOR_THE_DEAD:
        yield "on_dead", f"{title} does nothing for the dead."


def _clash(part: Part, other: Part) -> bool:
    if part.kind == other.kind:
        return part.kind != "judged"
    jealous = part.kind in _JEALOUS or (part.kind == "armour" and bool(part.tags))
    rivals = any({part.kind, other.kind} <= group for group in _RIVALS)
    return rivals or (jealous and other.kind in _LASTING)
