"""Fights and tolls, which are the whole party's, and what follows each."""

from collections.abc import Callable
from dataclasses import replace

from adventures.adventuring import adventuring
from adventures.cues import prompts, steps
from adventures.cues.occasion import Occasion
from adventures.models import Prompt, Solo
from adventures.narrator import agenda, endings
from adventures.narrator.agenda import Task
from adventures.play.delve import Delve
from campaign.engine.context import ActionContext
from characters.models import Character
from rules.adventures import narration
from rules.adventures.cues import read_steps
from rules.counts import NobodyComes
from rules.errors import RuleError


def meet(at: Occasion, solo: Solo, task: Task) -> None:
    """The task's first step is the fight or the toll."""
    (step, *rest), line = task.steps, len(at.act.event.lines)
    waiting = at.room.foes.get(at.key) if at.room else None
    try:
        steps.run(at, task.steps, waiting["left"] if waiting and waiting["steps"] == task.text else None)
    except RuleError as error:
        if not isinstance(error.__cause__ or error, NobodyComes):
            raise
        adventuring(at.act.seat).close_fight(at.act, at.who, True)
        del at.act.event.lines[line:]
        at.act.say("fight", "As it turns out, there is nobody to fight.")
        agenda.do_next(solo, task.doing(step.then or rest))
        return
    solo.stage = (Solo.Stage.FIGHT if step.word == "fight" else Solo.Stage.TOLL).value
    agenda.do_next(solo, [replace(task, kind="stay")] * task.stays)


def follow(
    act: ActionContext, solo: Solo, delve: Delve, able: Callable[[], list[Character]]
) -> Solo.Stage | None:
    """Unless a toll has yet to be answered, its branch or the fight's goes on the agenda."""
    prompt = Prompt.objects.filter(campaign=act.campaign).exclude(kind=Prompt.Kind.ROW).last()
    if prompt and not prompt.branch:
        return Solo.Stage.TOLL
    solo.stage = Solo.Stage.WAY.value
    if stays := bool((waiting := agenda.first(solo)) and waiting.kind == "stay"):
        agenda.drop_first(solo)
    if prompt is None:
        return None
    task = Task("steps", delve.marker.place, prompt.cue, stays=stays)
    if prompt.kind == Prompt.Kind.PAY:
        _remember_toll(prompt)
    elif prompt.branch == "else":
        running = able()
        endings.leave_behind(act, [it for it in delve.members if not (it.is_creature or it in running)])
        solo.agenda, task = [], replace(task, stays=False)
        agenda.do_next(solo, [replace(task, kind="back")])
    agenda.do_next(solo, task.doing(prompts.branches(prompt)[prompt.branch]))
    prompt.delete()
    return None


def _remember_toll(prompt: Prompt) -> None:
    """One that is still to pay waits in its room, as foes do."""
    if (room := prompt.room) and prompt.cue:
        room.foes = {key: each for key, each in room.foes.items() if key != prompt.cue}
        toll = replace(read_steps(prompt.text)[0], then=tuple(prompts.branches(prompt)["then"]))
        if prompt.branch == "else" and narration.is_asked_again(toll):
            room.foes[prompt.cue] = {"steps": prompt.text, "left": {}}
        room.save()
