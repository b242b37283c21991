"""Telling a Twine story or a solo of numbered paragraphs from the other texts that an adventure comes as."""

import re

from rules.adventures.stories.notes import Story
from rules.adventures.stories.paragraphs import read_paragraphs
from rules.adventures.stories.twine import chosen, read_story
from rules.adventures.stories.twine_files import is_twee, read_html, read_twee
from rules.errors import RuleError

HTML = re.compile(r"\s*+<(?:!doctype|html|\?xml|svg|tw-storydata)", re.IGNORECASE)

_TWINE_1 = (
    "This is a story of Twine 1. Export it as Twee source code, or import it into Twine 2 and publish it."
)
_PICKLED = re.compile(r"\(dp\d+\n")
_TIDDLER = re.compile(r"<div\s[^<>]{0,200}\btiddler=", re.IGNORECASE)
_PLACE = re.compile(r"^\s?\s?\s?\\?#\\?#(?!\\?#)", re.MULTILINE)
_EXIT = re.compile(r"^[ \t]*+[-*+•][ \t]++\\?\[\\?\[", re.MULTILINE)
_PLAYED = re.compile(r"\[\[|\{|^ {0,3}>", re.MULTILINE)


def story_in(text: str, title: str, wanted: str) -> Story | None:
    """`title` is for one that has none of its own, and `wanted` names one of an archive's stories."""
    is_html = bool(HTML.match(text))
    if not is_html and is_twee(text):
        return read_story(read_twee(text), title)
    place = _PLACE.search(text)
    is_page = is_html or not place or "<tw-passagedata" in text[: place.start()]
    if is_page and (stories := read_html(text)):
        return read_story(chosen(stories, wanted), title)
    if _PICKLED.match(text) or (is_page and _TIDDLER.search(text)):
        raise RuleError(_TWINE_1)
    if is_html or place or _EXIT.search(text):
        return None
    return read_paragraphs(text, title)


def with_plain_numbers(pasted: str) -> str:
    """Some sites copy as Markdown. Where nothing is quoted or linked, "## 12" heads a paragraph."""
    bare = re.sub(r"(?m)^## (?=§?[0-9]{1,4}[A-Za-z]?\.?\s*?$)", "### ", pasted)
    is_solo = re.search(r"(?i)\b(?:go|turn) to [0-9]", bare)
    return bare if is_solo and not (_PLACE.search(bare) or _PLAYED.search(bare)) else pasted
