"""Places that send the party round for ever, with no choice and no roll."""

from collections.abc import Callable, Iterator, Sequence

from rules.adventures.cue_values import linked
from rules.adventures.cues import Step, every_step
from rules.adventures.narration import moves, on_arrival
from rules.adventures.values import Adventure, Place
from rules.names import quoted

_MOST_NAMED = 5


def go_loops(adventure: Adventure, fault: Callable[[Step], str]) -> Iterator[list[Place]]:
    """Each once, from its place that comes first. `fault` says why a step cannot be done."""
    position = {place.number: at for at, place in enumerate(adventure.places)}
    walked: set[int] = set()
    for start in adventure.places:
        path: list[Place] = []
        place: Place | None = start
        while place and place.number not in walked:
            walked.add(place.number)
            path.append(place)
            place = _always_goes_to(adventure, place, fault)
        if place and place in path:
            loop = path[path.index(place) :]
            first = min(range(len(loop)), key=lambda at: position[loop[at].number])
            yield loop[first:] + loop[:first]


def in_a_sentence(loop: Sequence[Place]) -> str:
    others = [quoted(place.heading) for place in loop[1 : _MOST_NAMED + 1]]
    others += [f"{len(loop) - _MOST_NAMED - 1:,} more"] * (len(loop) > _MOST_NAMED + 1)
    by = f", by {', '.join(others)}" * bool(others)
    return f"Its go always leads back here{by}, so the party never stops."


def _always_goes_to(adventure: Adventure, place: Place, fault: Callable[[Step], str]) -> Place | None:
    for cue in on_arrival(place):
        if any(map(fault, every_step(cue.steps))):
            continue
        for step in cue.steps:
            if step.word == "go":
                return adventure.find(linked(step.what) or step.what)
            if moves(step) or any(each.word in ("table", "pay") for each in every_step([step])):
                return None
    return None
