"""What a typed monster may have beside its MR: `CON MR 80` and `armour 3`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.errors import RuleError
from rules.foe_names import QUOTE_IT, QUOTED
from rules.names import quoted
from rules.tnt.combat.fighters import MAX_MR
from rules.tnt.values import Creature

Detail = tuple[str, int]
EACH = r"(?:each|apiece|ea)\b"
_CON_MR, _ARMOUR = "CON MR", "armour"
# Up to this, the number in "leather armour 3" is likelier armour than an MR.
_LIKELY_ARMOUR = 19

_MR_IN_FULL = re.compile(
    rf"{QUOTED.pattern}|\b(?:monster[ -]rating\b|M\.R\b\.?|(?:rating|rated)(?=(?: of)?[ :=]*\d))",
    re.IGNORECASE,
)
# Straight after a word it is part of the name, as in "animated armour 30".
_DETAIL = re.compile(
    r"(?:^(?:with )?|(?P<bracket> ?[(\[])|(?:(?<=[\d)\]])|(?<=each))[ ,/]+(?:with |and )?|, ?| with )"
    r"(?:(?:(?P<con>CON(?:[ -]?MR)?)|armou?r)(?: of)?[ :=]{0,3}(?P<after>\d+)"
    r"|(?P<before>\d+) (?:(?:point|hit)s? (?:of )?)?(?:armou?r|(?P<con_last>CON(?: MR)?)))"
    rf"(?: {EACH})?(?P<close> ?[)\]])?\.?$",
    re.IGNORECASE,
)
_SHARED = re.compile(
    r"\b(?:total(?:l?ing)?|combined|altogether|together|overall|in all|(?:between|among) them)\b"
    r"(?: (?:of|with|an?|at))*[ :=(]*(?:$|\)|MR|\d)",
    re.IGNORECASE,
)
_FIGURE = re.compile(
    r"(?:.*\b)?(?:con|hp|hit points|ac|xp|str|dex|int|luc|cha|ess|adds|lvl)"
    r"|(?:with )?(?:x|mr|armou?r|hits?|dice|damage|health|level|speed"
    r"|(?:missile )?range|gold|gp|qty|number|each)",
    re.IGNORECASE,
)


def abbreviated(line: str) -> str:
    """With "Monster Rating" as MR, outside quotation marks."""
    return _MR_IN_FULL.sub(lambda found: found[0] if found[1] else "MR", line)


def take_details(text: str) -> tuple[str, tuple[Detail, ...]]:
    """The text without the details at its end."""
    details: list[Detail] = []
    while (found := _DETAIL.search(text)) and not text[: found.start()].isdecimal():
        what = _CON_MR if found["con"] or found["con_last"] else _ARMOUR
        details.append((what, int(found["after"] or found["before"])))
        text = text[: found.start()] + ("" if found["bracket"] else found["close"] or "")
    return text, tuple(details)


def with_details(creature: Creature, details: Sequence[Detail], con_typed: bool) -> Creature:
    """They replace what the bestiary says, but not what the line itself has said."""
    given = {_CON_MR: creature.con_mr} if con_typed and creature.con_mr else {}
    for what, number in details:
        if given.setdefault(what, number) != number:
            raise RuleError(f"{quoted(creature.name)} is given its {what} twice.")
    if given.get(_ARMOUR, 0) > MAX_MR:
        raise RuleError(f"Armour can be at most {MAX_MR:,}.")
    con_mr, armour = given.get(_CON_MR, creature.con_mr), given.get(_ARMOUR, creature.armour)
    return replace(creature, con_mr=None if con_mr is None else checked_mr(con_mr), armour=armour)


def checked_mr(mr: int) -> int:
    if not 1 <= mr <= MAX_MR:
        raise RuleError(f"An MR must be from 1 to {MAX_MR:,}.")
    return mr


def check_not_shared(text: str) -> None:
    if _SHARED.search(QUOTED.sub("", text)):
        raise RuleError(f'{quoted(text)} gives a total. Give the MR of each one, as in "3 orcs 20".')


def check_not_a_figure(name: str, text: str, unmarked: int | None) -> None:
    """`unmarked` is the MR, if the line does not call it one."""
    stem = re.sub(r" \d+$", "", name)
    armour = re.search(r"\barmou?r$", stem, re.IGNORECASE)
    if _FIGURE.fullmatch(stem) or (armour and (stem != name or (unmarked and unmarked <= _LIKELY_ARMOUR))):
        raise RuleError(
            f"{quoted(text)} looks like one of a monster's numbers. A line takes only the MR, and then "
            f'CON MR and armour, as in "ogre 60, CON MR 80, armour 3". {QUOTE_IT}'
        )
