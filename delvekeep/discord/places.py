"""Where something was asked, and where what is typed on Discord goes."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign import access, scenes
from campaign.access import Seat
from campaign.awaited.waits import Wait, waiting_for
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.notices.wording import asks_in_a_whisper, scene_of
from rules.names import name_key, quoted
from table.posts.asking import PROMPT

TABLE, AT_THE_TABLE = "table", "At the table"


def asked_where(seat: Seat, waits: list[Wait]) -> dict[str, str]:
    """By identity, for those that were not asked before the whole table."""
    events = access.events(seat).filter(number__in={wait.number for wait in waits}).defer("images")
    by_number, found = {event.number: event for event in events}, {}
    for wait in (each for each in waits if each.number in by_number):
        event = by_number[wait.number]
        scene = scene_of(event.lines, seat.membership)
        parts = ["in a whisper"] if wait.what == PROMPT and asks_in_a_whisper(event) else []
        if where := " ".join([*parts, f"in the side scene “{scene}”"] if scene else parts):
            found[wait.identity] = where
    return found


def offered(seat: Seat) -> list[tuple[str, str]]:
    return [*((each.title, f"#{each.number}") for each in scenes.open_to(seat)), (AT_THE_TABLE, TABLE)]


@contextmanager
def going_to(act: ActionContext, typed: str) -> Iterator[None]:
    """Discord has no box that shows where a post will go, so nothing becomes public by default."""
    with untracked_reads():
        scene = _scene(act.seat, typed) if typed else None
        doubt = "" if typed else _doubt(act.seat)
    with scenes.within(act, scene):
        yield
    if doubt and any(line["to"]["others"] for line in act.event.lines):
        raise Refusal(f"{doubt} Nothing was sent. For everyone to read it, set where to {AT_THE_TABLE}.")


def _scene(seat: Seat, typed: str) -> int | None:
    places, key = offered(seat), name_key(typed)
    found = [value for _, value in places if value == typed]
    found = found or [value for name, value in places if name_key(name) == key]
    if len(found) != 1:
        names = ", ".join(name for name, _ in places)
        raise Refusal(f"{quoted(typed)} is not one place that is open to you. Choose from: {names}.")
    return None if found[0] == TABLE else int(found[0][1:])


def _doubt(seat: Seat) -> str:
    """Why a player may not mean this for everyone."""
    questions = [wait for wait in waiting_for(seat.membership) if wait.what == PROMPT]
    for where in asked_where(seat, questions).values() if questions else ():
        if where.startswith("in a whisper") or not scenes.open_to(seat):
            return f"You were asked {where}. To answer in private, use /say and begin its text with /gm."
        return f"You were asked {where}. To answer there, choose it in the option called where."
    for scene in () if seat.is_gm else scenes.open_to(seat):
        return f"You are in the side scene “{scene}”. To post there, choose it in the option called where."
    return ""
