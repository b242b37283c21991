"""The harmless HTML that people put in notes. No attribute is ever drawn, and any other tag stays text."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_DRAWN = {name: name for name in ("u", "sup", "sub", "mark", "kbd", "small", "strong", "em", "s")}
_DRAWN |= {"b": "strong", "i": "em", "ins": "u", "del": "s", "strike": "s", "summary": "strong"}
_LINES = ("div", "p", "center", "details", "summary", "section", "aside")
NAMES = "|".join(dict.fromkeys([*_DRAWN, *_LINES, "span", "font", "big"]))
_ATTRIBUTE = r"""\s++(?:[\w:-]++\s*+=\s*+(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++)|open\b)"""
# `<Mark>` is somebody. A longer tag could hide its text without `hidden_text` seeing that.
TAG = re.compile(
    rf"<(?=[^<>]{{1,300}}+>)(?P<closes>/?)(?P<name>{NAMES}|{NAMES.upper()})(?:{_ATTRIBUTE})*+\s*+>"
)


def add_rules(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.push("known_tag", _known_tag)
    markdown.core.ruler.push("known_tags", _known_tags)


def _known_tag(state: StateInline, silent: bool) -> bool:
    if not (found := TAG.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("html_inline", "", 0)
        token.meta = {"markup": True, "tag": found["name"].lower(), "closes": bool(found["closes"])}
    state.pos = found.end()
    return True


def _known_tags(state: StateCore) -> None:
    for at, block in enumerate(state.tokens):
        if block.children and any("tag" in each.meta for each in block.children):
            _pair(block.children)
            block.children = _in_lines(block.children)
            if not block.children and state.tokens[at - 1].type == "paragraph_open":
                state.tokens[at - 1].hidden = state.tokens[at + 1].hidden = True


def _pair(tokens: list[Token]) -> None:
    """One that is not closed in its paragraph would mark the rest of the page."""
    waiting: dict[str, list[Token]] = {name: [] for name in _DRAWN}
    for token in tokens:
        if (name := token.meta.get("tag")) not in waiting:
            continue
        if not token.meta["closes"]:
            waiting[name].append(token)
        elif waiting[name]:
            waiting[name].pop().content, token.content = f"<{_DRAWN[name]}>", f"</{_DRAWN[name]}>"


def _in_lines(tokens: list[Token]) -> list[Token]:
    """A block's tag parts the words on each side of it with one break."""
    kept, parted = list[Token](), False
    for token in tokens:
        is_edge = token.meta.get("tag") in _LINES
        if is_edge and token.content and token.meta["closes"]:
            kept.append(token)
            parted = True
        elif token.type == "softbreak" or (is_edge and not token.content):
            parted = True
        elif token.type == "text" and not token.content.strip() and (parted or not kept):
            continue
        elif token.content or "tag" not in token.meta:
            kept += [Token("hardbreak", "br", 0), token] if kept and (parted or is_edge) else [token]
            parted = False
    return kept
