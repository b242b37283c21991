"""Writing another format's words into a place, so that none of them can act as a link, a cue or a secret."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.adventures.cues import WORDS
from rules.adventures.limits import LONGEST_CUE, LONGEST_PLACE
from rules.names import MAX_NAME, nearest_name

LONGEST_WORDING = 240
ONWARD = "Go on"
BRACES = rf"\{{(?P<cue>[^{{}}]{{1,{LONGEST_CUE}}}+)\}}"

_UNSEEN = re.compile(
    "\x1b\\[[0-9;]{0,12}m|[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\ufeff\ue000-\ue003\ud800-\udfff]"
)
_BREAKS = re.compile("[\r\f\v\x85\u2028\u2029]")
# A backslash would not do for these: they hold even after one, or it is taken for an editor's and dropped.
_AS_NUMBER = re.compile(
    r"\{|(?<=\[)\[|(?<=%)%|(?<=\|)\||(?<=:):|:(?=secret)|<(?=img)|&(?=#?\w{1,32};)|(?<=\])[(:]", re.IGNORECASE
)
_SIGNS = re.compile(rf"(?P<number>{_AS_NUMBER.pattern})|[\\`\[\]<]|(?<=\w)\*(?=\w)|~(?=~~)", re.IGNORECASE)
_BLOCK_MARK = re.compile(r"^(?:[#>]|\d{1,9}(?=[.)](?: |$)))")
_RULE = re.compile(r"[-=_* ]{3,}|[-=]+")
_UNSAFE_IN_CODE = re.compile(r"[`{\\]|\[\[|\]\(|::|:secret|<img|%%|\|\|", re.IGNORECASE)
_IN_A_NAME = str.maketrans("[]{}|\\`", "()()//'")
_PAIRED = re.compile(r"%(?=%)|:(?=:|secret)|~(?=~~)", re.IGNORECASE)
_SAID_SECRET = re.compile(r"\( ?([*_]*(?:secret|hidden)[^()]{0,12})\)", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<!\w)([*_~]{1,3})(?=\S)([^*_~]{1,300})\1")
_FIRST_WORD = re.compile(r" ?(?:(?:again|optional)\b[:,]? ?){0,2}([a-z]{2,12})(?![\w.'’-])", re.IGNORECASE)
_NOT_IN_A_CUE = re.compile(r"\([\w-]+:|<[<a-z/!%]|\$[a-z_]|\n\s*\n|[.!?…]\s*$", re.IGNORECASE)
_ITS_OWN = re.compile(r'\b(?:go|fight|table|reveal):? ?\[\[.*?\]\]|["“][^"“”]*["”]', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Way:
    """An exit that is still to be written. Its `cues` have their braces."""

    target: str
    wording: str
    cues: tuple[str, ...] = ()


def cleaned(text: str) -> str:
    return _UNSEEN.sub("", _BREAKS.sub("\n", text))


def shortened(words: str, most: int) -> str:
    words = " ".join(words.split())
    return words if len(words) <= most else words[: most - 1].rstrip() + "…"


def escaped(words: str) -> str:
    """As Markdown that shows just these words, though emphasis stays emphasis."""
    return _SIGNS.sub(lambda sign: f"&#{ord(sign[0])};" if sign["number"] else f"\\{sign[0]}", words)


def as_shown(markdown: str) -> str:
    """Near enough what a reader sees, as plain text."""
    bare = re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", _EMPHASIS.sub(r"\2", markdown))
    return re.sub(r"&(?:#[0-9]{1,6}|\w{2,8});", lambda sign: html.unescape(sign[0]), bare)


def as_code(words: str) -> str:
    return re.sub(r"[*_]", r"\\\g<0>", escaped(words)) if _UNSAFE_IN_CODE.search(words) else f"`{words}`"


def as_name(words: str, most: int = MAX_NAME) -> str:
    """For a heading, or either half of a link, where nothing can be escaped."""
    words = _PAIRED.sub(r"\g<0> ", cleaned(words).translate(_IN_A_NAME))
    words = re.sub(r"<(?=[!a-zA-Z])", "‹", _EMPHASIS.sub(r"\2", words))
    return shortened(words.strip("#*_ \t\n"), most).strip("# ")


def is_cue(inside: str, after_link: bool = False) -> bool:
    """Braces also hold prose, which may begin with a cue's word. A misspelt cue still counts."""
    inside = re.sub(r"[^\S\n]+", " ", inside)
    first, bare = _FIRST_WORD.match(inside), _ITS_OWN.sub("x", inside)
    if not first or _NOT_IN_A_CUE.search(bare) or "[[" in bare:
        return False
    word, is_small = first[1].lower(), first[1].islower()
    if word == "secret":
        return inside.strip().lower() == word
    if word == "if":
        return after_link or bool(re.search(r"(?i)\b(?:then|else)\b", bare))
    if word in WORDS:
        return is_small or len(bare.split()) <= 3 or bare != inside or bool(re.search(r"\d|;| then ", bare))
    return is_small and bool(re.search(r"\d", bare)) and _is_misspelt(word)


def paragraphs_of(text: str) -> str:
    """Escaped, with no line that Markdown would take for a heading, a quotation or a numbered list."""
    lines = (" ".join(line.split()) for line in cleaned(text).split("\n"))
    marked = ("* * *" if _RULE.fullmatch(it) else _BLOCK_MARK.sub(_unmarked, escaped(it)) for it in lines)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(marked)).strip("\n")


def place_text(aloud: str, cues: Sequence[str], ways: Iterable[Way], asides: Sequence[str] = ()) -> str:
    """`asides` are Markdown for the GM. Those that the place has no room for are only counted."""
    quote = "\n".join(f"> {line}".rstrip() for line in paragraphs_of(aloud).splitlines())
    exits = "\n".join(dict.fromkeys(map(_exit_line, ways)))
    text = "\n\n".join(filter(None, [quote, "\n".join(cues), exits]))
    room, kept = LONGEST_PLACE - len(text) - 40, list[str]()
    for aside in asides:
        if (room := room - len(aside) - 2) < 0:
            kept += [f"And {len(asides) - len(kept):,} more."] * (len(text) < LONGEST_PLACE - 40)
            break
        kept.append(aside)
    return "\n\n".join(filter(None, [text, *kept]))


def _exit_line(way: Way) -> str:
    wording = _SAID_SECRET.sub(r"– \1", as_name(way.wording, LONGEST_WORDING)) or ONWARD
    return " ".join([f"- [[{way.target}|{wording}]]", *way.cues])


def _unmarked(mark: re.Match[str]) -> str:
    return f"{mark[0]}\\" if mark[0].isdigit() else f"\\{mark[0]}"


@lru_cache(maxsize=256)
def _is_misspelt(word: str) -> bool:
    return bool(nearest_name(word, WORDS, guess=False))
