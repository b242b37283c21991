"""A declaration in words, and what has become of it."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from django.utils.text import capfirst

from campaign.engine.recording import untracked_reads
from characters.lines import public_name
from characters.models import Character, Shown
from combat.models import Combatant
from combat.rounds.declared_actions import DeclaredAction, Kind
from combat.rounds.melee import Melee
from rules.names import listed
from rules.tnt.combat import CIRCUMSTANCES, CombatAction, Declaration, Fighter, Size, Struggle
from rules.tnt.combat.scores import compelled

# Gives a character's name. For GMs it is `str`.
Naming = Callable[[Character], str]

_WITH_DETAILS = (CombatAction.BLAST, CombatAction.CAST, CombatAction.DRINK, CombatAction.OTHER)
_ACTS = {
    CombatAction.FIGHT: "fights",
    CombatAction.HOLD: "keeps the hold",
    CombatAction.ESCAPE: "tries to break free",
    CombatAction.DRINK: "drinks",
    CombatAction.OTHER: "is busy with something else",
    CombatAction.NOTHING: "does nothing",
    CombatAction.CAST: "casts a spell",
    CombatAction.BLAST: "casts a damaging spell",
}
_WAYS = {
    "stunt": "with a stunt",
    "subdue": "to subdue",
    "defend": "defending",
    "retreat": "in a fighting retreat",
    "flee": "running away",
    "stay_out": "staying out",
    "surprised": "surprised",
    "unready": "unready",
    "disadvantaged": "at a disadvantage",
    "tight": "in a tight place",
}


def in_words(
    combatant: Combatant,
    fighter: Fighter,
    declared: DeclaredAction | None,
    rows: Mapping[int, Combatant],
    name: Naming = public_name,
) -> str:
    """What follows the combatant's name, such as "fights, with a stunt". It is what `fighter` really does."""
    said = compelled(fighter)
    declared = declared if said.act in _WITH_DETAILS else None
    if declared and said.act == CombatAction.BLAST:
        declared = replace(declared, people=[rows[pk].character_id for pk in said.targets if pk in rows])
    named = (*said.targets[:1], said.guard, said.poison_target)
    names = {pk: name(rows[pk].character) for pk in named if pk and pk in rows}
    if declared:
        people = _people(declared, rows)
        whom = [name(people[pk]) if pk in people else "a bystander" for pk in declared.people]
        parts = [_declared(declared, whom)]
    elif said.act == CombatAction.GRAPPLE:
        parts = [f"grapples {names.get(said.targets[0], 'a foe') if said.targets else 'a foe'}"]
    else:
        parts = [_shot(said, fighter) if said.act == CombatAction.SHOOT else _ACTS[said.act]]
    # Those of the whole melee are said once, above it.
    general = {way for way in CIRCUMSTANCES if not combatant.declaration.get(way)}
    parts += [words for way, words in _WAYS.items() if getattr(said, way) and way not in general]
    if said.guard in names:
        parts.append(f"guarding {names[said.guard]}")
    if said.poison_target in names and fighter.poisoned:
        parts.append(f"with poison for {names[said.poison_target]}")
    return ", ".join(parts)


def lapse_in_words(now: Melee, pk: int, name: Naming) -> str:
    """Why this combatant's declaration has changed. Empty if it has not."""
    if pk not in now.lapses:
        return ""
    lapse = now.lapses[pk]
    reason = "It can no longer be done." if lapse.secret and name is not str else lapse.reason
    return " ".join(filter(None, [*(_absence(now, each, name) for each in lapse.gone), reason]))


def _absence(now: Melee, pk: int, name: Naming) -> str:
    row = now.combatants.get(pk)
    if row is None or name(row.character) != row.character.name:
        return "Someone whom it named is out of reach."
    return f"{row} is {'out of reach' if now.fighters[pk].able else 'down'}."


def stale_dice_in_words(combatant: Combatant) -> str:
    return f"{combatant}'s real dice were thrown for {combatant.typed_for}, and the roll has changed."


def struggle_in_words(now: Melee, struggle: Struggle, secrets: bool) -> str:
    """Like a side's total, a STR total is for everyone. The squeeze is for readers of either sheet."""
    pair = [now.combatants[pk].character for pk in (struggle.hold.holder, struggle.hold.held)]
    holder, held = (each.name if secrets else public_name(each) for each in pair)
    known = secrets or any(each.shown == Shown.FULL for each in pair)
    squeeze = f", and squeezes for {struggle.squeeze:,}" * bool(known and struggle.squeeze)
    if struggle.attempts:
        first, second = ("a botch" if one.botch else f"{one.total.value:,}" for one in struggle.attempts)
        lead = f"STR against STR: {holder} rolls {first}, and {held} rolls {second}."
    else:
        lead = "" if struggle.freed else f"{capfirst(held)} does not struggle."
    if not struggle.freed:
        end = f"{holder} keeps the hold{squeeze}."
    else:
        end = f"{held} breaks free." if struggle.attempts else f"{holder} lets go of {held}."
    return f"{lead} {capfirst(end)}".lstrip()


def _shot(said: Declaration, fighter: Fighter) -> str:
    shot = None if fighter.monster else fighter.shot(said.weapon)
    weapon = shot.key if shot else said.weapon
    if shot and shot.missile.thrown:
        words = [f"throws {'2 × ' * said.rapid}{weapon}"]
    else:
        words = ["shoots twice" if said.rapid else "shoots", *[f"({weapon})"] * bool(weapon)]
    words += [f"at a {said.size.value} target"] * (said.size != Size.NORMAL)
    words += [f"from {said.yards:,} yard{'s' * (said.yards != 1)}"] * bool(said.yards)
    return " ".join(words)


def _people(declared: DeclaredAction, rows: Mapping[int, Combatant]) -> dict[int, Character]:
    """Those in the fight, and any outside it whom the deed names."""
    people = {row.character_id: row.character for row in rows.values()}
    with untracked_reads():
        return people | Character.objects.in_bulk(set(declared.people) - set(people))


def _declared(declared: DeclaredAction, people: list[str]) -> str:
    whom = listed(people)
    if declared.kind == Kind.SPELL:
        strength = f" at strength {declared.strength}" * (declared.strength > 1)
        return f"casts {declared.name}{strength}" + f" on {whom}" * bool(people)
    if declared.kind == Kind.POTION:
        return f"gives {declared.name} to {whom}" if people else f"drinks {declared.name}"
    if declared.kind == Kind.STONE:
        return f"uses {declared.name}" + f" with {whom}" * bool(people)
    if declared.kind == Kind.ANTIDOTE:
        return f"gives {whom} an antidote"
    if declared.kind == Kind.COAT:
        return f"coats a weapon with {declared.name}"
    return f"beats at the fire on {whom}"
