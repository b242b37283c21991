"""Markdown as editors save it, put back as its author would type it."""

import re

from rules.adventures.cues import PLACE_CUE_WORD, without_fences
from rules.markdown.links import LINK
from rules.markdown.passages import FRONT_MATTER
from rules.names import name_key

_BREAKS = str.maketrans(dict.fromkeys("\f\v\x85\u2028\u2029", "\n") | dict.fromkeys("\ufeff\u200b"))
_WRAPPED = re.compile(r"(`{3,}+)(?:markdown|md)?[ \t]*\n(#.*)\n\1", re.DOTALL | re.IGNORECASE)
_TITLE_FIELD = re.compile(r"^title[ \t]*:(.+)", re.MULTILINE | re.IGNORECASE)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_ESCAPED_LINK = re.compile(r"\\?\[\\?\[[^\[\]\n]{1,700}?\\?\]\\?\]")
_ESCAPED_CUE = re.compile(rf"\\\{{({PLACE_CUE_WORD}[^{{}}\n]{{0,1000}}?)\\?\}}")
_CUE = re.compile(rf"(?<!\\)\{{{PLACE_CUE_WORD}[^{{}}]{{0,1000}}\}}")
_ESCAPED_LEAD = re.compile(r"^(?:\\[->*+]|(?:\\#)+#*|&gt;)(?=\s|$)")
_LEAD = re.compile(r"(\s*+)(?:([-*+•]|\d{1,3}[.)])\s++(?=\[\[)|(>)[\t\xa0])?")
_HEADING = re.compile(r" {0,3}(##|#(?=\s))(?!#)\s*+(.+)")
_UNDERLINE = re.compile(r" {0,3}(?:=+|-{2,})")
_ANCHOR = re.compile(r" \{#[^{}\s]*\}$")
_BOLD = re.compile(r"(\*\*|__)([^*_]+)\1")


def as_typed(text: str) -> str:
    text = text.translate(_BREAKS)
    if wrapped := _WRAPPED.fullmatch(text.strip()):
        text = wrapped[2]
    title = ""
    if front := FRONT_MATTER.match(text):
        named = _TITLE_FIELD.search(front["fields"])
        title, text = named[1].strip(" \t\"'") if named else "", text[front.end() :]
    lines = [line.rstrip() for line in _unescaped(text).split("\n")]
    prose = without_fences("\n".join(lines)).split("\n")
    _take_underlines(lines, prose)
    text = "\n".join(_line(line) if seen.strip() else line for line, seen in zip(lines, prose, strict=True))
    first = re.search(r"(?m)^(##?) ", without_fences(text)) if title else None
    return f"# {title}\n{text}" if first and first[1] == "##" else text


def _unescaped(text: str) -> str:
    """Where no link or no cue is left whole, the backslashes are an editor's and not the author's."""
    if "\\" not in text:
        return text
    if not _CUE.search(text):
        text = _ESCAPED_CUE.sub(r"{\1}", text)
    text = _CUE.sub(lambda cue: _plain(cue[0]), text)
    if not any(
        link[0][0] != "\\" and "\\[" not in link[0] for link in _ESCAPED_LINK.finditer(_no_cues(text))
    ):
        text = _ESCAPED_LINK.sub(lambda link: _plain(link[0]), text)
    if re.search(r"(?m)^\\#\\?# ", text) and not re.search("(?m)^## ", text):
        text = "\n".join(_ESCAPED_LEAD.sub(_lead, line) for line in text.split("\n"))
    return text


def _no_cues(text: str) -> str:
    return _CUE.sub("", text)


def _lead(found: re.Match[str]) -> str:
    return found[0].replace("\\", "").replace("&gt;", ">")


def _plain(text: str) -> str:
    """A bar keeps its backslash, without which it would end a table's cell."""
    return _ESCAPE.sub(lambda escape: escape[0] if escape[1] == "|" else escape[1], text)


def _take_underlines(lines: list[str], prose: list[str]) -> None:
    """Among headings with ##, dashes under a line are more likely a rule, unless a link leads there."""
    depths = {found[1] for line in prose if (found := _HEADING.match(line))}
    targets = {name_key(link["to"]) for line in prose for link in LINK.finditer(line)}
    for at in range(1, len(lines)):
        words = prose[at - 1].strip()
        alone = at == 1 or not prose[at - 2].strip() or _UNDERLINE.fullmatch(prose[at - 2])
        if not (words and alone and _UNDERLINE.fullmatch(prose[at])) or words[0] in "#>-|{":
            continue
        depth = "#" if "=" in prose[at] else "##"
        names = {name_key(_plain(words)), name_key(_plain(words).lstrip("0123456789.):"))}
        if depth not in depths or (depth == "##" and (names & targets or words.lower().startswith("table:"))):
            lines[at - 1], lines[at] = f"{depth} {words}", ""


def _line(line: str) -> str:
    lead = _LEAD.match(line)
    assert lead, "Every part of the pattern is optional"
    marker = lead[2] or lead[3]
    line = re.sub(r"[^\t]", " ", lead[1]) + (f"{marker} " if marker else "") + line[lead.end() :]
    if heading := _HEADING.fullmatch(line):
        words = _ANCHOR.sub("", heading[2])
        return f"{heading[1]} {_plain(bold[2] if (bold := _BOLD.fullmatch(words)) else words)}"
    return line
