"""Which lines of an Event tell the story. The rest are bookkeeping or preparation."""

from collections.abc import Sequence

from campaign.log.lines import Line

TALK = "chat"
POSTS = frozenset({TALK, "speech", "narration", "whisper"})
_ALWAYS = POSTS | {"question", "story", "move", "save", "test", "death", "resurrection", "level"}
# When only GMs read one of these, it is a note to them.
_IF_SHARED = frozenset({"loot", "cast", "quest", "reveal", "search", "scene"})
_MARKED = {"fight": {"begins", "ends"}, "adventure": {"adventure"}, "round": {"leaves"}, "harm": {"falls"}}


def told(lines: Sequence[Line]) -> list[Line]:
    """Give it all the lines of an Event, and pass the result through `visible`."""
    # Other dice, such as those for a trap's harm, are working.
    rolled = bool(lines) and (lines[0]["kind"] == "roll" or lines[0]["kind"] in POSTS)
    found = any("secret_ways" in line["data"] for line in lines)
    also = {*["roll"] * rolled, *["search"] * found}
    return [line for line in lines if line["kind"] in also or _tells(line) if not _tucked_away(line)]


def heads_round(line: Line) -> bool:
    """A round's other lines are each about someone."""
    return line["kind"] == "round" and not (line["about"] or line["folded"] or line["data"].get("leaves"))


def _tucked_away(line: Line) -> bool:
    """Several rounds in one go fold all but the last, and whoever falls or flees in them still counts."""
    return line["folded"] and line["kind"] != "death" and line["data"].keys().isdisjoint(("falls", "leaves"))


def _tells(line: Line) -> bool:
    kind, to = line["kind"], line["to"]
    if kind in _IF_SHARED:
        # An import leaves a side scene no players.
        return to["others"] or bool(to["users"]) or "narrowed" in line["data"]
    return kind in _ALWAYS or heads_round(line) or not _MARKED.get(kind, set()).isdisjoint(line["data"])
