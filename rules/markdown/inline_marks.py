"""Markdown-it's rules for `==highlights==`, `<br>`, bare addresses and the marks of footnotes.

A footnote is drawn as `<sup data-note="3">`, its place in the env's `notes`. That list gains its label after
a `^`, or else its text.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

from rules.markdown.footnotes import REFERENCE

_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_INLINE_NOTE = re.compile(r"\^\[(?P<text>(?:[^\[\]]|\[[^\[\]]{0,300}+\]){1,2000}+)\]")
# Links and passages are private-use characters by now.
_URL = re.compile(r"(?<![\w/])https?://[^\s<>\[\]\ue000-\uf8ff]{0,2000}[^\s<>\[\].,;:!?'\"”’\ue000-\uf8ff]")
_EQUALS = ord("=")


def add_rules(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("link", "footnote", _footnote)
    markdown.inline.ruler.push("line_break", _line_break)
    markdown.inline.ruler.push("highlight", _highlight)
    markdown.inline.ruler2.before("emphasis", "highlight", _pair_highlights)
    markdown.core.ruler.push("addresses", _addresses)


def _footnote(state: StateInline, silent: bool) -> bool:
    found = (REFERENCE if state.src[state.pos] == "[" else _INLINE_NOTE).match(
        state.src, state.pos, state.posMax
    )
    if not found or silent:
        return False
    notes = state.env.setdefault("notes", [])
    notes.append(f"^{found['label']}" if found.re is REFERENCE else f" {found['text']}")
    token = state.push("html_inline", "", 0)
    token.content = f'<sup data-note="{len(notes) - 1}"></sup>'
    token.meta = {"markup": True, "says": "" if found.re is REFERENCE else f" ({found['text']})"}
    state.pos = found.end()
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    if not (found := _BREAK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos):
        return False
    run = state.scanDelims(state.pos, True)
    state.push("text", "", 0).content = "=" * run.length
    if run.length == 2:
        state.delimiters.append(Delimiter(_EQUALS, 0, len(state.tokens) - 1, -1, run.can_open, run.can_close))
    state.pos += run.length
    return True


def _pair_highlights(state: StateInline) -> None:
    for signs in (state.delimiters, *(each["delimiters"] for each in state.tokens_meta if each)):
        for opener in (each for each in signs if each.marker == _EQUALS and each.end >= 0):
            state.tokens[opener.token] = Token("mark_open", "mark", 1)
            state.tokens[signs[opener.end].token] = Token("mark_close", "mark", -1)


def _addresses(state: StateCore) -> None:
    for block in (each for each in state.tokens if each.children and "://" in each.content):
        tokens, in_links = list[Token](), 0
        for token in block.children or ():
            in_links += token.nesting * (token.tag == "a")
            tokens += _linked(token.content) if token.type == "text" and not in_links else [token]
        block.children = tokens


def _linked(text: str) -> list[Token]:
    tokens, at = [], 0
    for found in _URL.finditer(text):
        # A closing bracket that the address did not open belongs to the sentence.
        url = found[0].removesuffix(")") if found[0].count(")") > found[0].count("(") else found[0]
        tokens += [Token("text", "", 0, content=text[at : found.start()])]
        tokens += [Token("link_open", "a", 1, {"href": url}), Token("text", "", 0, content=url)]
        tokens += [Token("link_close", "a", -1)]
        at = found.start() + len(url)
    return [*tokens, Token("text", "", 0, content=text[at:])]
