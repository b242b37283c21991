"""Reads a Markdown file for each chapter, in `text/<game>/`. docs/adding-a-game.md has the format."""

import re
from dataclasses import dataclass
from functools import cache
from html import unescape
from pathlib import Path

from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

_HEADING = re.compile(r"^## (.+) \{([a-z-]+)\}$", re.MULTILINE)
_DIRECTIVE = re.compile(r"^@(table|house|app|ruling) (.+)$", re.MULTILINE)
_TOPIC_LINK = re.compile(r"\]\(([a-z-]+)\)")
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Ruling:
    question: str
    answer: str


@dataclass(frozen=True)
class Place:
    """Where the app applies a rule."""

    route: str
    label: str
    directions: str


@dataclass(frozen=True)
class Topic:
    slug: str
    title: str
    chapter: str
    html: SafeString
    words: str
    tables: tuple[str, ...]
    switches: tuple[str, ...]
    places: tuple[Place, ...]
    rulings: tuple[Ruling, ...]


@dataclass(frozen=True)
class Chapter:
    title: str
    topics: tuple[Topic, ...]


@cache
def chapters(game: str) -> tuple[Chapter, ...]:
    folder = Path(__file__).parent / "text" / game
    return tuple(_chapter(file.read_text(encoding="utf-8")) for file in sorted(folder.glob("*.md")))


@cache
def topics(game: str) -> dict[str, Topic]:
    """By slug, in reading order."""
    return {topic.slug: topic for chapter in chapters(game) for topic in chapter.topics}


def _chapter(source: str) -> Chapter:
    head, *rest = _HEADING.split(source)
    title = head.strip("# \n")
    parts = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    return Chapter(title, tuple(_topic(title, *part) for part in parts))


def _topic(chapter: str, title: str, slug: str, source: str) -> Topic:
    def given(name: str) -> tuple[str, ...]:
        return tuple(value for kind, value in _DIRECTIVE.findall(source) if kind == name)

    html = _markdown.render(_TOPIC_LINK.sub(r"](../\1/)", _DIRECTIVE.sub("", source)))
    return Topic(
        slug=slug,
        title=title,
        chapter=chapter,
        html=mark_safe(html.replace("<table>", '<table class="data">')),
        words=" ".join(unescape(strip_tags(html)).split()),
        tables=given("table"),
        switches=given("house"),
        places=tuple(Place(*line.split(" | ")) for line in given("app")),
        rulings=tuple(Ruling(*line.split(" | ")) for line in given("ruling")),
    )
