"""General undo: put back the recorded columns, unless a later Event stands in the way.

The game is always what the standing Events made it, taken in order of number. An undo or a redo only
flips other Events between standing and not, so it never blocks anything by itself.
"""

from collections.abc import Iterable, Sequence

from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db.models import Min, Model, Q, QuerySet
from django.urls import reverse

from accounts.prepared import update_row
from campaign import access
from campaign.access import Seat
from campaign.block import Act
from campaign.lines import Audience, visible
from campaign.models import Event, Touch
from campaign.recording import Columns, Image
from campaign.refusal import Refusal

MOST_REWOUND = 500


def why_not(seat: Seat, event: Event) -> str:
    """Why this person may not undo this Event, whatever came after it. Empty if they may."""
    if event.number <= seat.campaign.undo_floor:
        return "That was before the site was upgraded or the campaign imported, so it cannot be undone."
    if not event.undoable:
        return "Chat and changes to the campaign's seats are not part of the game, so they stay."
    if seat.is_gm:
        return ""
    if not seat.plays or event.actor_id != seat.user.pk or event.by_gm:
        return "You can undo only what you did yourself. Ask the GM."
    return "Dice were rolled, so only the GM can undo that." if event.rolled else ""


def undo(act: Act, event: Event, through: Sequence[int] = ()) -> None:
    """Undo an Event; undoing an undo is redo. A GM may name the blockers to rewind `through`."""
    if reason := why_not(act.seat, event):
        raise PermissionDenied(reason)
    if not event.standing:
        raise Refusal("That has already been undone.")
    if event.kind == "undo":
        _redo(act, event)
        return
    move, blockers = plan(act.seat, event)
    if blockers and not (act.seat.is_gm and {blocker.number for blocker in blockers} <= set(through)):
        rewind = reverse("rewind", args=[act.campaign.pk, event.number]) if act.seat.is_gm else ""
        raise Refusal(_blocked(act.seat, blockers[0]), panel=rewind)
    for step in move + blockers:
        if reason := why_not(act.seat, step):
            raise PermissionDenied(reason)
    _flip(act, "undo", sorted(move + blockers, key=lambda each: -each.number))


def plan(seat: Seat, event: Event) -> tuple[list[Event], list[Event]]:
    """The Events of this move, and every later one that would have to go with them."""
    standing = access.events(seat).filter(standing=True)
    first = standing.filter(number__in=event.targets) if event.targets else [event]
    move = list(standing.filter(group__in={each.group for each in first}))
    going = {each.number: each for each in move}
    fresh = move
    while fresh:
        clashing = standing.filter(number__in=_later_clashes(fresh, going))
        groups = set(clashing.values_list("group", flat=True))
        fresh = list(standing.filter(group__in=groups).exclude(number__in=going))
        going |= {each.number: each for each in fresh}
        if len(going) > MOST_REWOUND:
            raise Refusal(f"More than {MOST_REWOUND} later steps rest on that. Correct the numbers instead.")
    return move, [going[number] for number in sorted(going.keys() - {each.number for each in move})]


def _later_clashes(events: Iterable[Event], known: Iterable[int]) -> set[int]:
    found: set[int] = set()
    for event in events:
        later = _clashes(event).filter(number__gt=event.number, event__standing=True)
        numbers = later.exclude(number__in={*known, *found}).values_list("number", flat=True).distinct()
        found.update(numbers[: MOST_REWOUND + 1])
        if len(found) > MOST_REWOUND:
            break
    return found


def _clashes(event: Event) -> QuerySet[Touch]:
    """Where another Event wrote what this one read or wrote, or read what this one wrote."""
    # Lists, not subqueries: on tables that it has not yet analysed, Postgres runs those once for each row.
    touched = dict(event.touches.values_list("subject", "wrote"))
    wrote = Q(subject__in=[subject for subject in touched if touched[subject]])
    return Touch.objects.filter(wrote | Q(wrote=True), subject__in=list(touched))


def _redo(act: Act, undoing: Event) -> None:
    events = access.events(act.seat)
    targets = list(events.filter(number__in=undoing.targets).order_by("number"))
    for target in targets:
        clashes = _clashes(target).exclude(number__in=undoing.targets)
        later = clashes.filter(number__gt=target.number, event__standing=True)
        flipped = events.filter(number__lt=target.number, flipped_at__gt=target.number)
        changed = [each.number for each in flipped if each.standing != each.stood_at(target.number)]
        for blocking in (later, clashes.filter(number__in=changed)):
            if number := blocking.aggregate(first=Min("number"))["first"]:
                raise Refusal(_blocked(act.seat, events.get(number=number)))
    _flip(act, "redo", targets)


def _blocked(seat: Seat, blocker: Event) -> str:
    lines = visible(blocker.lines, seat)
    if not lines:
        return "Something else rests on that now. Ask the GM."
    if blocker.standing:
        return f"“{lines[0]['text']}” is in the way. That has to be undone first."
    return f"That rests on “{lines[0]['text']}”, which was undone. Redo that first."


def _flip(act: Act, kind: str, targets: list[Event]) -> None:
    """Take the targets back or bring them back, in the order given."""
    redo = kind == "redo"
    for target in targets:
        for image in target.images if redo else reversed(target.images):
            with act.recorder.write():
                _restore(image, image["after"] if redo else image["before"])
        act.event.topics += target.topics
    # The undo or redo that last moved these Events is cancelled by this one.
    earlier = access.events(act.seat).filter(number__in={target.flipped_at for target in targets})
    for event in [*targets, *earlier.filter(standing=True)]:
        event.standing = redo and not event.targets
        event.flips.append(act.event.number)
        event.flipped_at = act.event.number
        update_row(
            Event,
            event.pk,
            {"standing": event.standing, "flips": event.flips, "flipped_at": event.flipped_at},
        )
    act.event.targets = sorted(target.number for target in targets)
    for target in sorted(targets, key=lambda each: each.number):
        _quote(act, kind, target)


def _restore(image: Image, columns: Columns | None) -> None:
    model = apps.get_model(image["model"])
    rows: QuerySet[Model] = QuerySet(model)
    if columns is None:
        rows.filter(pk=image["pk"]).delete()
    elif image["before"] is None or image["after"] is None:
        rows.bulk_create([model(**columns)])
    else:
        update_row(model, image["pk"], columns)


def _quote(act: Act, kind: str, target: Event) -> None:
    """Name the target to each of its audiences by the first line that they read."""
    told_gms = told_others = False
    told: set[int] = set()
    for line in target.lines:
        to = line["to"]
        users = set() if told_others else set(to["users"]) - told
        audience = Audience(to["gms"] and not told_gms, to["others"] and not told_others, tuple(users))
        if audience != Audience():
            act.say(kind, f"{'Redid' if kind == 'redo' else 'Undid'}: {line['text']}", to=audience)
        told_gms, told_others, told = told_gms or to["gms"], told_others or to["others"], told | users
