"""Markdown with what Obsidian adds: callouts, tasks, highlights, footnotes, block ids and pictures' sizes."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from rules.markdown import fences, html_tags, inline_marks

# Each look, with the other types of callout that have it. An unknown type looks like a note.
_CALLOUTS = {
    "note": "",
    "abstract": "summary tldr",
    "info": "",
    "todo": "",
    "tip": "hint important",
    "success": "check done",
    "question": "help faq",
    "warning": "caution attention",
    "failure": "fail missing",
    "danger": "error",
    "bug": "",
    "example": "",
    "quote": "cite",
}
_LOOKS = {name: look for look, others in _CALLOUTS.items() for name in (look, *others.split())}
CALLOUT = re.compile(r"\[!(?P<type>[\w -]{1,40})(?:\|[^\]\n]{0,80})?\](?P<fold>[-+]?)[ \t]*")
TASK = re.compile(r"\[(?P<mark>[^\[\]\n])\](?:[ \t]+|$)")
_TASKS = {
    " ": ("open", "To do"),
    "x": ("done", "Done"),
    "-": ("dropped", "Dropped"),
    "/": ("begun", "Begun"),
    ">": ("marked", "Put off"),
    "!": ("marked", "Important"),
    "?": ("marked", "In question"),
}
BLOCK_ID = re.compile(r"(?:^|[ \t\n])\^(?P<id>[A-Za-z0-9-]{1,64})[ \t]*\Z")
_SIZE = re.compile(r"(?:^|\|) ?(?P<width>[1-9][0-9]{0,3})(?:x(?P<height>[1-9][0-9]{0,3}))? ?\Z")
_ADMONITION = re.compile(r"\s*ad-(?P<kind>[\w-]{1,40})", re.IGNORECASE)
_DEEPEST = 4
# What the rules here add, for whoever cleans the HTML.
ATTRIBUTES = {
    "details": {"class", "open"},
    "span": {"class", "role", "aria-label"},
    "sup": {"data-note"},
    **{tag: {"class", "id"} for tag in ("div", "p", "li", "summary", "ul", "table", "blockquote")},
    "ol": {"id", "start"},
}


def block_anchor(name: str) -> str:
    return f"block-{name.lower()}"


def _inline(text: str, beside: Token) -> Token:
    return Token("inline", "", 0, content=text, children=[], map=beside.map, block=True)


def _raw(html: str) -> Token:
    return Token("html_block", "", 0, content=html, meta={"markup": True}, block=True)


def _admonitions(state: StateCore) -> None:
    for _ in range(_DEEPEST):
        state.tokens[:] = [each for token in state.tokens for each in _unfenced(token, state)]


def _unfenced(token: Token, state: StateCore) -> list[Token]:
    if not (token.type == "fence" and token.map and (sign := _ADMONITION.match(token.info))):
        return [token]
    inside: list[Token] = []
    state.md.block.parse(fences.as_callout(sign["kind"], token.content), state.md, state.env, inside)
    for each in inside:
        each.map = each.map and [line + token.map[0] for line in each.map]
    return inside


def _callouts(state: StateCore) -> None:
    tokens: list[Token] = []
    closers: list[Token | None] = []
    for at, token in enumerate(state.tokens):
        if token.type == "blockquote_open":
            head, closer = _callout(state.tokens[at : at + 4])
            closers.append(closer)
            tokens += head
        elif token.type == "blockquote_close":
            tokens.append(closers.pop() or token)
        else:
            tokens.append(token)
    state.tokens[:] = tokens


def _callout(tokens: Sequence[Token]) -> tuple[list[Token], Token | None]:
    """What opens and closes the quotation that these begin. A callout's first line becomes its title."""
    quote, *first = tokens
    if not (len(first) == 3 and first[1].type == "inline" and (sign := CALLOUT.match(first[1].content))):
        return [quote], None
    title, _, first[1].content = first[1].content[sign.end() :].partition("\n")
    first[0].hidden = first[2].hidden = not first[1].content
    name = sign["type"].strip().lower()
    quote.tag, head = ("details", "summary") if sign["fold"] else ("div", "p")
    quote.attrs |= {"class": f"callout {_LOOKS.get(name, 'note')}-callout"}
    quote.attrs |= {"open": ""} if sign["fold"] == "+" else {}
    words = _inline(title.strip() or name.capitalize(), quote)
    opening = [quote, _raw(f'<{head} class="callout-title"><span>'), words, _raw(f"</span></{head}>")]
    return opening, _raw(f"</{quote.tag}>\n")


def _tasks(state: StateCore) -> None:
    for item, opener, words in zip(state.tokens, state.tokens[1:], state.tokens[2:], strict=False):
        if (item.type, opener.type) == ("list_item_open", "paragraph_open") and (
            task := TASK.match(words.content)
        ):
            look, name = _TASKS.get(task["mark"].lower(), ("marked", f"Marked {task['mark']}"))
            sign = escape(task["mark"]) if look == "marked" else ""
            box = f'<span class="task-box" role="img" aria-label="{escape(name)}:">{sign}</span>'
            item.attrs["class"] = f"task {look}-task"
            words.content, words.meta["box"] = words.content[task.end() :], box


def _block_ids(state: StateCore) -> None:
    """One that stands alone names the block above it. They are drawn only if the env has `anchors`."""
    tokens, opened = state.tokens, dict[int, Token]()
    for at, token in enumerate(tokens):
        is_text = token.type == "paragraph_open"
        if is_text and (found := BLOCK_ID.search(text := tokens[at + 1].content, max(len(text) - 80, 0))):
            tokens[at + 1].content = rest = text[: found.start()].rstrip()
            named = tokens[at - 1] if token.hidden else token
            if not rest:
                named, token.hidden, tokens[at + 2].hidden = opened.get(token.level, named), True, True
            anchors, anchor = state.env.get("anchors"), block_anchor(found["id"])
            if anchors is not None and anchor not in anchors:
                anchors.add(anchor)
                named.attrs["id"] = anchor
        if token.nesting == 1:
            opened[token.level] = token


def _finish(state: StateCore) -> None:
    for token in state.tokens:
        if token.children is None:
            continue
        for picture in (each for each in token.children if each.type == "image" and each.children):
            alt = (picture.children or [])[-1]
            if size := _SIZE.search(alt.content):
                alt.content = alt.content[: size.start()].rstrip()
                picture.attrs |= {name: value for name, value in size.groupdict().items() if value}
        if box := token.meta.get("box"):
            token.children.insert(0, Token("html_inline", "", 0, content=box, meta={"markup": True}))


def made(**options: bool) -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, **options})
    markdown.enable(["table", "strikethrough"])
    for rule in (_admonitions, _block_ids, _callouts, _tasks):
        markdown.core.ruler.before("inline", rule.__name__, rule)
    markdown.core.ruler.push("_finish", _finish)
    return markdown.use(inline_marks.add_rules).use(html_tags.add_rules)


MARKDOWN = made()
