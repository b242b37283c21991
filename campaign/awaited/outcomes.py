"""News: what became of a request, that the rolls a GM asked for are in, and what an action has to tell."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any

from campaign.access import Seat
from campaign.awaited.waits import BySource, Wait
from campaign.engine.context import ActionContext
from campaign.log.lines import visible
from campaign.models import Event

OUTCOMES = "outcomes"
KEPT = timedelta(days=30)
MOST = 100
LONGEST = 200
_ROLLS = {"save", "reroll", "test", "opposed"}


def tell(act: ActionContext, what: str, text: str, user_ids: Iterable[int | None], **more: Any) -> None:
    """None stands for the GMs. News that is `aside` takes the place of their last of its sort."""
    others = set(user_ids) - {act.event.actor_id or 0}
    act.event.news.extend(Wait(what, str(act.event.number), text, pk, **more) for pk in others)


def outcomes(seat: Seat, event: Event, before: BySource, after: BySource) -> list[Wait]:
    """The earlier ones that still hold, and those of this Event."""
    was, waits = _sourced(before), _sourced(after)
    ended = [wait for identity, wait in was.items() if identity not in waits]
    rolling = any(wait.what in _ROLLS and wait.user_id for wait in waits.values())
    now = event.at.timestamp()
    new = [*_answers(seat, event, ended), *event.news]
    replaced = {(wait.what, wait.user_id) for wait in event.news if wait.aside}
    rolled = any(wait.what in _ROLLS and wait.user_id for wait in ended)
    if rolled and not rolling and not (event.actor and event.by_gm) and not seat.campaign.narrated:
        new.append(Wait("rolled", str(event.number), "The rolls that you asked for are in"))
    # An undo brings the wait back, and what was said of it no longer holds.
    standing = [
        wait
        for wait in before.get(OUTCOMES, ())
        if (wait.until or 0) > now
        and not (wait.what == "rolled" and rolling)
        and wait.key not in waits
        and wait.number not in event.targets
        and (wait.what, wait.user_id) not in replaced
        and not (new and all(wait.is_stale_for(each) for each in seat.members if wait.is_for(each)))
    ]
    lapse = now + KEPT.total_seconds()
    dated = [
        replace(wait, news=wait.news or "seen", number=event.number, began=now, until=lapse) for wait in new
    ]
    # Whoever is called to the table will see there what is plain to see.
    called = {wait.user_id for wait in waits.values() if not (wait.news or wait.aside)}
    due = (wait for wait in [*standing, *dated] if not (wait.aside and wait.user_id in called))
    return list({wait.identity: wait for wait in due}.values())[-MOST:]


def _sourced(waits: BySource) -> dict[str, Wait]:
    return {wait.identity: wait for name, listed in waits.items() if name != OUTCOMES for wait in listed}


def _answers(seat: Seat, event: Event, ended: list[Wait]) -> Iterator[Wait]:
    """In the words of the log, as whoever asked reads them there."""
    for wait in ended:
        if wait.asker_id in (None, event.actor_id):
            continue
        for member in (each for each in seat.members if each.user_id == wait.asker_id):
            lines = visible(event.lines, Seat(member.user, member))
            about = [line for line in lines if wait.character_id in line["about"]] or lines
            text = about[0]["text"] if about else f"{wait.name}'s request no longer waits for the GM"
            cut = text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"
            yield Wait("outcome", wait.identity, cut, member.user_id, url=wait.asker_url)
