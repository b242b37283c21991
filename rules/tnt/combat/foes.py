"""Reading a typed line of monsters, such as `6 orcs 20, Murgo Bonecracker 80/80`."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.errors import RuleError
from rules.names import nearest_name, quoted
from rules.tnt.book import Book
from rules.tnt.combat.fighters import MAX_FIGHTERS, MAX_MR
from rules.tnt.combat.plurals import singular
from rules.tnt.creation import MAX_NAME, checked_name
from rules.tnt.values import Creature

_MAX_LINE = 2000
_LONGEST_NAME = MAX_NAME - len(f" {MAX_FIGHTERS}")
_EXAMPLE = 'Type how many, a name and the MR, like "6 orcs 20" or "Murgo 80/80".'

_SEPARATORS = re.compile(r"[,;\n，、；،]")
_THOUSANDS = re.compile(r"(?<=\d),(?=0\d\d(?!\d))")
_THOUSANDS_OR_TWO = re.compile(r"(?<![\d,])\d{1,2},\d{3}(?=\s*(?:$|[,;/)]))")
_COUNT = re.compile(r"(-?\d+)(?: ?[x×*](?= |\d) ?| |(?=[^\x00-\x7f\d]))", re.IGNORECASE)
_COUNT_AFTER = re.compile(r" [x×] ?(\d+)$", re.IGNORECASE)
_RATING = re.compile(
    r"(?<![\d.+/−-])(?:\( ?)?(?:\bMR[ :=]{0,3})?(\d+)(?: ?/ ?(\d+))?(?: ?MR)? ?\)?$", re.IGNORECASE
)
_NUMBERED = re.compile(r"(.*) (\d{1,6})")


def parse_foes(line: str, already: Sequence[str] = (), book: Book | None = None) -> tuple[Creature, ...]:
    """`already` names everyone in the fight: they count toward its limit, and numbering follows theirs."""
    return muster(read_groups(line, book), already)


def muster(groups: Sequence[tuple[int, Creature]], already: Sequence[str] = ()) -> tuple[Creature, ...]:
    """So many of each, in order and numbered."""
    if len(already) + sum(count for count, _ in groups) > MAX_FIGHTERS:
        raise RuleError(f"A fight holds at most {MAX_FIGHTERS} combatants.")
    return _numbered([creature for count, creature in groups for _ in range(count)], already)


def read_groups(line: str, book: Book | None = None) -> list[tuple[int, Creature]]:
    """How many of what. With a `book`, a name without an MR is looked up in its bestiary."""
    if len(line) > _MAX_LINE:
        raise RuleError(f"The line can be at most {_MAX_LINE:,} characters long.")
    if unclear := _THOUSANDS_OR_TWO.search(line := _THOUSANDS.sub("", line)):
        raise RuleError(
            f"{quoted(unclear[0])} could be one MR or two. Leave the comma out, or put a space after it."
        )
    parts = (" ".join(part.split()) for part in _SEPARATORS.split(line))
    groups = [(book and _look_up(text, book)) or _read_group(text) for text in parts if text]
    if not groups:
        raise RuleError(_EXAMPLE)
    return groups


def _look_up(text: str, book: Book) -> tuple[int, Creature] | None:
    counted = _COUNT.match(text) or _COUNT_AFTER.search(text)
    name = text.replace(counted[0], "", 1).strip() if counted else text
    count = int(counted[1]) if counted else 1
    for each in (name, singular(name)):
        monster = book.monsters.find(each)
        if monster and monster not in book.monsters.archived and count > 0:
            return count, monster.creature
    if (
        not re.search(r"\d", name)
        and count > 0
        and (near := nearest_name(singular(name), book.monsters.names))
    ):
        raise RuleError(
            f'{quoted(text)} has no MR that can be read, and is not in the bestiary. Did you mean "{near}"? '
            + _EXAMPLE
        )
    return None


def _read_group(text: str) -> tuple[int, Creature]:
    counted = _COUNT.match(text.replace("−", "-"))
    rest = text[counted.end() :] if counted else text
    rating = _RATING.search(rest)
    name = rest[: rating.start()].strip(" :@-–") if rating else ""
    if rating is None or re.fullmatch(r"[-−+\d ./]+", name):
        raise RuleError(f"{quoted(text)} has no MR that can be read. {_EXAMPLE}")
    if not counted and (counted := _COUNT_AFTER.search(name)):
        name = name[: counted.start()]
    count = int(counted[1]) if counted else 1
    if count < 1:
        raise RuleError(f"{quoted(text)} adds nobody. {_EXAMPLE}")
    if len(name) > _LONGEST_NAME:
        raise RuleError(f"A monster's name can be at most {_LONGEST_NAME} characters long.")
    name = checked_name((singular(name) if count > 1 else name) or "Monster")
    con_mr = _checked_mr(rating[2]) if rating[2] else None
    return count, Creature(name[0].title() + name[1:], _checked_mr(rating[1]), con_mr)


def _checked_mr(digits: str) -> int:
    if not 1 <= int(digits) <= MAX_MR:
        raise RuleError(f"An MR must be from 1 to {MAX_MR:,}.")
    return int(digits)


def _numbered(foes: Sequence[Creature], already: Sequence[str]) -> tuple[Creature, ...]:
    alike = Counter(foe.name.casefold() for foe in foes)
    last = Counter(dict.fromkeys((name.casefold() for name in already), 1))
    for name in (*already, *(foe.name for foe in foes)):
        if numbered := _NUMBERED.fullmatch(name.casefold()):
            last[numbered[1]] = max(last[numbered[1]], int(numbered[2]))
    named = []
    for foe in foes:
        key = foe.name.casefold()
        last[key] += 1
        alone = alike[key] == 1 and last[key] == 1
        named.append(foe if alone else replace(foe, name=f"{foe.name} {last[key]}"))
    return tuple(named)
