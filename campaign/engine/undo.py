"""General undo: put back the recorded columns, unless a later Event stands in the way.

The game is always what the standing Events made it, taken in order of number. An undo or a redo only
flips other Events between standing and not, so it never blocks anything by itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.apps import apps
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.urls import reverse
from django.utils.module_loading import import_string

from campaign import access
from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import RowImage
from campaign.engine.refusal import Refusal
from campaign.log import index
from campaign.log.lines import Audience, LineData, visible
from campaign.log.preparation import in_play_for
from campaign.log.summing import crowded
from campaign.log.undoings import VERBS, rounds_among
from campaign.models import Event, EventDependency
from plumbing.prepared import update_row

MOST_REWOUND = 500


def why_not(seat: Seat, event: Event) -> str:
    """Why this person may not undo this Event, whatever came after it. Empty if they may."""
    if event.number <= seat.campaign.undo_floor:
        return "That was before the site was upgraded or the campaign imported, so it cannot be undone."
    if not event.undoable:
        return "Chat and changes to the campaign's seats are not part of the game, so they stay."
    if seat.is_gm:
        return ""
    if seat.campaign.narrated and event.kind == "vote":
        return "That stands. To change a vote, vote again."
    if seat.campaign.narrated and (event.actor_id != seat.user.pk or event.by_gm or event.rolled):
        return "That stands. You can undo only your own bookkeeping."
    if not seat.plays or event.actor_id != seat.user.pk or event.by_gm:
        return "You can undo only what you did yourself. Ask the GM."
    return "Dice were rolled, so only the GM can undo that." if event.rolled else ""


def undo(act: ActionContext, event: Event, through: Sequence[int] = ()) -> None:
    """Undo an Event; undoing an undo is redo. A GM may name the blockers to rewind `through`."""
    if reason := why_not(act.seat, event):
        raise PermissionDenied(reason)
    if not event.standing:
        raise Refusal("That has already been undone.")
    _must_be_since_the_narrator(act.seat, event)
    if event.kind == "undo":
        _redo(act, event)
        return
    move = _move_of(act.seat, event)
    rewind = reverse("rewind", args=[act.campaign.pk, event.number]) if act.seat.is_gm else ""
    if act.seat.is_gm and through:
        blockers = _resting_on(act.seat, move)
        if not {blocker.number for blocker in blockers} <= set(through):
            raise Refusal(_blocked(act.seat, blockers[0]), panel=rewind)
    elif later := _later_clashes(move, [each.number for each in move]):
        _must_be_few(len(move) + len(later))
        first = access.events(act.seat).get(number=min(later))
        blockers = _resting_on(act.seat, move) if act.seat.is_gm and _is_automatic(first) else [first]
        if not (act.seat.is_gm and all(map(_is_automatic, blockers))):
            raise Refusal(_blocked(act.seat, first), panel=rewind)
    else:
        blockers = []
    for step in move + blockers:
        if reason := why_not(act.seat, step):
            raise PermissionDenied(reason)
    _flip(act, "undo", sorted(move + blockers, key=lambda each: -each.number))


def _is_automatic(event: Event) -> bool:
    """An answer on standing orders, or for someone away. Nobody's choice or dice are lost with it."""
    return not event.rolled and event.lines[0]["data"].get("default") in ("orders", "away")


def _must_be_since_the_narrator(seat: Seat, event: Event) -> None:
    """With no GM, nothing is taken back by one who has since learnt what came next."""
    if seat.campaign.narrated and not seat.is_gm:
        later = access.events(seat).filter(number__gt=event.number, undoable=True)
        if later.filter(Q(by_gm=True) | Q(rolled=True)).exists():
            raise Refusal("The story has moved on since, so that stands.")


@gm_only
def rewind_to(act: ActionContext, number: int) -> None:
    """Undo the Event with this number, and every one since."""
    standing = access.events(act.seat).filter(standing=True, undoable=True, number__gte=number)
    going = [each for each in standing.order_by("-number")[: MOST_REWOUND + 1] if not each.targets]
    _must_be_few(len(going))
    if reason := why_not(act.seat, going[-1]):
        raise Refusal(reason)
    _flip(act, "undo", going)


def plan(seat: Seat, event: Event) -> tuple[list[Event], list[Event]]:
    """The Events of this move, and every later one that would have to go with them."""
    move = _move_of(seat, event)
    return move, _resting_on(seat, move)


def _move_of(seat: Seat, event: Event) -> list[Event]:
    standing = access.events(seat).filter(standing=True)
    first = standing.filter(number__in=event.targets) if event.targets else [event]
    return list(standing.filter(group__in={each.group for each in first}))


def _resting_on(seat: Seat, move: list[Event]) -> list[Event]:
    """Each pass follows every subject to the end of the log, so more steps do not take more passes."""
    standing = access.events(seat).filter(standing=True)
    going = {each.number: each for each in move}
    fresh = move
    while later := _later_clashes(fresh, going):
        _must_be_few(len(going) + len(later))
        groups = set(standing.filter(number__in=later).values_list("group", flat=True))
        fresh = list(standing.filter(group__in=groups).exclude(number__in=going))
        going |= {each.number: each for each in fresh}
        _must_be_few(len(going))
    return [going[number] for number in sorted(going.keys() - {each.number for each in move})]


def _must_be_few(steps: int) -> None:
    if steps > MOST_REWOUND:
        raise Refusal(f"More than {MOST_REWOUND} later steps rest on that. Correct the numbers instead.")


def _touched(events: Iterable[Event]) -> dict[int, dict[str, bool]]:
    """By each Event's number: its subjects, and whether it wrote them."""
    found: dict[int, dict[str, bool]] = defaultdict(dict)
    rows = EventDependency.objects.filter(event__in=[each.pk for each in events])
    for number, subject, wrote in rows.values_list("number", "subject", "wrote"):
        found[number][subject] = wrote
    return found


def _later_clashes(events: Iterable[Event], known: Iterable[int]) -> set[int]:
    """Standing Events that wrote what an earlier one of `events` touched, or read what it wrote."""
    seen: dict[str, bool] = {}
    clashes = []
    # Lists, not subqueries: on tables that it has not yet analysed, Postgres runs those once for each row.
    for number, touched in sorted(_touched(events).items()):
        # Only the first to read a subject, and the first to write it, widen the search.
        if new := {each: wrote for each, wrote in touched.items() if wrote > seen.get(each, -1)}:
            written = Q(subject__in=[each for each in new if new[each]])
            clashes.append(Q(written | Q(wrote=True), subject__in=list(new), number__gt=number))
            seen |= new
    if not clashes:
        return set()
    later = EventDependency.objects.filter(Q(*clashes, _connector=Q.OR), event__standing=True)
    numbers = later.exclude(number__in=list(known)).values_list("number", flat=True).distinct()
    return set(numbers[: MOST_REWOUND + 1])


def _undone_beneath(seat: Seat, targets: list[Event]) -> set[int]:
    """Earlier Events that clash with one of `targets`, and have been undone or redone since it was made."""
    flipped = access.events(seat).select_related(None).only("number", "standing", "flips")
    flipped = flipped.filter(number__lt=targets[-1].number, flipped_at__gt=targets[0].number)
    earlier = list(flipped.exclude(number__in=[target.number for target in targets]))
    touched = _touched([*targets, *earlier]) if earlier else {}

    def clash(one: dict[str, bool], other: dict[str, bool]) -> bool:
        return any(one[subject] or other[subject] for subject in one.keys() & other.keys())

    return {
        each.number
        for each in earlier
        if any(
            each.number < target.number
            and each.standing != each.stood_at(target.number)
            and clash(touched[each.number], touched[target.number])
            for target in targets
        )
    }


def _redo(act: ActionContext, undoing: Event) -> None:
    events = access.events(act.seat)
    targets = list(events.filter(number__in=undoing.targets).order_by("number"))
    if blocking := _later_clashes(targets, undoing.targets) or _undone_beneath(act.seat, targets):
        raise Refusal(_blocked(act.seat, events.get(number=min(blocking))))
    _flip(act, "redo", targets)


def _blocked(seat: Seat, blocker: Event) -> str:
    lines = visible(blocker.lines, seat)
    if not lines:
        return "Something else rests on that now." + " Ask the GM." * (not seat.campaign.narrated)
    if blocker.standing:
        return f"“{lines[0]['text']}” is in the way. That has to be undone first."
    return f"That rests on “{lines[0]['text']}”, which was undone. Redo that first."


def _flip(act: ActionContext, kind: str, targets: list[Event]) -> None:
    """Take the targets back or bring them back, in the order given."""
    redo = kind == "redo"
    images = dict(Event.objects.filter(pk__in=[each.pk for each in targets]).values_list("pk", "images"))
    writes = [image for target in targets for image in _writes(images[target.pk], redo)]
    if import_string(settings.UNDO_CHECK)(act, kind, targets, writes):
        return
    with act.recorder.write():
        for image in writes:
            _restore(image)
    act.event.restored.extend(writes)
    for target in targets:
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
    index.after_flip(targets)
    act.event.targets = sorted(target.number for target in targets)
    rounds = rounds_among(targets)
    for target in sorted(targets, key=lambda each: each.number):
        _quote(act, kind, target, rounds[target.number])
    import_string(settings.AFTER_UNDO)(act, redo, targets)


def _writes(images: list[RowImage], redo: bool) -> list[RowImage]:
    if redo:
        return images
    return [{**image, "before": image["after"], "after": image["before"]} for image in reversed(images)]


def _restore(image: RowImage) -> None:
    model, columns = apps.get_model(image["model"]), image["after"]
    rows: QuerySet[Model] = QuerySet(model)
    if columns is None:
        rows.filter(pk=image["pk"]).delete()
    elif image["before"] is None:
        rows.bulk_create([model(**columns)])
    else:
        update_row(model, image["pk"], columns)


def _quote(act: ActionContext, kind: str, target: Event, rounds: list[int]) -> None:
    """Name the target to each of its audiences by the first line that they read."""
    told_gms = told_others = False
    told: set[int] = set()
    prepared = "gms" not in in_play_for(target.lines, target.by_gm)
    for line in crowded(target.lines):
        to = line["to"]
        users = set() if told_others else set(to["users"]) - told
        audience = Audience(to["gms"] and not told_gms, to["others"] and not told_others, tuple(users))
        if audience != Audience():
            data: LineData = {"player": line["data"]["player"]} if "player" in line["data"] else {}
            if prepared:
                data["prepared"] = True
            if rounds:
                data["rounds"] = rounds
            act.say(kind, f"{VERBS[kind]}: {line['text']}", *line["about"], to=audience, data=data)
        told_gms, told_others, told = told_gms or to["gms"], told_others or to["others"], told | users
