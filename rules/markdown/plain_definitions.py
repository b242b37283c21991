"""A player's footnote or link definition that nothing uses is stored with a backslash, and so is drawn."""

import re

from rules.markdown import passages

_ESCAPED = re.compile(r"^([ \t>*+.)0-9-]*+)\\(?=\[[^\[\]]*+\]:)", re.MULTILINE)
_ROUNDS = 3


def escaped(text: str) -> str:
    # Once one is text, what it held may be a definition in its turn.
    for _ in range(_ROUNDS if "]:" in text else 0):
        starts = [text.index("[", each.start) for each in passages.find(text) if each.unused]
        text = "\\".join(text[at:end] for at, end in zip([0, *starts], [*starts, len(text)], strict=True))
    return text


def as_typed(text: str) -> str:
    """For an editor: without the backslashes, provided that saving would put back just those."""
    bare = _ESCAPED.sub(r"\1", text)
    return bare if bare == text or escaped(bare) == text else text
