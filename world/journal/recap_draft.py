"""A night's Events, boiled down to a draft in Markdown that any player may read."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from django.conf import settings
from django.utils.module_loading import import_string

from accounts.models import User
from campaign import access
from campaign.access import Seat
from campaign.log.lines import Line, visible
from campaign.models import Membership, Role
from rules.clock import format_span
from rules.markdown.post_markup import BOLD, ITALIC
from rules.names import listed

MOST_POINTS = 15
LONGEST_POINT = 400
MOST_POSTS = 60
# What Story tells in people's own words, less table talk and whispers.
_TOLD = ("speech", "narration", "story")
# Awards and level-ups are often settled once the night has ended.
SETTLED_LATER = ("xp", "level")


def draft(seat: Seat, first: int, last: int, settled_by: int) -> str:
    """Events `first` to `last` are the night's. Those up to `settled_by` count for experience alone."""
    # Someone with no private lines reads just what every player reads, even one who joins later.
    anyone = Seat(User(), Membership(campaign=seat.campaign, role=Role.PLAYER))
    events = access.events(seat).filter(number__range=(first, settled_by)).order_by("number")
    lines: list[Line] = []
    times = []
    for number, now, standing, told in events.values_list("number", "game_time", "standing", "lines"):
        if number <= last:
            times.append(now)
        if standing:
            lines += [
                line for line in visible(told, anyone) if number <= last or line["kind"] in SETTLED_LATER
            ]
    passed = times[-1] - times[0] if times else 0
    parts = [f"Time passed in the game: {format_span(passed)}."] if passed > 0 else []
    parts += _story(lines)
    parts += [_section(title, points) for title, points in _sections(lines).items() if points]
    return "\n\n".join(parts) or "A quiet night."


def escaped(text: str) -> str:
    """One line in which nothing is Markdown, HTML, a wiki link or a secret's marker."""
    plain = re.sub(r"([\\`*_\[\]<>&~|{}#%^]|=(?==))", r"\\\1", " ".join(text.split()))
    # A marker is found before Markdown is read, so a backslash would not disarm it.
    plain = re.sub(r":(?=:|secret)", "&#58;", plain, flags=re.IGNORECASE)
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", plain)


def _story(lines: Sequence[Line]) -> list[str]:
    """Each post in turn. The outcomes follow in sections of their own."""
    posts = [line for line in lines if line["kind"] in _TOLD and not line["data"].get("deleted")]
    words = (import_string(settings.POST_AS_TEXT)(line, emphasis=True) for line in posts[:MOST_POSTS])
    more = [f"And {len(posts) - MOST_POSTS:,} more, in Story."] * (len(posts) > MOST_POSTS)
    return ["## The story", *(_prose(_cut(each)) for each in words), *more] if posts else []


def _prose(text: str) -> str:
    """Of a post's Markdown, only its lines, paragraphs and emphasis come back."""
    text = "\n".join(map(escaped, text.split("\n")))
    cut_open = sorted(
        (mark for mark in (ITALIC, BOLD) if text.count(mark) % 2), key=text.rindex, reverse=True
    )
    return (text + "".join(cut_open)).replace(ITALIC, "*").replace(BOLD, "**")


def _cut(text: str) -> str:
    return text[:LONGEST_POINT] + "…" * (len(text) > LONGEST_POINT)


def _sections(lines: Sequence[Line]) -> dict[str, list[str]]:
    def of(*kinds: str) -> list[str]:
        return [line["text"] for line in lines if line["kind"] in kinds]

    return {
        "Adventures": _adventures(lines),
        "Quests": of("quest"),
        "Discoveries": list(dict.fromkeys(of("reveal"))),
        "Fights": _fights(lines),
        "Deaths and returns": of("death", "resurrection"),
        "Loot": of("loot"),
        "Experience": _experience(lines) + of("level"),
    }


def _section(title: str, points: Sequence[str]) -> str:
    shown = [_cut(each) for each in points[:MOST_POINTS]]
    if points[MOST_POINTS:]:
        shown.append(f"And {len(points) - MOST_POINTS:,} more, in the log.")
    return f"## {title}\n\n" + "\n".join(f"- {escaped(each)}" for each in shown)


def _adventures(lines: Iterable[Line]) -> list[str]:
    """A point for each: whether it was begun that night, how much of it was seen, and how it ended."""
    by_title: dict[str, list[Line]] = {}
    for line in lines:
        if "adventure" in line["data"]:
            by_title.setdefault(line["data"]["adventure"], []).append(line)
    return [_adventure(title, told) for title, told in by_title.items()]


def _adventure(title: str, lines: Sequence[Line]) -> str:
    data = [line["data"] for line in lines]
    entered = lines[0]["kind"] == "adventure" and "ending" not in data[0]
    counts = (
        (sum(each.get("explored", 0) for each in data), "place", "explored"),
        (sum(each.get("secret_ways", 0) for each in data), "secret way", "found"),
    )
    deeds = ", ".join(f"{count:,} {noun}{'s' * (count > 1)} {verb}" for count, noun, verb in counts if count)
    endings = dict.fromkeys(each["ending"] for each in data if "ending" in each)
    opening = f"{'Entered' if entered else 'Went on in'} “{title}”{f': {deeds}' * bool(deeds)}."
    return f"{opening} It ended: {listed(endings)}." if endings else opening


def _fights(lines: Iterable[Line]) -> list[str]:
    """A point for each fight: who met, and how it ended."""
    points: list[str] = []
    # By the Event that began each: where its point is. Lines that 0.1.0 stored name none.
    unended: dict[int, int] = {}
    for line in lines:
        text, data = line["text"], line["data"]
        if "begins" in data:
            unended[data.get("opened", 0)] = len(points)
            points.append(data["begins"])
        elif "ends" in data:
            at = unended.pop(key if (key := data.get("opened", 0)) in unended else 0, None)
            if at is None:
                points.append(text)
            else:
                points[at] = text if data["ends"] == points[at] else f"{points[at]} {text}"
    return [point + " It is not over yet." * (at in unended.values()) for at, point in enumerate(points)]


def _experience(lines: Iterable[Line]) -> list[str]:
    """XP is summed for each character, and those with the same sum share a point."""
    sums: Counter[str] = Counter()
    others = []
    for line in lines:
        if "xp" in line["data"]:
            sums[line["data"]["name"]] += line["data"]["xp"]
        elif line["kind"] == "xp":
            others.append(line["text"])
    amounts = sorted(set(sums.values()) - {0}, reverse=True)
    who = {xp: listed(name for name in sums if sums[name] == xp) for xp in amounts}
    return [f"{abs(xp):,} XP {'for' if xp > 0 else 'lost by'} {who[xp]}." for xp in amounts] + others
