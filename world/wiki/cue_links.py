"""A link in a cue means what its step needs: `{fight [[Goblins]]}` is never the page about goblins."""

import re

from rules.adventures.cues import cue_spans
from world.wiki.links import LINK

# A place belongs to whichever adventure is under way, so a link to one stays as it was typed.
KINDS = {"fight": ("encounter", "monster"), "table": ("table",), "reveal": ("page", "map"), "go": ()}
_STEP = re.compile(rf"(?<![\w-])(?P<word>(?ai:{'|'.join(KINDS)})):?[\s>]*+(?P<link>{LINK.pattern})")


def kinds_wanted(text: str) -> dict[int, tuple[str, ...]]:
    """By where each such link starts."""
    return {
        step.start("link"): KINDS[step["word"].casefold()]
        for start, end in cue_spans(text)
        for step in _STEP.finditer(text, start, end)
    }
