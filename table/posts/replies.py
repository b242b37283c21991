"""Where the answer to an entry belongs, so that a link to a secret never opens a box that tells everyone."""

from dataclasses import dataclass

from campaign import access
from campaign.access import Seat
from campaign.log.lines import Line, visible
from campaign.models import SideScene
from table.posts.plain import KINDS

# Nobody has this id, so the box refuses until another hearer is chosen.
_GONE = ("0", "Whisper: someone who has left")


@dataclass(frozen=True)
class Reply:
    """A value and a label for each list of the box that is not to stay on its first choice."""

    scene: tuple[str, str] | None = None
    to: tuple[str, str] | None = None

    @property
    def lists(self) -> dict[str, tuple[str, str]]:
        return {name: choice for name, choice in vars(self).items() if choice}


def reply_to(seat: Seat, number: int) -> Reply:
    event = access.events(seat).filter(number=number).first() if number else None
    lines = visible(event.lines, seat) if event else []
    if not (event and lines):
        return Reply()
    whispers = [line for line in lines if _whispered(seat, line)]
    return Reply(_scene(seat, lines[0]), _hearer(seat, whispers[0], event.actor_id) if whispers else None)


def _whispered(seat: Seat, line: Line) -> bool:
    data, spoken = line["data"], line["kind"] in KINDS or line["kind"] == "question"
    if data.get("aside"):
        return seat.user.pk in data.get("mentioned", ())
    return spoken and bool(line["to"]["users"]) and not (line["to"]["others"] or data.get("narrowed"))


def _scene(seat: Seat, line: Line) -> tuple[str, str] | None:
    """One that has closed is chosen too, and the post is then refused."""
    number = line["data"].get("scene")
    if not number or SideScene.objects.filter(campaign=seat.campaign, number=number, shown=True).exists():
        return None
    return str(number), f"Side scene: {line['data'].get('scene_title', '')} (ended)"


def _hearer(seat: Seat, line: Line, author: int | None) -> tuple[str, str]:
    """Its author, or else whom the reader whispered it to."""
    others = [each for each in seat.members if each.user_id != seat.user.pk]
    if author == seat.user.pk:
        found = [it for it in others if it.user_id in line["to"]["users"] or (it.is_gm and line["to"]["gms"])]
    else:
        found = [each for each in others if each.user_id == author]
    return (str(found[0].pk), f"Whisper: {found[0]}") if found else _GONE
