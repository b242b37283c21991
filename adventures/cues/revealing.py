"""The `reveal` step. The world is outside undo, so it follows the cue's Event in steps of its own."""

from collections.abc import Callable, Sequence
from functools import partial

from adventures.cues.scope import to_reveal
from campaign.access import Agent, Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS, LineData
from campaign.models import Event, Showing
from rules.adventures.cue_values import PICTURE
from world import access as world
from world.display import actions as display
from world.display.shown import Shown, on_table, shown
from world.maps.access import maps
from world.maps.actions import change_map
from world.models import Map, Page, Picture, Readers
from world.pictures.access import sees, uploads
from world.wiki.actions import write_page

LONGEST_CAPTION = 120


def reveal(act: ActionContext, name: str) -> None:
    found = to_reveal(act.seat, name)
    if found is None:
        raise Refusal(f"There is no page, map or picture called “{name}”.")
    data = LineData(reveals=f"{found._meta.model_name}:{found.pk}")
    if isinstance(found, Picture):
        data["caption"] = (
            picture["words"].strip()[:LONGEST_CAPTION] if (picture := PICTURE.match(name)) else ""
        )
        what = f"“{data['caption']}”" if data["caption"] else "a picture"
    else:
        data["readers"] = _readers(found)
        what = f"“{found}”"
    act.say("cue", f"The GM reveals {what}.", to=GMS, data=data)
    act.afterwards(_as_gm(act, partial(_show, data=data)))


def follow_undo(act: ActionContext, redo: bool, events: Sequence[Event]) -> None:
    """`settings.AFTER_UNDO` names this. The `events` are in the order in which they were flipped."""
    for event in events:
        for line in event.lines if redo else reversed(event.lines):
            if "reveals" in line["data"]:
                act.afterwards(_as_gm(act, partial(_show if redo else _take_back, data=line["data"])))


def as_shown(seat: Seat, data: LineData) -> Shown | None:
    """What a line revealed, as this person may see it now."""
    kind, _, pk = data["reveals"].partition(":")
    return shown(seat, Showing(caption=data.get("caption", ""), **{f"{kind}_id": int(pk)}))


def _as_gm(act: ActionContext, step: Callable[[ActionContext], None]) -> Callable[[ActionContext], None]:
    """A later step has the actor's seat, which with no GM is a player's."""

    def narrated(later: ActionContext) -> None:
        with later.as_agent(Agent("The narrator")):
            step(later)

    return narrated if act.campaign.narrated else step


def _readers(found: Page | Map) -> str:
    if isinstance(found, Page):
        return found.audience
    return (Readers.GMS if found.secret else Readers.EVERYONE).value


def _find(seat: Seat, key: str) -> Page | Map | Picture | None:
    kind, _, pk = key.partition(":")
    if kind == "picture":
        picture = uploads(seat).filter(pk=pk).first()
        return picture if picture and sees(seat, picture) else None
    return maps(seat).filter(pk=pk).first() if kind == "map" else world.pages(seat).filter(pk=pk).first()


def _show(act: ActionContext, data: LineData) -> None:
    found = _find(act.seat, data["reveals"])
    if isinstance(found, Page):
        display.show_page(act, found, reveal=True)
    elif isinstance(found, Map):
        display.show_map(act, found, reveal=True)
    elif found:
        display.show_picture(act, found, data["caption"])


def _take_back(act: ActionContext, data: LineData) -> None:
    """Whatever the GM has put on the table since, or done about its readers, stays."""
    kind, _, pk = data["reveals"].partition(":")
    if getattr(on_table(act.seat), f"{kind}_id") == int(pk):
        display.put_away(act, withdraw=True)
    if data.get("readers", Readers.EVERYONE) == Readers.EVERYONE:
        return
    found = _find(act.seat, data["reveals"])
    if isinstance(found, Map):
        change_map(act, found, found.name, secret=True)
    elif isinstance(found, Page) and found.audience == Readers.EVERYONE:
        chosen = (
            found.revisions.filter(audience=Readers.CHOSEN).order_by("pk").values_list("chosen", flat=True)
        )
        if data["readers"] == Readers.CHOSEN:
            write_page(act, found, audience=Readers.CHOSEN, chosen=chosen.last() or [])
        else:
            # A page that has been shared cannot become a private note again.
            write_page(act, found, audience=Readers.GMS)
