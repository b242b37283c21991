"""A link in a cue means what its step needs: `{fight [[Goblins]]}` is never the page about goblins."""

import re

from rules.adventures.cues import cue_spans
from rules.markdown.links import LINK

# In any other step a link stays as it was typed. A place, for one, is of whichever adventure is under way.
KINDS = {"fight": ("encounter", "monster"), "table": ("table",), "reveal": ("page", "map")}
_STEP = re.compile(rf"(?:(?<![\w-])(?P<word>(?ai:{'|'.join(KINDS)})):?[\s>]*+)?(?P<link>{LINK.pattern})")


def kinds_wanted(text: str) -> dict[int, tuple[str, ...]]:
    """By where each link in a cue starts."""
    return {
        step.start("link"): KINDS[step["word"].lower()] if step["word"] else ()
        for start, end in cue_spans(text)
        for step in _STEP.finditer(text, start, end)
    }
