"""Asking the party for a save or a test, and what follows once all have rolled."""

from dataclasses import replace

from adventures.adventuring import adventuring
from adventures.cues import prompts
from adventures.cues.occasion import Occasion
from adventures.narrator.agenda import Task
from adventures.play import moves
from adventures.play.delve import Delve
from campaign.engine.context import ActionContext
from rules.adventures import narration
from rules.adventures.cues import Step


def ask(at: Occasion, task: Task, step: Step) -> Task:
    """A fruitless search is rolled like any other, or it would tell that nothing is there."""
    game = adventuring(at.act.seat)
    plain = step.word == "search" and (not step.what or narration.is_fruitless(step))
    number = game.ask(at.act, at.who, game.dialect.searches_with if plain else step.what)
    return replace(task, kind="roll", text=str(step), number=number)


def follow(act: ActionContext, delve: Delve, task: Task) -> list[Task]:
    step = task.steps[0]
    results = sorted(prompts.results(act.seat, task.number), key=lambda each: each.character_id)
    if not results:
        return []
    who = {passed: [it.character_id for it in results if it.success == passed] for passed in (True, False)}
    if step.word == "search":
        leading = _search(act, delve, task, step, bool(who[True]))
        who = {leading: who[leading], not leading: []}
    else:
        successes = [each.success for each in results]
        leading = narration.leading_branch(step, successes)
        if not task.stays and (why := narration.why_that_way(step, successes)):
            act.say("together", why)
    return [
        each
        for passed in (not leading, leading)
        if who[passed]
        for each in replace(task, only=who[passed], stays=task.stays or passed != leading).doing(
            step.then if passed else step.otherwise
        )
    ]


def _search(act: ActionContext, delve: Delve, task: Task, step: Step, passed: bool) -> bool:
    """One success is enough."""
    known, room = delve.open_exits(delve.place), delve.room_to_change()
    if passed and not narration.is_fruitless(step):
        for way in delve.adventure.exits(delve.place):
            if way.secret and not way.problem and (not way.condition or way.condition.holds(delve.holds)):
                moves.find(act, delve, way)
        if task.cue:
            room.done = list(dict.fromkeys([*room.done, task.cue]))
            room.save()
    if delve.open_exits(delve.place) == known and not (step.then if passed else step.otherwise):
        act.say("search", "The search turns up nothing.")
    return passed
