from collections.abc import Mapping

from campaign.engine.context import ActionContext, gm_only
from religions.models import Temple


@gm_only
def found_temple(act: ActionContext, name: str, god: str, place: str = "") -> Temple:
    temple = Temple(name=name, god=act.book.gods[god].name, place=place)
    temple.save()
    act.say("temple", f"A temple of {temple.god} opens its doors: {temple}.")
    return temple


@gm_only
def change_temple(act: ActionContext, temple: Temple, changes: Mapping[str, str]) -> None:
    if changes:
        values = ", ".join(value or "none" for value in changes.values())
        act.say("temple", f"{temple} has a new {' and '.join(changes)}: {values}.")
    for name, value in changes.items():
        setattr(temple, name, value)
    temple.save()


@gm_only
def archive_temple(act: ActionContext, temple: Temple, archived: bool) -> None:
    if temple.archived != archived:
        temple.archived = archived
        temple.save()
        act.say("temple", f"{temple} {'closes' if archived else 'reopens'} its doors.")
