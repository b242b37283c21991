from collections.abc import Mapping

from campaign.engine.perform import ActionContext
from religions.models import Temple


def found_temple(act: ActionContext, name: str, god: str, place: str = "") -> Temple:
    act.seat.must_be_gm()
    temple = Temple(name=name, god=act.book.gods[god].name, place=place)
    temple.save()
    act.say("temple", f"A temple of {temple.god} opens its doors: {temple}.")
    return temple


def change_temple(act: ActionContext, temple: Temple, changes: Mapping[str, str]) -> None:
    act.seat.must_be_gm()
    if changes:
        values = ", ".join(value or "none" for value in changes.values())
        act.say("temple", f"{temple} has a new {' and '.join(changes)}: {values}.")
    for name, value in changes.items():
        setattr(temple, name, value)
    temple.save()


def archive_temple(act: ActionContext, temple: Temple, archived: bool) -> None:
    act.seat.must_be_gm()
    if temple.archived != archived:
        temple.archived = archived
        temple.save()
        act.say("temple", f"{temple} {'closes' if archived else 'reopens'} its doors.")
