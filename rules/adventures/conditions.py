"""What follows an `if`, in a cue or after an exit."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from rules.errors import RuleError
from rules.names import name_key
from rules.plurals import singular

_ABOUT = "has|gold|race|class"
_CLAUSE = re.compile(rf"(?P<no>not )?(?:(?P<about>{_ABOUT}) )?(?P<what>.+)", re.IGNORECASE)
# The name of a thing may hold an "and", so after `has` only a keyword starts another clause.
_NEXT = re.compile(
    rf"((?:not )?has .+?(?= or | and (?:not|{_ABOUT}) |$)|.+?(?= or | and |$))(?: (or|and) )?", re.IGNORECASE
)
_EXAMPLES = "Write it like if lever, if not lever, if has rope, if gold 5, if race dwarf or if class wizard."


@dataclass(frozen=True, slots=True)
class Clause:
    """`about` is "has", "gold", "race" or "class", and "" for what `set` remembers."""

    about: str
    what: str
    wanted: bool = True

    @property
    def spoken(self) -> str:
        if self.about in ("race", "class"):
            return f"{'somebody' if self.wanted else 'nobody'}'s {self.about} is {self.what}"
        if self.about:
            unit = " gold" * (self.about == "gold" and self.what[-1].isdigit())
            return f"they {'have' if self.wanted else 'lack'} {self.what}{unit}"
        return self.what if self.wanted else f"not {self.what}"


class Facts(Protocol):
    def __call__(self, about: str, what: str) -> bool: ...


@dataclass(frozen=True, slots=True)
class Condition:
    """It holds when all the clauses of one of its options do."""

    text: str
    options: tuple[tuple[Clause, ...], ...]

    @property
    def clauses(self) -> list[Clause]:
        return [clause for option in self.options for clause in option]

    @property
    def spoken(self) -> str:
        joint = ", or " if any(option[1:] for option in self.options) else " or "
        return joint.join(" and ".join(clause.spoken for clause in option) for option in self.options)

    def holds(self, facts: Facts) -> bool:
        return any(all(facts(it.about, it.what) == it.wanted for it in option) for option in self.options)


def read_condition(text: str) -> Condition:
    options: list[list[Clause]] = [[]]
    for words, joint in _NEXT.findall(text):
        found = _CLAUSE.fullmatch(words)
        if not found or re.fullmatch(
            rf"not|{_ABOUT}|.*\b(?:and|or)|.*[=<>\[].*", found["what"], re.IGNORECASE
        ):
            raise RuleError(_EXAMPLES)
        options[-1].append(Clause((found["about"] or "").lower(), found["what"], not found["no"]))
        if joint.lower() == "or":
            options.append([])
    if not all(options):
        raise RuleError(_EXAMPLES)
    return Condition(text, tuple(map(tuple, options)))


def is_called(thing: str, typed: str) -> bool:
    """A Silver Key answers to "a key", and Iron Pitons to "piton"."""
    wanted = _words(re.sub(r"^(?:an?|the|some) ", "", typed, flags=re.IGNORECASE))
    return name_key(thing) == name_key(typed) or (bool(wanted) and wanted <= _words(thing))


def is_set(flags: Collection[str], typed: str) -> bool:
    return name_key(typed) in map(name_key, flags)


def _words(name: str) -> set[str]:
    return {singular(word) for word in re.findall(r"\w+", name.casefold())}
