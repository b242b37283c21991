"""What the action in progress has read and written. Game rows report here; undo is built on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypedDict

Columns = dict[str, Any]


class RowImage(TypedDict):
    """One write. `before` is None for a new row and `after` for a deleted one."""

    model: str
    pk: int
    before: Columns | None
    after: Columns | None


class UnrecordedWrite(RuntimeError):
    """A game row was about to change in a way that undo could not see. Always a programming error."""


@dataclass
class Recorder:
    campaign_id: int
    images: list[RowImage] = field(default_factory=list)
    wrote: set[str] = field(default_factory=set)
    read: set[str] = field(default_factory=set)
    # The characters for whom the user acted.
    acted_for: set[str] = field(default_factory=set)
    # One instance for each row, so that a healer who is also the patient cannot overwrite themselves.
    rows: dict[str, Any] = field(default_factory=dict)
    glancing: bool = False
    writing: bool = False

    @contextmanager
    def write(self) -> Iterator[None]:
        """Mark SQL that is accounted for. The tests fail on any other write to a game table."""
        self.writing = True
        try:
            yield
        finally:
            self.writing = False


current: ContextVar[Recorder | None] = ContextVar("recorder", default=None)


@contextmanager
def recording(campaign_id: int) -> Iterator[Recorder]:
    if current.get() is not None:
        raise UnrecordedWrite("Actions do not nest: pass `act` along.")
    recorder = Recorder(campaign_id)
    token = current.set(recorder)
    try:
        yield recorder
    finally:
        current.reset(token)


@contextmanager
def untracked_reads() -> Iterator[None]:
    """Load rows without depending on them, as when sifting everyone for the few that matter."""
    recorder = current.get()
    if recorder is None or recorder.glancing:
        yield
        return
    recorder.glancing = True
    try:
        yield
    finally:
        recorder.glancing = False
