"""A stored text as one line of plain words, which any of its readers may have."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import unescape

from markdown_it.token import Token

from rules.markdown import footnotes, passages
from rules.markdown.links import EMBED, LINK
from rules.markdown.notes_markup import MARKDOWN
from world.wiki.links import UNNAMED, own_words
from world.wiki.search import plain

Namer = Callable[[re.Match[str]], str]
_FENCE = re.compile(r"^(?:```|~~~)[^`\n]*$(?:\n(?:title:|(?:collapse|icon|color):.*))?", re.MULTILINE)


def quoted(text: str, name: Namer = lambda link: "") -> str:
    """As it reads when drawn. A link leaves its own words, or else its `name`."""
    source = passages.MARKER.sub(" ", _named(text, name))
    return as_one_line(source)


def as_one_line(markdown: str) -> str:
    source = footnotes.taken_out(markdown, footnotes.definitions(markdown))
    return " ".join("".join(_read(MARKDOWN.parse(source))).split())


def roughly_quoted(text: str, name: Namer) -> str:
    """The same words with stray marks among them, for looking through a long page without parsing it."""
    source = _named(text, name)
    return unescape(plain(_FENCE.sub("", footnotes.taken_out(source, footnotes.definitions(source)))))


def _named(text: str, name: Namer) -> str:
    return LINK.sub(
        lambda link: own_words(link) or name(link) or UNNAMED, EMBED.sub("", passages.without(text))
    )


def _read(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.children is not None:
            yield from _read(token.children)
        elif token.meta.get("markup"):
            yield " " * token.block + token.meta.get("says", "")
        elif token.type == "list_item_open" and token.info:
            yield f" {token.info}{token.markup} "
        elif token.block or token.type.endswith("break"):
            yield f" {token.content} "
        else:
            yield token.content
