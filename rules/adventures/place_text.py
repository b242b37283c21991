"""A place's text, parted into what players read, its exits, its cues and the GM's notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.adventures.conditions import Condition, read_condition
from rules.adventures.cues import Cue, find_cues, without_fences
from rules.errors import RuleError
from rules.markdown import passages
from rules.markdown.emptied import widened
from rules.markdown.links import LINK

# An exit to this, and then a word, ends the adventure: `[[end:escaped|Up the stairs]]`.
WAY_OUT = "end:"

# A callout is read aloud like any quotation, without its type.
_QUOTE = re.compile(r"^ {0,3}> ?(?:\[![\w |-]{1,120}\][-+]? *+)?(.*)$", re.MULTILINE)
_EXIT = re.compile(
    rf"^[ \t]*(?:[-*+•]|\d{{1,3}}[.)])[ \t]+{LINK.pattern}(?P<rest>.*(?:\n[ \t]+(?![-*+•>]|\d+[.)])\S.*)*)",
    re.MULTILINE,
)
_SECRET = r"[*_]{0,2}(?:secret|hidden)(?: (?:door|exit|passage|way))?[*_]{0,2}"
# As people write it who do not know the cue: in other brackets, or as all that follows the link.
_SAID_SECRET = re.compile(
    rf"[*_]{{0,2}}\\?(?<!\[)[(\[] ?{_SECRET} ?\\?[)\]](?![(\]])[*_]{{0,2}}", re.IGNORECASE
)
_ONLY_SECRET = re.compile(rf"[-–—:, ]{{0,5}}{_SECRET}[.! ]{{0,5}}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Exit:
    """`to` is a place's number, which `Adventure.exits` fills in. One with a `problem` is never open."""

    target: str
    wording: str
    secret: bool = False
    condition: Condition | None = None
    problem: str = ""
    to: int = 0
    # The keys of the cues on its line, which the narrator runs when it is taken.
    cues: tuple[str, ...] = ()

    @property
    def ending(self) -> str:
        """The word with which taking it ends the adventure, if it does."""
        return self.target[len(WAY_OUT) :].strip() if self.target.lower().startswith(WAY_OUT) else ""


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch of the text, without its exits. Each of `cues` stands in it as a `slot`."""

    aloud: bool
    text: str


@dataclass(frozen=True)
class PlaceText:
    """`read_aloud` is Markdown for players, with no cue and no hidden passage. The rest is the GM's."""

    read_aloud: str
    exits: tuple[Exit, ...]
    cues: tuple[Cue, ...]
    blocks: tuple[Block, ...]

    @property
    def has_key(self) -> bool:
        """Whether it has notes or cues, and so is not an empty room."""
        return bool(self.cues) or any(not block.aloud for block in self.blocks)


SLOT = re.compile("\ue002([0-9]+)\ue003")
_SLOTS = re.compile(f"{SLOT.pattern}(?:[ ,;]*{SLOT.pattern})*")
SLOT_ENDS = dict.fromkeys((0xE002, 0xE003))


def slot(number: int) -> str:
    """Two private-use characters round a number, which outlast Markdown."""
    return f"\ue002{number}\ue003"


def with_slots(text: str, cues: Sequence[Cue]) -> str:
    """Each cue gives way to its position in `cues`."""
    pieces, at = [], 0
    for number, cue in enumerate(cues):
        pieces += [text[at : cue.start].translate(SLOT_ENDS), slot(number)]
        at = cue.end
    return "".join([*pieces, text[at:].translate(SLOT_ENDS)])


def read_place(text: str) -> PlaceText:
    cues = find_cues(text)
    text = with_slots(text, cues)
    hidden, seen = passages.find(text), without_fences(text)
    exits, marks, rest, at = [], set(), [], 0
    for line in _EXIT.finditer(seen):
        own = {int(number): cues[int(number)] for number in SLOT.findall(line[0])}
        label, after = _SAID_SECRET.sub("", line["label"] or ""), _SAID_SECRET.sub("", line["rest"])
        after = "" if _ONLY_SECRET.fullmatch(after) else after
        found = Exit(_bare(line["to"]), _bare(passages.without(label or line["to"])) or "A way on")
        # A passage that holds the exit hides it too.
        held = any(each.start <= line.start("to") < each.end for each in hidden)
        found = replace(found, secret=held or (label, after) != (line["label"] or "", line["rest"]))
        for number, cue in own.items():
            found, is_mark = _marked(found, cue)
            marks |= {number} if is_mark else set()
        exits.append(replace(found, cues=tuple(cue.key for at, cue in own.items() if at not in marks)))
        note = after + "".join(each[0] for each in SLOT.finditer(line["to"] + (line["label"] or "")))
        note = note.strip() if own.keys() - marks or _bare(note) else ""
        rest += [text[at : line.start()], f"- {found.wording}: {note}" if note.strip(" .") else ""]
        at = line.end()
    kept = [number for number in range(len(cues)) if number not in marks]
    renumbered = {str(old): slot(new) for new, old in enumerate(kept)}
    notes = SLOT.sub(lambda each: renumbered.get(each[1], ""), "".join([*rest, text[at:]]))
    return PlaceText(_aloud(text), tuple(exits), tuple(cues[n] for n in kept), tuple(_blocks(notes)))


def _opened(text: str) -> str:
    return LINK.sub(lambda link: link["label"] or link["to"], _without_slots(text)).strip()


def _without_slots(text: str) -> str:
    kept, at = [], 0
    for run in _SLOTS.finditer(text):
        start, end = widened(text, *run.span(), at, len(text))
        before, whole_line = text[at:start], start < run.start() and text[start - 1 : start] in ("", "\n")
        kept.append(before if text[end : end + 1].isalnum() else before.rstrip(" "))
        at = end + (whole_line and text.startswith("\n", end))
    return "".join([*kept, text[at:]])


def _marked(found: Exit, cue: Cue) -> tuple[Exit, bool]:
    """The exit under this cue, and whether the cue is a mark on it rather than something to do."""
    if cue.text.casefold() == "secret":
        return replace(found, secret=True), True
    if cue.problem:
        return replace(found, problem=cue.problem), False
    step = cue.steps[0]
    if step.word != "if" or step.then or step.otherwise or cue.steps[1:]:
        return found, False
    try:
        if found.condition:
            raise RuleError('An exit takes one {if …}. Join the two with "and".')
        return replace(found, condition=read_condition(step.what)), True
    except RuleError as error:
        return replace(found, problem=str(error)), False


def _aloud(text: str) -> str:
    """A line is read aloud only if it is quoted itself, whatever Markdown would make of it."""
    paragraphs, end, text = [], 0, without_fences(passages.without(text))
    for line in _QUOTE.finditer(text):
        paragraphs.append(("\n" if line.start() == end + 1 else "\n\n") + line[1])
        end = line.end()
    return _opened("".join(paragraphs))


def _blocks(text: str) -> Iterator[Block]:
    hidden = passages.find(text)
    runs: list[tuple[bool, list[str]]] = []
    at = 0
    for line, seen in zip(text.split("\n"), without_fences(text).split("\n"), strict=True):
        quote = _QUOTE.match(seen)
        aloud = bool(quote) and not any(each.start <= at < each.end for each in hidden)
        if not runs or runs[-1][0] != aloud:
            runs.append((aloud, []))
        runs[-1][1].append(quote[1] if quote and aloud else line)
        at += len(line) + 1
    return (Block(aloud, words) for aloud, lines in runs if (words := "\n".join(lines).strip()))


def _bare(words: str) -> str:
    return " ".join(SLOT.sub("", words).split())
