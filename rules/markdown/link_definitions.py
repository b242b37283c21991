"""Lines such as `[name]: address "title"`, of which nothing is drawn unless a link uses them."""

import re

from rules.markdown.links import LINK
from rules.markdown.notes_markup import made

_READER = made(inline_definitions=True, store_labels=True)
_LIKELY = re.compile(r"^[ \t>*+.)0-9-]*+\[(?:[^\[\]\\]|\\.)*+\]:", re.MULTILINE)
_LINE_END = re.compile(r"\r\n?|\n")


def unused(text: str) -> list[tuple[int, int]]:
    """The start and end of the lines of each. Of two with one name, the second is never used."""
    if not _LIKELY.search(text):
        return []
    # A page's links are one word each by the time that it is drawn.
    tokens = _READER.parse(LINK.sub(lambda link: "x" * len(link[0]), text))
    used = {each.meta.get("label") for block in tokens for each in block.children or ()}
    breaks = list(_LINE_END.finditer(text))
    starts, ends = [0, *(it.end() for it in breaks)], [*(it.start() for it in breaks), len(text)]
    spans = []
    for token in tokens:
        if token.type == "definition" and token.map:
            if token.meta["id"] not in used:
                spans.append((starts[token.map[0]], ends[token.map[1] - 1]))
            used.discard(token.meta["id"])
    return spans
