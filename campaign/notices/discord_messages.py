"""An Event as a spectator reads it, in Discord's Markdown and within its length."""

import re
from collections.abc import Iterable, Iterator

from accounts.models import User
from campaign.access import Seat
from campaign.log.lines import Line, visible
from campaign.models import Event, Membership, Role

# A label, and the kinds of line that it covers.
TOPICS = {
    "rolls": ("Public rolls", ("roll", "save", "test")),
    "rounds": ("Rounds of a fight", ("round",)),
    "levels": ("Level-ups", ("level",)),
}
# Discord takes 2,000 characters. Counting UTF-16 units keeps within that however it counts an emoji.
LONGEST = 2000
MARKUP = re.compile(r"[\\*_~`|<>#\[\]@:-]|(?<=^\d)\.|^\+")


def chosen(event: Event, topics: Iterable[str]) -> list[Line]:
    kinds = {kind for topic in topics for kind in TOPICS[topic][1]}
    stranger = Seat(User(), Membership(role=Role.SPECTATOR))
    return [line for line in visible(event.lines, stranger) if line["kind"] in kinds and not line["folded"]]


def messages(event: Event, topics: Iterable[str]) -> list[str]:
    lines = [_worded(line) for line in chosen(event, topics)]
    if not (lines and event.standing):
        return []
    who = escaped(event.actor.username if event.actor else "Someone")
    typed = event.typed and any(line["throws"] for line in chosen(event, topics))
    return list(_packed([f"**{who}**" + (" (real dice)" if typed else ""), *lines]))


def escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _worded(line: Line) -> str:
    parts = [escaped(line["text"])]
    for throw in line["throws"]:
        faces = (str(value) if kept else f"~~{value}~~" for _, value, kept, *_ in throw["faces"])
        parts.append(f"\\[{', '.join(faces)}\\]")
    if line["total"] is not None:
        parts.append(f"→ **{line['total']}**")
    if line["outcome"]:
        parts.append(f"({escaped(line['outcome'])})")
    return " ".join(parts)


def _packed(lines: Iterable[str]) -> Iterator[str]:
    message = ""
    for piece in (piece for line in lines for piece in _pieces(line)):
        if message and _length(message) + 1 + _length(piece) > LONGEST:
            yield message
            message = ""
        message = f"{message}\n{piece}" if message else piece
    yield message


def _pieces(line: str) -> list[str]:
    """A line too long for one message is cut, but never between a backslash and what it escapes."""
    return [line] if _length(line) <= LONGEST else re.findall(r"(?:\\.|.){1,600}", line)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
