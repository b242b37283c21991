"""What the narrator has still to do. It is stored, so that a run can wait at any step."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from adventures.models import Solo
from rules.adventures.cues import Step, in_words, read_steps


@dataclass(frozen=True)
class Task:
    """A place's `cue` to begin, `steps` to do, a `roll` to wait for, an `exit` to take, or a way `back`.

    A `stay` waits with a fight or a toll whose branch cannot move the party.
    """

    kind: Literal["cue", "steps", "roll", "exit", "back", "stay"]
    # The place and the key of the cue that it comes from. A table's row has no key.
    place: int
    cue: str = ""
    text: str = ""
    # The ids of those whom a branch is for, if that is not everyone.
    only: list[int] = field(default_factory=list)
    # Whether the cue was used on an earlier visit, and whether too few took this branch to move the party.
    used: bool = False
    stays: bool = False
    # As `narration.left_to_the_rest` gives it.
    allowed: list[str] = field(default_factory=list)
    # The `ask` of a roll, or the position of an exit.
    number: int = 0

    @property
    def steps(self) -> Sequence[Step]:
        return read_steps(self.text) if self.text else ()

    def doing(self, steps: Sequence[Step]) -> list["Task"]:
        return [replace(self, kind="steps", text=in_words(steps), number=0)] if steps else []


def first(solo: Solo) -> Task | None:
    return Task(**solo.agenda[0]) if solo.agenda else None


def drop_first(solo: Solo) -> None:
    solo.agenda = solo.agenda[1:]


def do_next(solo: Solo, tasks: Sequence[Task]) -> None:
    solo.agenda = [*map(asdict, tasks), *solo.agenda]


def is_paused(solo: Solo) -> bool:
    """A narrator that has stopped for good keeps no agenda."""
    return bool(solo.stopped and solo.agenda)
