"""The narrator: after a player's action, it does all that follows until somebody must answer."""

from dataclasses import dataclass, field, replace

from adventures.adventuring import Adventuring, adventuring
from adventures.cues import prompts, steps
from adventures.cues.actions import foes_waiting, is_repeatable
from adventures.cues.occasion import Occasion
from adventures.cues.scope import scope_of
from adventures.models import Prompt, Solo
from adventures.narrator import agenda, endings, obstacles, rolls
from adventures.narrator.agenda import Task
from adventures.narrator.gathering import gather
from adventures.narrator.solos import NARRATOR, solo_of, the_delve
from adventures.play import moves, runs
from campaign.engine.context import ActionContext
from campaign.log.lines import GMS
from characters.access import items_in
from characters.gear.actions import drop_pack
from characters.models import Character
from rules.adventures import narration
from rules.adventures.conditions import read_condition
from rules.adventures.cue_check import problem_of
from rules.adventures.cue_values import read_name
from rules.adventures.cues import Step, find_cues, read_steps
from rules.adventures.values import Place
from rules.errors import RuleError

# The steps that leave something with their room. Loot finds the room for itself.
_OF_A_ROOM = ("fight", "pay")
# How many moves and tables one action may run to, since it holds the campaign's lock.
LONGEST_STRETCH = 100


def carry_on(act: ActionContext) -> None:
    """`settings.NARRATOR` names this. After an undo or a line of chat there is nothing to follow."""
    if act.event.lines and act.event.undoable and not act.event.targets:
        solo = solo_of(act.seat)
        with act.as_agent(NARRATOR):
            if solo.is_under_way:
                Narration(act, solo).go_on()
                solo.save()


def arrive(act: ActionContext, solo: Solo, place: Place, at_line: int | None = None) -> None:
    """Its text is looked up when it is shown, so that turning back hides it again."""
    if not any(line["data"].get("passage") == place.number for line in act.event.lines):
        act.say("passage", f"The narrator reads out {place}.", to=GMS, data={"passage": place.number})
        if at_line is not None:
            act.event.lines.insert(at_line, act.event.lines.pop())
    solo.page, solo.agenda = act.event.number, []
    agenda.do_next(solo, [Task("cue", place.number, cue.key) for cue in narration.on_arrival(place)])


def _is_personal(step: Step) -> bool:
    deadly = step.word == "end" and narration.is_death(step.what)
    return deadly or step.word in ("harm", "heal", "xp", "lose", "save", "test")


class _Stopped(Exception):
    """The adventure cannot be run as it is written."""


@dataclass
class Narration:
    """One stretch of it, within one action."""

    act: ActionContext
    solo: Solo
    # None until the party has been looked at.
    able: list[Character] | None = None
    hops: int = 0
    # The places that a `go` has led to since anything stirred.
    sent: list[int] = field(default_factory=list)
    # The number of writes when the party was last looked at.
    looked: int = -1

    @property
    def game(self) -> Adventuring:
        return adventuring(self.act.seat)

    def go_on(self) -> None:
        if self.solo.stage != Solo.Stage.FIGHT:
            self.game.narrating.settle(self.act)
        self.delve = the_delve(self.act.seat)
        if self.solo.stage == Solo.Stage.WAY and self.act.event.lines[0]["kind"] == "choice":
            # The party was looked at when the ways were offered.
            self.looked = 0
        try:
            while not (stage := self._next()):
                pass
        except _Stopped as why:
            self.solo.agenda, self.solo.stopped, stage = [], str(why), Solo.Stage.WAY
            self.act.say("stopped", str(why))
            Prompt.objects.filter(campaign=self.act.campaign).delete()
        self.solo.stage = stage.value

    def _next(self) -> Solo.Stage | None:
        """Does one thing, or else says what it waits for."""
        act, solo = self.act, self.solo
        if solo.stage == Solo.Stage.FIGHT:
            if self.game.narrating.fight_on(act, solo):
                return Solo.Stage.FIGHT
            solo.stage = Solo.Stage.TOLL.value
        if self._is_over():
            return Solo.Stage.OVER
        # A fight leaves the same kind of prompt as a toll does.
        if solo.stage == Solo.Stage.TOLL:
            return obstacles.follow(act, solo, self.delve, lambda: self.able or self._look())
        if self._is_paused():
            return Solo.Stage.WAY
        if task := agenda.first(solo):
            if task.kind == "roll" and self.game.still_rolling(act.seat, task.number):
                return Solo.Stage.ROLL
            agenda.drop_first(solo)
            self._do(task)
            return None
        return None if self._take_up_row() else Solo.Stage.WAY

    def _is_paused(self) -> bool:
        """Its agenda is kept, for when the party chooses to go on."""
        solo = self.solo
        if self.hops >= LONGEST_STRETCH and (task := agenda.first(solo)) and task.kind != "roll":
            solo.stopped = f"The adventure is still going round at “{self.delve.place}”, so it pauses there."
            self.act.say("stopped", solo.stopped)
        return agenda.is_paused(solo)

    def _is_over(self) -> bool:
        act = self.act
        if self.looked < 0 or any(
            it["model"].startswith("characters.") for it in act.recorder.images[self.looked :]
        ):
            self._look()
        self.looked = len(act.recorder.images)
        word = self.delve.marker.ending or narration.DEAD * (self.able == [])
        if word:
            if not self.delve.marker.ending:
                endings.tell_of_the_helpless(act)
            endings.finish(act, self.solo, word)
        return bool(word)

    def _look(self) -> list[Character]:
        self.delve, written = replace(self.delve), len(self.act.recorder.images)
        able = self.game.narrating.tend(self.act, self.delve.members)
        if len(self.act.recorder.images) > written:
            # Some of its members may have died.
            self.delve = replace(self.delve)
        self.able = [each for each in able if not each.is_creature]
        return self.able

    def _do(self, task: Task) -> None:
        act, solo, marker = self.act, self.solo, self.delve.marker
        self._take_packs()
        # What it has looked up may have changed since.
        self.delve = delve = self.delve.afresh()
        if task.kind == "cue":
            self._begin_cue(task)
        elif task.kind == "steps":
            self._step(task)
        elif task.kind == "roll":
            agenda.do_next(solo, rolls.follow(act, delve, task))
        elif task.kind == "exit":
            self._take_exit(task)
        elif solo.came_from not in (0, marker.place):
            self._go(delve.adventure.by_number[solo.came_from])
        elif task.cue and not solo.came_from:
            runs.end(act, delve, "fled")

    def _begin_cue(self, task: Task) -> None:
        delve = self.delve
        cue = next(each for each in delve.place.parts.cues if each.key == task.cue)
        if problem_of(cue, scope_of(self.act.seat, delve.adventure)):
            return
        room, todo = delve.room_to_change(), list(cue.steps)
        if waiting := foes_waiting(delve, room, cue):
            agenda.do_next(self.solo, task.doing(read_steps(waiting["steps"])))
            return
        used = cue.key in room.done and not (cue.key in room.foes or is_repeatable(cue))
        if not used and todo[0].word == "if" and not (todo := self._branch_of(todo[0])):
            return
        room.foes = {key: foes for key, foes in room.foes.items() if key != cue.key}
        room.done = list(dict.fromkeys([*room.done, cue.key]))
        room.save()
        agenda.do_next(self.solo, replace(task, used=used).doing(todo))

    def _branch_of(self, step: Step) -> list[Step]:
        self.delve.marker.run.mark_read()
        return list(step.then if read_condition(step.what).holds(self.delve.holds) else step.otherwise)

    def _step(self, task: Task) -> None:
        step, *rest = task.steps
        if not narration.is_allowed(step, task.allowed):
            # What comes after a fight or a toll would have had to be won.
            agenda.do_next(self.solo, task.doing(() if step.word in ("fight", "pay") else rest))
            return
        if task.used and (step.word in ("fight", "pay") or not narration.moves(step)):
            settled = step.then if step.word in ("fight", "pay") else ()
            agenda.do_next(self.solo, task.doing(settled or rest))
            return
        written = len(self.act.recorder.images)
        try:
            self._run(task, step, rest)
        except RuleError as error:
            # Refusing the player's action instead would let them roll their dice again.
            if step.word == "table" or len(self.act.recorder.images) > written:
                self.game.close_fight(self.act, self.delve.members, False)
                raise _Stopped(f"The adventure stops at “{self.delve.place}”. {error}") from None
            self.act.say("cue", f"{step.head} does nothing. {error}", to=GMS)

    def _run(self, task: Task, step: Step, rest: list[Step]) -> None:
        solo, at = self.solo, self._at(task)
        if step.word in ("fight", "pay"):
            obstacles.meet(replace(at, only=()), solo, task)
            return
        if task.only and not at.only and _is_personal(step):
            # All those whom it is for have died.
            agenda.do_next(solo, task.doing(rest))
            return
        if step.word in narration.STIRRING:
            self.sent.clear()
        if step.word == "go" and not task.stays:
            self._go(self.delve.adventure.place(read_name(step.what, "")))
        agenda.do_next(solo, task.doing(rest))
        if step.word == "if":
            agenda.do_next(solo, task.doing(steps.branch_of(at, step)))
        elif step.word in ("save", "test", "search"):
            agenda.do_next(solo, [rolls.ask(at, task, step)])
        elif step.word == "end":
            self._end(at, task, step.what)
        elif step.word == "loot":
            self._loot(at, step)
        elif step.word == "table":
            self.hops += 1
            steps.run(at, [step])
            self._take_up_row(task)
        elif step.word != "go":
            steps.run(at, [step])

    def _at(self, task: Task) -> Occasion:
        delve = self.delve
        only = tuple(each for each in delve.members if each.pk in task.only) if task.only else ()
        here = task.place == delve.marker.place
        room = delve.room_to_change() if here and task.cue and task.steps[0].word in _OF_A_ROOM else None
        return Occasion(self.act, delve.party, only, room, task.cue * here)

    def _take_up_row(self, task: Task | None = None) -> bool:
        """The one that `task` has just rolled, or else a wanderer's."""
        act = self.act
        rows = [
            it for it in prompts.left_for(act.seat, self.delve.party.number) if it.kind == Prompt.Kind.ROW
        ]
        if not rows:
            return False
        prompt = rows[-1]
        prompt.delete()
        if task is None:
            self.hops += 1
            self.sent.clear()
        if words := narration.row_aloud(prompt.text):
            act.say("story", words)
        scope, place = scope_of(act.seat, self.delve.adventure), self.delve.marker.place
        row = Task("steps", place, only=task.only if task else [], stays=bool(task and task.stays))
        cues = [cue for cue in narration.in_row(find_cues(prompt.text)) if not problem_of(cue, scope)]
        agenda.do_next(self.solo, [each for cue in cues for each in row.doing(cue.steps)])
        return True

    def _loot(self, at: Occasion, step: Step) -> None:
        room = self.delve.room_to_change()
        lay = {item.pk: item.quantity for item in items_in([room.purse_id])} if room.purse_id else {}
        gold = room.purse.gold if room.purse else 0
        steps.run(replace(at, room=room), [step])
        gather(self.act, self.delve, self.able or self._look(), lay, gold)

    def _take_exit(self, task: Task) -> None:
        """Its own cues may have shut it, but it was open when it was chosen."""
        act, delve = self.act, self.delve
        way, line = delve.adventure.exits(delve.place)[task.number], len(act.event.lines)
        moves.take_exit(act, delve, replace(way, condition=None))
        if not way.ending:
            arrive(act, self.solo, delve.place, line)

    def _go(self, place: Place) -> None:
        moves.send(self.act, self.delve, place, ())
        arrive(self.act, self.solo, place)
        self.hops += 1
        self.sent.append(place.number)
        if narration.is_going_round(self.delve.adventure, self.sent):
            raise _Stopped(f"The adventure goes round in a loop at “{place}”, so it stops there.")

    def _take_packs(self) -> None:
        """One that was left dropped would travel along, weigh nothing and lose nothing."""
        for each in self.delve.members:
            if each.pack_dropped:
                drop_pack(self.act, each, dropped=False)

    def _end(self, at: Occasion, task: Task, word: str) -> None:
        if narration.is_death(word) and at.only:
            endings.kill(self.act, at.only, "")
        elif narration.is_death(word) or not task.stays:
            runs.end(self.act, self.delve, word)
