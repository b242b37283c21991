"""What adventures add to the play screen: its context, and its live regions."""

from django.utils.functional import SimpleLazyObject

from adventures.cues.follow_ups import follow_ups
from adventures.play.delve import Delve, delve_of
from adventures.play.scene import Scene
from adventures.screen.key import Key
from adventures.screen.notes import ScreenNotes
from adventures.topics import MAP, POINTERS
from campaign.access import Seat
from campaign.live.pages import Regions
from parties.models import Party


def at_table(seat: Seat, party: Party) -> tuple[dict[str, object], Regions]:
    """A round of a fight redraws only what it can have changed, and with no adventure that is nothing."""
    if seat.game.adventuring is None:
        return {}, {}
    delve = delve_of(seat, party)
    context: dict[str, object] = {
        "scene": delve and Scene(delve),
        "follow_ups": SimpleLazyObject(lambda: follow_ups(seat, delve)),
    }
    if delve:
        context["backdrop"] = SimpleLazyObject(lambda: Scene(delve).backdrop)
    own = {"adventures", "parties"}
    closable = {"characters"} if delve and _turns_on_people(delve) else set()
    regions = {
        "adventures/play/place.html": own | {POINTERS} | closable,
        "adventures/maps/base.html": {MAP, "parties"} if seat.is_gm else own | closable,
        "adventures/maps/marks.html": own | {POINTERS} | closable,
        "adventures/turns/light.html": own | ({"characters", "campaign"} if delve else set()),
        "adventures/cues/follow_ups.html": own | ({"characters", "combat"} if seat.is_gm else set()),
    }
    if seat.is_gm:
        context |= {"key": delve and Key(delve, delve.place), "screen": ScreenNotes(seat, party)}
        regions["adventures/screen/key.html"] = (
            own | {POINTERS} | ({"characters", "campaign", "combat", "world"} if delve else set())
        )
        regions["adventures/screen/pad_cues.html"] = own | ({"characters"} if delve else set())
        regions["adventures/screen/pinned.html"] = {"world"}
    return context, regions


def _turns_on_people(delve: Delve) -> bool:
    return any(way.condition for way in delve.place.parts.exits)
