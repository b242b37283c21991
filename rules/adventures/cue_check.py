"""Whether a cue can be done, and if not, why not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.adventures import cue_values as values
from rules.adventures.conditions import Condition, read_condition
from rules.adventures.cues import Cue, Step, every_step
from rules.adventures.narration import is_fruitless
from rules.adventures.values import Adventure
from rules.clock import parse_span
from rules.errors import RuleError
from rules.names import quoted


@dataclass(frozen=True)
class Scope:
    """What a cue's names can mean. `has(kind, name)` asks the campaign for a table, an encounter or a page.

    Without an `adventure`, as in the wiki, the place of a `go` is looked for when it is done.
    """

    dialect: values.Dialect
    book: Any
    has: Callable[[str, str], bool]
    adventure: Adventure | None = None


def problem_of(cue: Cue, scope: Scope) -> str:
    try:
        for step in every_step(cue.steps):
            check_step(step, scope)
    except RuleError as error:
        return str(error)
    return cue.problem


def check_step(step: Step, scope: Scope) -> None:
    word, what, money = step.word, step.what, scope.dialect.parse_money
    if word == "fight" and (saved := values.linked(what)):
        if not scope.has("encounter", saved):
            _must_be_monster(saved, scope)
    elif word in scope.dialect.readers:
        scope.dialect.readers[word](what, scope.book)
    elif word == "search":
        if what and not is_fruitless(step):
            scope.dialect.readers[scope.dialect.asks](what, scope.book)
    elif word == "if":
        check_condition(read_condition(what), scope)
        if not (step.then or step.otherwise):
            raise RuleError("Say what follows, as in {if lever then go [[Vault]]}, or put it after an exit.")
    elif word == "go":
        name = values.read_name(what, "{go [[Pit]]}")
        if scope.adventure:
            scope.adventure.place(name)
    elif word == "table":
        name = values.read_name(what, "{table Wanderers}")
        if not ((scope.adventure and scope.adventure.table(name)) or scope.has("table", name)):
            raise RuleError(f"There is no table called {quoted(name)}.")
    elif word == "reveal":
        if not scope.has("page", name := values.read_name(what, "{reveal [[Page]]}")):
            if values.PICTURE.fullmatch(name):
                raise RuleError("That picture is not among this campaign's. Add it again.")
            raise RuleError(f"There is no page or map called {quoted(name)}.")
    else:
        plain: dict[str, Callable[[], object]] = {
            "roll": lambda: values.read_roll(what),
            "pay": lambda: values.read_money(what, money),
            "lose": lambda: values.read_goods(what, money),
            "say": lambda: values.read_words(what),
            "time": lambda: parse_span(what),
            "set": lambda: values.read_word(what, "{set lever}"),
            "unset": lambda: values.read_word(what, "{unset lever}"),
            "end": lambda: values.read_word(what, "{end escaped}"),
        }
        plain[word]()


def check_condition(condition: Condition, scope: Scope) -> None:
    for clause in condition.clauses:
        if clause.about == "gold":
            scope.dialect.parse_money(clause.what)
        elif clause.about in ("race", "class"):
            scope.dialect.check_clause(clause, scope.book)


def _must_be_monster(name: str, scope: Scope) -> None:
    try:
        if not hasattr(scope.book, "monsters"):
            raise RuleError(name)
        scope.dialect.readers["fight"](name, scope.book)
    except RuleError:
        raise RuleError(f"There is no saved encounter or monster called {quoted(name)}.") from None
