"""From the Markdown that someone typed to the text and data of a line.

The text holds only what all its readers may read. A link is stored as its words, and its key is in the data.
"""

from collections.abc import Callable

from django.utils.functional import cached_property

from campaign.access import Seat
from campaign.chat.commands import read
from campaign.engine.refusal import Refusal
from campaign.log.lines import LineData
from rules.markdown.post_marks import Mark, bracketed, looks_like_dice, marks, replaced
from table.posts import mentions
from table.posts.reading import ROLLS
from world.pictures import access as pictures
from world.wiki.directory import Directory
from world.wiki.links import Address

MOST_ROLLS, MOST_PICTURES, MOST_LINKS = 30, 12, 200
KEYS = ("links", "results", "pictures", "mentions", "mentioned")
# From a command and its dice to the words that stand for them, and how they came out.
Roller = Callable[[str, str], tuple[str, str]]


class Composer:
    """For one line. `earlier` gives the keys of the links that it had before an edit, by their words."""

    def __init__(self, seat: Seat, roll: Roller, earlier: dict[str, str] | None = None) -> None:
        self.seat, self.roll, self.earlier = seat, roll, earlier or {}
        self.data: LineData = {"post": True}

    def compose(self, typed: str) -> tuple[str, LineData]:
        text = replaced(typed, self._stored)
        if "@" in text or "＠" in text:
            users = mentions.users_by_name(self.seat)
            if names := sorted({mark["name"] for mark in marks(text, users) if mark["name"]}):
                meant = {pk for name in names for pk in users.get(name.lower(), ())}
                self.data |= {"mentions": names, "mentioned": sorted(meant - {self.seat.user.pk})}
        return text, self.data

    @cached_property
    def _directory(self) -> Directory:
        return Directory(self.seat)

    def _stored(self, mark: Mark) -> str:
        if mark["picture"]:
            return self._picture(mark)
        inside = (mark["inside"] or "").strip()
        if not inside:
            return mark[0]
        command, dice = read(inside)
        if command in ROLLS:
            return self._roll(command, dice)
        if command:
            raise Refusal("Only dice and links go between [[ and ]], so nothing was said.", "text")
        may_be_dice = "|" not in inside and inside not in self.earlier and looks_like_dice(inside)
        if may_be_dice and not self._directory.follow(Address.of(inside), afresh=True).target:
            return self._roll("roll", inside)
        return self._link(inside)

    def _roll(self, command: str, dice: str) -> str:
        results = self.data.setdefault("results", [])
        _must_have_room(len(results), MOST_ROLLS, "rolls")
        words, result = self.roll(command, dice)
        results.append(result)
        return bracketed(f"/r {words}")

    def _link(self, inside: str) -> str:
        links = self.data.setdefault("links", [])
        _must_have_room(len(links), MOST_LINKS, "links")
        to, _, label = (each.strip() for each in inside.replace("\\|", "|").partition("|"))
        lead = self._directory.follow(Address.of(to), afresh=True)
        # With a slash in front, a link's words would pass for a roll.
        words = (label or (lead.words if lead.target else to)).lstrip("/ ") or "…"
        if lead.target:
            heading = lead.heading if lead.target.kind == "page" else ""
            links.append(str(Address(lead.target.key, heading=heading)))
        else:
            links.append(self.earlier.get(words, ""))
        return bracketed(words)

    def _picture(self, mark: Mark) -> str:
        """Anyone can type an address, so it counts only if they may have that picture."""
        held = self.data.setdefault("pictures", [])
        _must_have_room(len(held), MOST_PICTURES, "pictures")
        found = pictures.uploads(self.seat).filter(pk=mark["picture"]).first()
        if not (found and pictures.sees(self.seat, found) and pictures.may_keep(self.seat, found)):
            raise Refusal(
                "A picture in this post is not in the campaign. Take it out, or add it again.", "text"
            )
        held.append((found.pk, found.width, found.height, found.name[:12]))
        return f"![{mark['alt']}]({found.address})"


def _must_have_room(count: int, most: int, what: str) -> None:
    if count >= most:
        raise Refusal(f"A post holds up to {most} {what}. Split it.", "text")
