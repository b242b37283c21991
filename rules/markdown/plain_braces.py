"""Braces that only look like a cue, as a player's do, are stored with a backslash before them."""

import re

from rules.adventures.cues import CUE_WORD, cue_spans
from rules.markdown import passages

_OPENER = re.compile(rf"\\.|(?P<brace>\{{)(?={CUE_WORD})")
_ESCAPED = re.compile(rf"\\(?P<brace>\{{)(?={CUE_WORD})|\\.")


def escaped(text: str) -> str:
    """It reads the same, and holds no cue."""
    if "{" not in text:
        return text
    starts = [start for start, _ in cue_spans(text)]
    text = "\\".join(text[start:end] for start, end in zip([0, *starts], [*starts, len(text)], strict=True))
    # A backtick inside braces, or a fence inside a passage, may have made a later cue seem to be code.
    if any(cue_spans(text)) or any(each.cue for each in passages.find(text)):
        return _OPENER.sub(lambda found: "\\{" if found["brace"] else found[0], text)
    return text


def unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: found["brace"] or found[0], text)


def as_typed(text: str) -> str:
    """For an editor: without the backslashes, provided that saving would put back just those."""
    bare = unescaped(text)
    return bare if bare == text or escaped(bare) == text else text
