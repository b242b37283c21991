"""The Events of a round, as one entry. It stands where the latest of them does."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from campaign import access
from campaign.access import Seat
from campaign.log import index
from campaign.log.entries import Entry, entries
from campaign.log.lines import Line
from campaign.log.story import heads_round
from campaign.log.summing import reworded, shortened, summed
from campaign.log.undoings import VERBS, in_brief
from campaign.models import Event, LogIndexEntry

MOST_DECLARED = 8
# Before the roll, these only get ready for it, or a later step says them again.
_PASSING = frozenset({"declare", "round", "roll", "gear"})


def steps_of(seat: Seat, keys: Collection[str]) -> list[Event]:
    """Every Event of these rounds, whoever may read it."""
    moves = [int(key.removeprefix(index.OLD_ROUND)) for key in keys if key.startswith(index.OLD_ROUND)]
    headings = [index.whole_round(key) for key in keys if not key.startswith(index.OLD_ROUND)]
    found = (_filed(seat, headings) if headings else []) + (_moved(seat, moves) if moves else [])
    return [each for each in found if index.round_of(each) in keys]


@access.seated
def _filed(seat: Seat, headings: list[str]) -> QuerySet[Event]:
    filed = LogIndexEntry.objects.filter(campaign=seat.campaign, heading__in=headings)
    return access.events(seat).filter(number__in=filed.values("number")).order_by()


@access.seated
def _moved(seat: Seat, moves: list[int]) -> QuerySet[Event]:
    return access.events(seat).filter(group__in=moves).order_by()


def folded(seat: Seat, shown: Sequence[Entry], others: Sequence[Event] = ()) -> list[Entry]:
    """`others` are steps of the same rounds, which need not be among those `shown`."""
    known = {entry.number for entry in shown}
    rest = entries(seat, [each for each in others if each.number not in known])
    rounds: dict[str, list[Entry]] = {}
    for entry in sorted([*shown, *rest], key=lambda each: each.number):
        if entry.round:
            rounds.setdefault(entry.round, []).append(entry)
    whole = [*(brief(entry) for entry in shown if not entry.round), *map(_as_one, rounds.values())]
    return sorted(whole, key=lambda each: each.number)


def brief(entry: Entry) -> Entry:
    """A crowd, or the steps of an undo, as one line that opens to the single ones."""
    if entry.kind not in VERBS and not entry.lines[1:]:
        return entry
    lines = in_brief(entry.lines) if entry.kind in VERBS else shortened(entry.lines)
    kept = set(map(id, lines))
    singles = [line for line in entry.lines if id(line) not in kept]
    return replace(entry, lines=lines, folded=singles + entry.folded, sums=True) if singles else entry


def _as_one(steps: list[Entry]) -> Entry:
    standing = [step for step in steps if not step.undone]
    told = standing or steps
    heads = [at for at, step in enumerate(told) if any(map(heads_round, step.lines))]
    whole = replace(
        steps[-1],
        is_round=True,
        folded=[],
        undone=not standing,
        undo_verb="",
        typed=any(step.typed for step in told),
        version=max(step.version for step in steps),
    )
    if not heads:
        declared = [replace(step, lines=summed(step.lines)) for step in told[-MOST_DECLARED:]]
        return replace(whole, lines=[], steps=declared)
    earlier = [line for step in told[: heads[-1]] for line in step.lines if line["kind"] not in _PASSING]
    later = [line for step in told[heads[-1] :] for line in step.lines]
    head = next(filter(heads_round, later))
    rest = (line for line in earlier + later if line is not head)
    lines = [*_in_parts(head), *(it | {"working": []} if it["kind"] == "harm" else it for it in rest)]
    # Any step from the roll on undoes them all, and a declaration made since then is one of those.
    return replace(whole, lines=summed(gist(lines)), undo_verb=told[-1].undo_verb, undoes=told[-1].number)


def _in_parts(head: Line) -> list[Line]:
    """The headline, and a line for each melee or grapple."""
    first, *parts = head["text"].split("\n")
    return [head | {"text": first}, *(reworded(head, part) for part in parts)]


def gist(lines: Sequence[Line]) -> list[Line]:
    """Less the declarations, and the tests of which the round's own line has told."""
    passed = {"declare", "test"} if any("tests" in line["data"] for line in lines) else {"declare"}
    return [it for it in lines if it["kind"] not in passed and not (it["kind"] == "test" and it["throws"])]
