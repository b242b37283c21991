"""Taking lines of the log back from the players, in every index and on every open page."""

from collections.abc import Callable, Collection

from campaign.engine.context import ActionContext
from campaign.log import index, search
from campaign.log.lines import Audience, Line
from campaign.models import Event, EventWords, LogIndexEntry
from plumbing.words import words

TOPIC = "withdrawn"
# With more words than this, reading the index once is quicker than searching it for each.
_FEW = 5


def revise(
    act: ActionContext, names: Collection[str], revised: Callable[[Line], Line]
) -> list[tuple[Line, Line]]:
    """Pass through `revised` the lines about the world and its recaps that may hold one of the `names`.

    Returns those that changed, as they were and as they are.
    """
    changes: list[tuple[Line, Line]] = []
    for event in _naming(act, names):
        lines = [revised(line) if line["to"]["gms"] else line for line in event.lines]
        if lines == event.lines:
            continue
        changes += [pair for pair in zip(event.lines, lines, strict=True) if pair[0] != pair[1]]
        rewrite(act, event, lines)
    return changes


def rewrite(act: ActionContext, event: Event, lines: list[Line]) -> None:
    index.remove(event)
    # Open pages redraw an entry that was flipped after they drew it.
    event.lines, event.flipped_at = lines, act.event.number
    event.save(update_fields=["lines", "flipped_at"])
    index.add(event)
    search.index_again(event)
    act.outside_undo(TOPIC)


def revised_number(event: Event) -> int:
    """That of the post to which this Event added a mention, or else its own."""
    return next((line["data"]["revises"] for line in event.lines if "revises" in line["data"]), event.number)


def narrowed(line: Line, keep: Audience) -> Line:
    """For those of its readers who are in `keep`, and the GMs."""
    if keep.others:
        return line
    users = keep.users if line["to"]["others"] else set(keep.users) & set(line["to"]["users"])
    return {**line, "to": Audience(gms=True, users=tuple(users)).stored()}


def _naming(act: ActionContext, names: Collection[str]) -> list[Event]:
    headings = [index.heading("gms", family, 0) for family in ("world", "time")]
    filed = LogIndexEntry.objects.filter(campaign=act.campaign, heading__in=headings)
    rows = EventWords.objects.filter(campaign=act.campaign, number__in=filed.values("number"))
    needles = {max(words(name), key=len, default="") for name in names}
    if len(needles) <= _FEW:
        ids = {pk for word in needles for pk in rows.filter(gms__contains=word).values_list("pk", flat=True)}
    else:
        ids = {pk for pk, text in rows.values_list("pk", "gms") if any(map(text.__contains__, needles))}
    return list(Event.objects.filter(pk__in=ids, undoable=False).defer("images"))
