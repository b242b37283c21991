"""Cues, read once and made into functions that do them to a run, as the narrator would."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.adventures import cue_values as values, narration
from rules.adventures.conditions import read_condition
from rules.adventures.cue_check import Scope, problem_of
from rules.adventures.cues import Cue, Step, every_step
from rules.adventures.odds.facts import Test, test_of
from rules.adventures.odds.party import pay_toll, take_gold, take_things
from rules.adventures.odds.run import UNFINISHED, Over, Run
from rules.adventures.odds.tables import Tables
from rules.adventures.values import Adventure
from rules.clock import parse_span
from rules.errors import RuleError
from rules.names import name_key

# Those whom a branch is for, or None for the whole party.
Only = list[Any] | None
# It answers True if the steps after it are to be dropped.
Do = Callable[[Only], bool | None]


@dataclass(frozen=True, slots=True)
class Skipped:
    """A cue that does nothing in any run, or a table that cannot be rolled."""

    where: str
    what: str
    cause: str


@dataclass(frozen=True, slots=True)
class Mode:
    """Whether a cue was `used` on an earlier visit, and whether too few took a branch to move the party."""

    used: bool = False
    stays: bool = False
    # As `narration.left_to_the_rest` gives it.
    allowed: tuple[str, ...] = ()


@dataclass(slots=True)
class Ready:
    """A cue. Once it is used it gives way to `later`, or to nothing."""

    cue: Cue
    do: Do
    later: "Ready | None" = None


class Script:
    def __init__(self, adventure: Adventure, scope: Scope, tables: Tables, run: Run) -> None:
        self.adventure, self.scope, self.tables, self.run, self.party = (
            adventure,
            scope,
            tables,
            run,
            run.party,
        )
        self.skipped: dict[Skipped, None] = {}
        self._in_rows: dict[tuple[str, str, bool], Do | None] = {}
        self._waits: dict[tuple[int, int], Ready] = {}
        # Whether the cue in hand took no branch, and any toll of it that is to be asked again.
        self._idle = False
        self._toll: tuple[Step, Do] | None = None

    def ready(self, cues: Sequence[Cue], where: str) -> list[Ready]:
        return [self._ready(cue) for cue in cues if self._can_do(cue, where)]

    def note_unread(self, cues: Sequence[Cue], where: str) -> None:
        self.ready([cue for cue in cues if cue.problem], where)

    def play(self, cues: list[Ready]) -> list[Ready]:
        """Up to the first that moves the party. Gives those for the next visit."""
        run, left = self.run, []
        for each in cues:
            if run.going:
                left.append(each)
                continue
            run.steps += 1
            self._idle, self._toll = False, None
            each.do(None)
            if self._toll:
                left.append(self._waiting(each, *self._toll))
            elif later := each if self._idle else each.later:
                left.append(later)
        return left

    def roll(self, name: str, only: Only = None, stays: bool = False) -> bool | None:
        """Whether the row moved the party, or None if the table cannot be rolled."""
        run = self.run
        run.steps += 1
        run.roll()
        try:
            cues = self.tables.roll(name)
        except RuleError as error:
            self.skipped[Skipped(f"Table: {name}", "", str(error))] = None
            return None
        sent, idle, toll = len(run.sent), self._idle, self._toll
        for cue in cues:
            if (key := (name, cue.text, stays)) not in self._in_rows:
                usable = (cue.problem or narration.in_row([cue])) and self._can_do(cue, f"Table: {name}")
                self._in_rows[key] = self._steps(cue.steps, Mode(stays=stays)) if usable else None
            if len(run.sent) == sent and (do := self._in_rows[key]):
                do(only)
        self._idle, self._toll = idle, toll
        return len(run.sent) != sent

    def _test(self, what: str) -> Test:
        return test_of(read_condition(what), self.run, self.scope.dialect.parse_money)

    def _can_do(self, cue: Cue, where: str) -> bool:
        if problem := problem_of(cue, self.scope):
            self.skipped[Skipped(where, f"{{{cue.text}}}", problem)] = None
        return not problem

    def _ready(self, cue: Cue) -> Ready:
        opens = cue.steps[0].word == "if"
        first = Ready(cue, self._if(cue.steps[0], Mode(), True) if opens else self._steps(cue.steps, Mode()))
        if cue.again:
            first.later = first
        elif any(map(narration.moves, cue.steps)):
            first.later = Ready(cue, self._steps(cue.steps, Mode(used=True)))
            first.later.later = first.later
        return first

    def _waiting(self, each: Ready, toll: Step, pay: Do) -> Ready:
        """The cue goes on from its toll, unless the `if` that brought the toll now goes another way."""
        if (key := (id(each.cue), id(toll))) not in self._waits:
            opening, do = each.cue.steps[0], pay
            if opening.word == "if":
                holds = self._test(opening.what)
                asks_if = any(step.head == toll.head for step in every_step(opening.then))

                def do(only: Only) -> bool | None:
                    return (pay if holds(self.party.living) == asks_if else each.do)(only)

            self._waits[key] = replace(each, do=do)
        return self._waits[key]

    def _steps(self, steps: Sequence[Step], mode: Mode) -> Do:
        parts = []
        for at, step in enumerate(steps):
            if not narration.is_allowed(step, mode.allowed):
                if step.word in ("fight", "pay"):
                    break
                continue
            if step.word in ("fight", "pay"):
                parts.append(self._barrier(replace(step, then=step.then or tuple(steps[at + 1 :])), mode))
                break
            if (narration.moves(step) or not mode.used) and (part := self._step(step, mode)):
                parts.append(self.run.stirring(part) if step.word in narration.STIRRING else part)
        if len(parts) == 1:
            return parts[0]

        def in_turn(only: Only) -> None:
            for part in parts:
                if part(only):
                    return

        return in_turn

    def _step(self, step: Step, mode: Mode) -> Do | None:
        word, what, run = step.word, step.what, self.run
        if word in ("save", "test") and (step.then or step.otherwise):
            return self._check(step, mode)
        if word == "if":
            return self._if(step, mode)
        if word == "end":
            return self._end(what, mode)
        if word == "go" and not mode.stays:
            number = self.adventure.place(values.read_name(what, "")).number
            return lambda only: run.send(number)
        if word in ("harm", "heal"):
            return self._personal(getattr(self.party, word)(what))
        if word in ("set", "unset"):
            change, flag = run.flags.add if word == "set" else run.flags.discard, name_key(what)
            return lambda only: change(flag)
        if word == "loot":
            pick_up = self.party.loot(values.read_goods(what, self.scope.dialect.parse_money))
            return lambda only: pick_up()
        if word == "table":
            return self._table(self.tables.name_of(values.read_name(what, "")), mode)
        if word == "lose":
            return self._lose(values.read_goods(what, self.scope.dialect.parse_money))
        return self._time(parse_span(what)) if word == "time" else None

    def _who(self, only: Only) -> list[Any]:
        living = self.party.living
        return living if only is None else [each for each in only if each in living]

    def _personal(self, change: Callable[[list[Any]], None]) -> Do:
        def do(only: Only) -> None:
            change(self._who(only))
            self.run.settle()

        return do

    def _check(self, step: Step, mode: Mode) -> Do:
        roll, run, branches = self.party.check(step.what), self.run, (step.otherwise, step.then)
        leading = outvoted = [self._steps(steps, mode) for steps in branches]
        if len(self.party.rosters[0]) > 1:
            modes = [
                Mode(mode.used, True, narration.left_to_the_rest(it, mode.allowed)) for it in branches[::-1]
            ]
            outvoted = [
                same if lesser == mode else self._steps(steps, lesser)
                for steps, lesser, same in zip(branches, modes, leading, strict=True)
            ]

        def do(only: Only) -> None:
            if not (rolled := roll(self._who(only))):
                return
            run.answer()
            results = list(rolled.values())
            if (not results[0]) not in results:
                leading[results[0]](list(rolled))
                return
            leads = narration.leading_branch(step, results)
            outvoted[not leads]([each for each in rolled if rolled[each] != leads])
            leading[leads]([each for each in rolled if rolled[each] == leads])

        return do

    def _if(self, step: Step, mode: Mode, opens: bool = False) -> Do:
        holds = self._test(step.what)
        then, otherwise = (self._steps(it, mode) if it else None for it in (step.then, step.otherwise))

        def do(only: Only) -> None:
            if branch := then if holds(self._who(only) or self.party.living) else otherwise:
                branch(only)
            elif opens:
                self._idle = True

        return do

    def _barrier(self, step: Step, mode: Mode) -> Do:
        """It is the whole party's, and so is all that follows it."""
        won = self._steps(step.then, mode)
        if mode.used:
            return won
        return self._fight(step, won) if step.word == "fight" else self._pay(step, won, mode)

    def _fight(self, step: Step, won: Do) -> Do:
        finishes, run = self.party.fight(step.what), self.run

        def do(only: Only) -> None:
            run.steps += 2
            if not finishes():
                raise Over(UNFINISHED)
            run.answer()
            run.settle()
            won(None)

        return do

    def _pay(self, step: Step, paid: Do, mode: Mode) -> Do:
        party, run = self.party, self.run
        price = party.draws.amount(values.read_money(step.what, self.scope.dialect.parse_money))
        refused, stands = self._steps(step.otherwise, mode), narration.is_asked_again(step)

        def do(only: Only) -> None:
            run.answer()
            if (owed := price()) <= sum([each.gold for each in party.living]):
                pay_toll(party.living, owed)
                paid(None)
                return
            refused(None)
            if stands and not self._toll:
                self._toll = step, do

        return do

    def _table(self, name: str, mode: Mode) -> Do:
        def do(only: Only) -> bool:
            if (moved := self.roll(name, only, mode.stays)) is None:
                raise Over(UNFINISHED)
            return moved

        return do

    def _end(self, word: str, mode: Mode) -> Do | None:
        def kill(only: Only) -> None:
            self.party.kill(self._who(only))
            self.run.settle()

        def end(only: Only) -> None:
            raise Over(word)

        return kill if narration.is_death(word) else None if mode.stays else end

    def _time(self, seconds: int) -> Do:
        def do(only: Only) -> None:
            self.party.now += seconds
            self.run.catch_up()

        return do

    def _lose(self, lost: values.Goods) -> Do:
        """Each of those whom a branch is for loses it. The party as a whole loses it once."""
        draws = self.party.draws
        gold, things = draws.amount(lost.money), [(it.name, draws.counting(it.count)) for it in lost.things]

        def do(only: Only) -> None:
            for group in [self.party.living] if only is None else [[each] for each in self._who(only)]:
                take_gold(group, gold())
                for name, count in things:
                    take_things(group, name, count())
            self.run.settle()

        return do
