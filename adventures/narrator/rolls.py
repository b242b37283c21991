"""Asking the party for a save or a test, and what follows once all have rolled."""

from dataclasses import replace

from adventures.adventuring import adventuring
from adventures.cues import prompts
from adventures.cues.occasion import Occasion
from adventures.narrator.agenda import Task
from adventures.play import moves
from adventures.play.delve import Delve
from campaign.engine.context import ActionContext
from campaign.log.lines import NOT_GMS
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
    theirs, others = (step.then, step.otherwise) if leading else (step.otherwise, step.then)
    allowed = list(narration.left_to_the_rest(theirs, task.allowed))
    rest = replace(task, only=who[not leading], stays=True, allowed=allowed)
    most = replace(task, only=who[leading])
    return [*(rest.doing(others) if rest.only else ()), *(most.doing(theirs) if most.only else ())]


def _search(act: ActionContext, delve: Delve, task: Task, step: Step, passed: bool) -> bool:
    """One success is enough."""
    known, room = delve.open_exits(delve.place), delve.room_to_change()
    if passed and not narration.is_fruitless(step):
        _find_secret_ways(act, delve)
        if task.cue:
            room.done = list(dict.fromkeys([*room.done, task.cue]))
            room.save()
    if delve.open_exits(delve.place) == known and not (step.then if passed else step.otherwise):
        act.say("search", "The search turns up nothing.")
    return passed


def _find_secret_ways(act: ActionContext, delve: Delve) -> None:
    """Players are told of them all in one line."""
    start = len(act.event.lines)
    for way in delve.adventure.exits(delve.place):
        if way.secret and not way.problem and (not way.condition or way.condition.holds(delve.holds)):
            moves.find(act, delve, way)
    told = [line for line in act.event.lines[start:] if "secret_ways" in line["data"]]
    if told[1:]:
        act.event.lines[start:] = [line for line in act.event.lines[start:] if line not in told]
        data = told[0]["data"] | {"secret_ways": len(told)}
        act.say("search", f"{delve.party} finds {len(told)} secret ways.", to=NOT_GMS, data=data)
