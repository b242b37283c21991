"""Conditions, made ready for many runs."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.adventures.conditions import Clause, Condition
from rules.adventures.odds.run import Run
from rules.errors import RuleError
from rules.names import name_key

Test = Callable[[Sequence[Any]], bool]


def test_of(condition: Condition, run: Run, parse_money: Callable[[str], int]) -> Test:
    """Given those whom it is asked of. One of them is enough, and their gold counts together."""
    options = [[_test(clause, run, parse_money) for clause in option] for option in condition.options]
    if len(condition.clauses) == 1:
        return options[0][0]
    return lambda who: any(all(test(who) for test in option) for option in options)


def _test(clause: Clause, run: Run, parse_money: Callable[[str], int]) -> Test:
    about, what, wanted = clause.about, clause.what, clause.wanted
    if not about:
        flags, word = run.flags, name_key(what)
        return lambda who: (word in flags) is wanted
    if about == "gold":
        try:
            least = parse_money(what)
        except RuleError:
            return lambda who: not wanted
        return lambda who: (sum([each.gold for each in who]) >= least) is wanted

    def anyone(who: Sequence[Any]) -> bool:
        for each in who:
            if each.count(what) if about == "has" else each.is_a(about, what):
                return wanted
        return not wanted

    return anyone
