"""A post's Markdown as HTML and as plain text. Its marks wait as numbers between private-use characters."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import unescape
from threading import Lock

import nh3
from markdown_it import MarkdownIt

from rules.markdown.post_marks import each_line

# People indent a paragraph, rule off a line and write "[Tom]: hello", and mean no markup by any of them.
_UNMEANT = ["code", "lheading", "reference", "image"]
_MARKDOWN, _NO_TABLES = (
    MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(more).disable(_UNMEANT)
    for more in (["strikethrough", "table"], ["strikethrough"])
)
# A table's short rows are filled out, so a few characters could ask for very many cells.
_MOST_CELLS = 10_000
_SLOT = re.compile("\ue000([0-9]+)\ue001")
_NO_SLOTS = str.maketrans("\ue000\ue001", "\ufffd\ufffd")
# Markdown would turn these entities into the ends of a slot.
_SPELT_SLOT = re.compile(r"&(?=#(?:0*5734[45]|x0*e00[01]);)", re.IGNORECASE)
_TAG = re.compile("<[^>]*>")
_HEADING = re.compile("<(/?)h[1-6]>")
_BREAKS = (
    ("<li>\n<p>", "- "),
    ("<li>", "- "),
    ("</p>", "\n"),
    ("</td>\n<td>", " | "),
    ("</th>\n<th>", " | "),
)
# "1984. It was a year" begins no list.
_YEAR = re.compile(r"^([ >]*+[0-9]{3,9})(?=[.)](?:\s|$))")
ITALIC, BOLD = "\ue002", "\ue003"
_EMPHASIS = (("<em>", ITALIC), ("</em>", ITALIC), ("<strong>", BOLD), ("</strong>", BOLD))
# Most talk is a line with nothing in it for Markdown to read.
_BARE = re.compile(r"[^\W\d_](?:[^\W_]|[ ,.;?!'’“”])*+(?<! )")
_parsing = [Lock() for _ in range(32)]


def without_slots(text: str) -> str:
    return _SPELT_SLOT.sub("&amp;", text.translate(_NO_SLOTS))


def slot(number: int) -> str:
    return f"\ue000{number}\ue001"


def html(slotted: str, fillings: Sequence[str]) -> str:
    """The `fillings` are HTML."""
    return _filled(_parsed(slotted), fillings)


def plain(slotted: str, fillings: Sequence[str], emphasis: bool = False) -> str:
    """With `emphasis`, `ITALIC` and `BOLD` stand at each end of such words."""
    drawn = _parsed(slotted)
    for tags, sign in _BREAKS + _EMPHASIS * emphasis:
        drawn = drawn.replace(tags, sign)
    return _filled(re.sub(r"\n{3,}", "\n\n", unescape(_TAG.sub("", drawn))), fillings).strip()


def _filled(text: str, fillings: Sequence[str]) -> str:
    return _SLOT.sub(lambda found: "".join(fillings[int(found[1]) : int(found[1]) + 1]), text)


def _parsed(slotted: str) -> str:
    if _BARE.fullmatch(slotted):
        return f"<p>{slotted}</p>\n"
    # Every screen asks for a new post at once, and the others wait for the first.
    with _parsing[hash(slotted) % len(_parsing)]:
        return _parse(slotted)


@lru_cache(maxsize=256)
def _parse(slotted: str) -> str:
    lines = slotted.split("\n")
    markdown = _NO_TABLES if len(lines) * max(line.count("|") for line in lines) > _MOST_CELLS else _MARKDOWN
    slotted = each_line(slotted, lambda line, first: _YEAR.sub(r"\1\\", line))
    drawn = _TAG.sub(lambda tag: _SLOT.sub("", tag[0]), markdown.render(slotted))
    clean = nh3.clean(drawn, url_schemes={"http", "https", "mailto"})
    # A post's headings are no part of the page's outline.
    return _HEADING.sub(lambda tag: "</strong></p>" if tag[1] else '<p class="post-title"><strong>', clean)
