"""Cues, read once and made into functions that do them to a run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.adventures import cue_values as values
from rules.adventures.conditions import read_condition
from rules.adventures.cue_check import Scope, problem_of
from rules.adventures.cues import Cue, Step, find_cues
from rules.adventures.narration import carries_the_party, in_row, is_asked_again, is_death, moves
from rules.adventures.odds.facts import test_of
from rules.adventures.odds.party import take_gold, take_things
from rules.adventures.odds.run import UNFINISHED, Over, Run
from rules.adventures.place_text import SLOT, with_slots
from rules.adventures.random_tables import read_table
from rules.adventures.values import Adventure, TableText
from rules.clock import parse_span
from rules.errors import RuleError
from rules.markdown.links import LINK
from rules.names import name_key

# Given those whom a branch is for, or None for the whole party.
Do = Callable[[list[Any] | None], None]
Finder = Callable[[str], TableText | None]


@dataclass(frozen=True, slots=True)
class Skipped:
    """A cue or a table that does nothing in any run."""

    where: str
    what: str
    cause: str


@dataclass(slots=True)
class Ready:
    """A cue. Once it is used it gives way to `later`, or to nothing."""

    do: Do
    later: "Ready | None" = None


class Script:
    def __init__(self, adventure: Adventure, scope: Scope, find: Finder, run: Run) -> None:
        self.adventure, self.scope, self.find, self.run, self.party = adventure, scope, find, run, run.party
        self.skipped: dict[Skipped, None] = {}
        self._tables: dict[str, Callable[[], None]] = {}
        # Set by a cue that has run but is not used up.
        self._unused = False

    def ready(self, cues: Sequence[Cue], where: str) -> list[Ready]:
        return [each for cue in cues if (each := self._ready(cue, where))]

    def note_unread(self, cues: Sequence[Cue], where: str) -> None:
        self.ready([cue for cue in cues if cue.problem], where)

    def play(self, cues: list[Ready]) -> list[Ready]:
        """Up to the first that moves the party. Gives those for the next visit."""
        run, left = self.run, []
        for cue in cues:
            if not run.going:
                run.steps += 1
                self._unused = False
                cue.do(None)
                if not self._unused:
                    if cue.later is None:
                        continue
                    cue = cue.later
            left.append(cue)
        return left

    def table(self, name: str) -> Callable[[], None]:
        """It is read when it is first rolled, since tables may name each other."""
        key = name_key(name)

        def roll() -> None:
            self.run.hop(key)
            if key not in self._tables:
                self._tables[key] = self._table(name)
            unused = self._unused
            self._tables[key]()
            self._unused = unused

        return roll

    def _ready(self, cue: Cue, where: str) -> Ready | None:
        try:
            if problem := problem_of(cue, self.scope):
                raise RuleError(problem)
            first = Ready(self._steps(cue.steps, opens=True))
        except RuleError as error:
            self.skipped[Skipped(where, f"{{{cue.text}}}", str(error))] = None
            return None
        if cue.again:
            first.later = first
        elif any(map(moves, cue.steps)):
            first.later = Ready(self._steps(cue.steps, used=True))
            first.later.later = first.later
        return first

    def _steps(
        self, steps: Sequence[Step], used: bool = False, steers: bool = True, opens: bool = False
    ) -> Do:
        """Unless it `steers`, a branch cannot move the party."""
        parts = []
        for at, step in enumerate(steps):
            if step.word in ("fight", "pay"):
                won = self._steps((*step.then, *steps[at + 1 :]), used, steers)
                parts.append(won if used else self._barrier(step, won, steers))
                break
            if (moves(step) or not used) and (part := self._step(step, used, steers, opens and not at)):
                parts.append(part)
        if len(parts) == 1:
            return parts[0]

        def in_turn(only: list[Any] | None) -> None:
            for part in parts:
                part(only)

        return in_turn

    def _step(self, step: Step, used: bool, steers: bool, opens: bool) -> Do | None:
        word, what, run = step.word, step.what, self.run
        if word in ("save", "test"):
            return self._check(step, used, steers)
        if word == "if":
            return self._if(step, used, steers, opens)
        if word == "end":
            return self._end(what, steers)
        if word == "go" and steers:
            return self._go(self.adventure.place(values.read_name(what, "")).number)
        if word in ("harm", "heal"):
            return self._personal(getattr(self.party, word)(what))
        if word in ("set", "unset"):
            change, flag = run.flags.add if word == "set" else run.flags.discard, name_key(what)
            return lambda only: change(flag)
        if word == "loot":
            pick_up = self.party.loot(values.read_goods(what, self.scope.dialect.parse_money))
            return lambda only: pick_up()
        if word == "table":
            roll = self.table(values.read_name(what, ""))
            return lambda only: roll()
        if word == "lose":
            return self._lose(values.read_goods(what, self.scope.dialect.parse_money))
        return self._time(parse_span(what)) if word == "time" else None

    def _who(self, only: list[Any] | None) -> list[Any]:
        living = self.party.living
        return living if only is None else [each for each in only if each in living]

    def _personal(self, change: Callable[[list[Any]], None]) -> Do:
        def do(only: list[Any] | None) -> None:
            change(self._who(only))
            self.run.settle()

        return do

    def _check(self, step: Step, used: bool, steers: bool) -> Do:
        roll = self.party.check(step.what)
        branches = {True: step.then, False: step.otherwise}
        leading = {passed: self._steps(steps, used, steers) for passed, steps in branches.items()}
        outvoted = leading
        if steers and moves(step) and len(self.party.rosters[0]) > 1:
            outvoted = {passed: self._steps(steps, used, False) for passed, steps in branches.items()}

        def do(only: list[Any] | None) -> None:
            if not (rolled := roll(self._who(only))):
                return
            carried = carries_the_party(list(rolled.values()))
            if others := [each for each in rolled if rolled[each] != carried]:
                outvoted[not carried](others)
            leading[carried]([each for each in rolled if rolled[each] == carried])

        return do

    def _if(self, step: Step, used: bool, steers: bool, opens: bool) -> Do:
        holds = test_of(read_condition(step.what), self.run, self.scope.dialect.parse_money)
        then, otherwise = (
            self._steps(it, used, steers) if it else None for it in (step.then, step.otherwise)
        )

        def do(only: list[Any] | None) -> None:
            if branch := then if holds(self._who(only)) else otherwise:
                branch(only)
            elif opens:
                self._unused = True

        return do

    def _barrier(self, step: Step, won: Do, steers: bool) -> Do:
        party, run = self.party, self.run
        if step.word == "fight":
            finishes = party.fight(step.what)

            def fight(only: list[Any] | None) -> None:
                if not finishes():
                    raise Over(UNFINISHED)
                run.settle()
                won(only)

            return fight
        price = party.draws.amount(values.read_money(step.what, self.scope.dialect.parse_money))
        refused, stands = self._steps(step.otherwise, steers=steers), is_asked_again(step)

        def pay(only: list[Any] | None) -> None:
            if (owed := price()) <= sum(each.gold for each in party.living):
                take_gold(party.living, owed)
                won(only)
            else:
                refused(only)
                self._unused = self._unused or stands

        return pay

    def _go(self, number: int) -> Do:
        def do(only: list[Any] | None) -> None:
            self.run.going = number

        return do

    def _end(self, word: str, steers: bool) -> Do | None:
        def kill(only: list[Any] | None) -> None:
            self.party.kill(self._who(only))
            self.run.settle()

        def end(only: list[Any] | None) -> None:
            raise Over(word)

        return kill if is_death(word) else end if steers else None

    def _time(self, seconds: int) -> Do:
        def do(only: list[Any] | None) -> None:
            self.party.now += seconds
            self.run.catch_up()

        return do

    def _lose(self, lost: values.Goods) -> Do:
        """Each of those whom a branch is for loses it. The party as a whole loses it once."""
        draws = self.party.draws
        gold, things = draws.amount(lost.money), [(it.name, draws.counting(it.count)) for it in lost.things]

        def do(only: list[Any] | None) -> None:
            for group in [self.party.living] if only is None else [[each] for each in self._who(only)]:
                take_gold(group, gold())
                for name, count in things:
                    take_things(group, name, count())
            self.run.settle()

        return do

    def _table(self, name: str) -> Callable[[], None]:
        found = self.find(name)
        where = f"Table: {found.name if found else name}"
        try:
            if found is None:
                raise RuleError("There is no such table.")
            table = read_table(found.text)
        except RuleError as error:
            self.skipped[Skipped(where, "", str(error))] = None
            return lambda: None
        row = self.party.draws.one_of(table.rows, map(float, table.chances))
        rows: dict[str, list[Ready]] = {}

        def roll() -> None:
            if (text := row().text) not in rows:
                rows[text] = self._row(text, where)
            going, self.run.going = self.run.going, 0
            self.play(rows[text])
            self.run.going = self.run.going or going

        return roll

    def _row(self, text: str, where: str) -> list[Ready]:
        """A link to another table rolls on it, as a cue would."""
        cues = find_cues(text)
        self.note_unread(cues, where)
        linked = LINK.sub(
            lambda it: f"{{table [[{it['to']}]]}}" if self.find(it["to"]) else "", with_slots(text, cues)
        )
        whole = SLOT.sub(lambda it: text[cues[int(it[1])].start : cues[int(it[1])].end], linked)
        return self.ready(in_row(find_cues(whole)), where)
