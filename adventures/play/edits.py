"""Keeping what rooms remember when their cues are reworded, so that an edit never gives treasure twice."""

from collections.abc import Sequence
from functools import partial

from adventures.models import Adventure, Prompt, Room
from campaign.engine.recording import untracked_reads
from rules.adventures.cues import Cue, Step, in_words
from rules.adventures.values import Place


def follow_rewording(row: Adventure, before: Place, after: Place) -> None:
    successors = _successors(before.parts.cues, after.parts.cues)
    if not successors:
        return
    with untracked_reads():
        rooms = list(Room.objects.filter(run__adventure=row, place=before.number))
    for room in rooms:
        room.done = [successors[key].key if key in successors else key for key in room.done]
        for key in room.foes.keys() & successors.keys():
            foes, onward = room.foes.pop(key), _from_the_fight(successors[key].steps)
            room.foes[successors[key].key] = foes | {"steps": in_words(onward) or foes["steps"]}
        room.save()
        for prompt in Prompt.objects.filter(room=room, cue__in=successors):
            prompt.cue = successors[prompt.cue].key
            prompt.save()


def _successors(before: Sequence[Cue], after: Sequence[Cue]) -> dict[str, Cue]:
    """By the key of each cue that is gone, the new one that is most like it, if any is."""
    kept = {cue.key for cue in before} & {cue.key for cue in after}
    new, found = [cue for cue in after if cue.key not in kept], {}
    for cue in (each for each in before if each.key not in kept):
        words = cue.text.casefold().split()
        alike = [
            each
            for each in new
            if each.text.casefold().split()[:1] == words[:1] or _likeness(cue, each) > 0.5
        ]
        if alike:
            found[cue.key] = max(alike, key=partial(_likeness, cue))
            new.remove(found[cue.key])
    return found


def _likeness(one: Cue, other: Cue) -> float:
    first, second = (set(each.text.casefold().split()) for each in (one, other))
    return 2 * len(first & second) / max(len(first) + len(second), 1)


def _from_the_fight(steps: Sequence[Step]) -> Sequence[Step]:
    for position, step in enumerate(steps):
        if step.word == "fight":
            return steps[position:]
        if inner := _from_the_fight(step.then) or _from_the_fight(step.otherwise):
            return inner
    return ()
