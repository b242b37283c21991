"""What the tree and the cards need of a page, worked out when it is saved."""

import re
from html import unescape

from plumbing.words import fold
from rules.markdown import footnotes, passages
from rules.markdown.links import LINK
from world.models import Page
from world.wiki.links import Address, own_words, written

OPENING, MOST_PICTURES = 160, 3
_READ = 4000
_NUMBER = re.compile(r"\d+")
_FENCED = re.compile(r"^(```|~~~).*?(?:^\1|\Z)", re.MULTILINE | re.DOTALL)
# Headings, tables, rules, and the definitions of footnotes and links.
_NOT_PROSE = re.compile(r"#{1,6}(?: |$)|\||[-=*_ ]{3,}$|\[[^\[\]]+\]:")
_LINE_MARKS = re.compile(r"^[>\s]*(?:\[![\w-]+\][+-]?|(?:[-*+]|\d+[.)]) +(?:\[.\] )?)?|\s\^[\w-]+$")
_UNREAD = re.compile(r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)|\[\^[^\[\]]*\]|</?[a-z][^<>]*>")
_ITEM = re.compile(r"[>\s]*(?:[-*+]|\d+[.)]) ")
_INLINE_NOTE = re.compile(r" ?\^\[(?:[^\[\]]|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+(?:\]|\Z)")
_ADDRESSED = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_MARKS = re.compile(r"\\([^\w\s])|(?<!\s)\*+|\*+(?![\s*])|`|~~|==|(?<!\w)_+|_+(?!\w)")


def sort_key(title: str) -> str:
    """“Session 2” comes before “Session 10”. In hexadecimal, which every database orders alike."""

    def counted(number: re.Match[str]) -> str:
        digits = "".join(str(int(digit)) for digit in number[0]).lstrip("0")
        return f"{len(digits):03}{digits}"

    return _NUMBER.sub(counted, " ".join(fold(title).split())).encode().hex()


def opening(open_text: str) -> str:
    """Its first words. A link with no words of its own stays a key, since its name depends on the reader."""
    text = _FENCED.sub("", passages.MARKER.sub(" ", open_text.lstrip()[:_READ]))
    if len(open_text) > _READ and text.rfind("[[") > text.rfind("]]"):
        text = text[: text.rfind("[[")]
    prose = _INLINE_NOTE.sub("", _joined(footnotes.taken_out(text, footnotes.definitions(text))))
    prose = _ADDRESSED.sub(r"\1", LINK.sub(_worded, _UNREAD.sub("", prose)))
    prose = " ".join(unescape(_MARKS.sub(lambda mark: mark[1] or "", prose)).split())
    if len(prose) <= OPENING:
        return prose
    end = next((link.end() for link in LINK.finditer(prose) if link.start() < OPENING <= link.end()), 0)
    space = prose.rfind(" ", OPENING - 20, OPENING)
    return (
        prose[: end or (space if space > prose.rfind("]]", 0, OPENING) else OPENING)].rstrip("….,;:· ") + "…"
    )


def _joined(text: str) -> str:
    """A dot parts an item of a list from its neighbours, unless a stop does."""
    parts, after_item = list[str](), False
    for source in text.split("\n"):
        line, is_item = _LINE_MARKS.sub("", source).strip(), bool(_ITEM.match(source))
        if line and not _NOT_PROSE.match(line):
            carries_on = after_item and not is_item and source[0].isspace()
            parted = (is_item or after_item) and not carries_on and parts and parts[-1][-1] not in ".:;,!?…"
            parts.append(f"· {line}" if parted else line)
            after_item = is_item or carries_on
    return " ".join(parts)


def with_one_ellipsis(words: str) -> str:
    """A link that its reader may not know is an ellipsis too."""
    return words.replace("……", "…")


def _worded(link: re.Match[str]) -> str:
    address = Address.of(link["to"])
    return own_words(link) or (written(address.key, None) if address.key else address.parts()[1])


def pictures(page: Page, text: str) -> list[int]:
    """The ids of the first few that `text`, which is all or part of the page's body, draws."""
    drawn = re.findall(rf"!\[[^\[\]]*\]\(<?/campaigns/{page.campaign_id}/pictures/([0-9]{{1,18}})/", text)
    return list(dict.fromkeys(map(int, drawn)))[:MOST_PICTURES]
