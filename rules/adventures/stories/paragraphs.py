"""A solo of numbered paragraphs as an adventure, as it is typed or as it pastes from a PDF or a web page."""

import re
from bisect import bisect
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.adventures.limits import LONGEST_ADVENTURE, LONGEST_PLACE, MOST_PLACES
from rules.adventures.markdown_file import checked, too_many_places
from rules.adventures.stories import printed
from rules.adventures.stories.endings import cues_wanted, ending_of, is_restart
from rules.adventures.stories.notes import Note, Story
from rules.adventures.stories.numbering import Head, heads_in, repeated_heads
from rules.adventures.stories.turns import read_sentence, sentences_of, told_apart, turns_in
from rules.adventures.stories.writing import (
    BRACES,
    Way,
    as_name,
    is_cue,
    paragraphs_of,
    place_text,
    shortened,
)
from rules.adventures.values import Adventure, Place
from rules.errors import RuleError
from rules.names import MAX_NAME

MOST_LINES = 100_000
INTRODUCTION = "Introduction"


@dataclass(frozen=True)
class _Paragraph:
    label: str
    whole: str
    aloud: str
    ways: list[Way]
    cues: list[str]
    doubtful: list[str]


def read_paragraphs(text: str, title: str = "") -> Story | None:
    """None unless there are numbered paragraphs, one of which leads on. `title` is for a text with none."""
    if len(text) > LONGEST_ADVENTURE or text.count("\n") > MOST_LINES:
        raise RuleError(f"A solo holds up to {LONGEST_ADVENTURE:,} characters and {MOST_LINES:,} lines.")
    lines, edges = printed.lines_of(text)
    own_title, notes = _title(lines), list[Note]()
    lines = _without(lines, printed.running_heads(lines, edges, own_title), notes, own_title)
    heads = heads_in(lines)
    for furniture in (printed.beside_page_numbers, printed.page_numbers):
        if dropped := furniture(lines, {head.line for head in heads}):
            lines = _without(lines, dropped, notes)
            heads = heads_in(lines)
    if len(heads) > MOST_PLACES:
        raise too_many_places()
    if not heads:
        return None
    lengths = sorted(map(len, filter(None, lines)))
    width, hyphened = lengths[len(lengths) * 9 // 10], printed.hyphened_words(text)
    ends = [*(head.line for head in heads[1:]), len(lines)]
    bodies = [(it.label, [it.rest, *lines[it.line + 1 : end]]) for it, end in zip(heads, ends, strict=True)]
    labels = {head.label for head in heads}
    notes += (_repeated(each, heads, lines) for each in repeated_heads(lines, heads))
    opening, *paragraphs = (
        _read(label, printed.unwrapped(body, width, hyphened), labels)
        for label, body in [(INTRODUCTION, lines[: heads[0].line]), *bodies]
    )
    if not any(each.ways for each in paragraphs):
        return None
    intro, paragraphs = _with_start(opening, paragraphs, notes)
    places = tuple(_place(number, each, notes) for number, each in enumerate(paragraphs, 1))
    adventure = Adventure(as_name(own_title) or title or "Untitled", intro, places)
    return Story(checked(adventure), tuple(dict.fromkeys(notes)))


def _title(lines: Sequence[str]) -> str:
    first = next(filter(None, lines), "").strip("#*_ ")
    is_number = re.match(r"[\[(§¶]? ?[0-9]|(?i:paragraph|section|page) [0-9]|(?i:introduction)$", first)
    is_prose = first.endswith((".", ",", ":", "-")) or turns_in(first[:MAX_NAME])
    runs_on = "".join(lines[1:2])[:1].islower() and not "".join(lines[1:2]).startswith("by ")
    return "" if is_number or is_prose or runs_on or len(first) > MAX_NAME else first


def _without(lines: list[str], dropped: set[int], notes: list[Note], title: str = "") -> list[str]:
    first = next((at for at, line in enumerate(lines) if line), -1) if title else -1
    notes += (Note("left_out", "", lines[at]) for at in sorted(dropped) if at != first)
    return [line for at, line in enumerate(lines) if at not in dropped and at != first]


def _repeated(head: Head, heads: Sequence[Head], lines: Sequence[str]) -> Note:
    at = bisect(heads, head.line, key=lambda each: each.line)
    words = shortened(head.rest or " ".join(lines[head.line + 1 : head.line + 4]), 40)
    within = heads[at - 1].label if at else "the introduction"
    return Note("repeated", head.label, f"The one that begins “{words}” is read as part of {within}.")


def _read(label: str, lines: list[str], labels: Collection[str]) -> _Paragraph:
    if sum(map(len, lines)) > LONGEST_PLACE:
        size = f"is over {LONGEST_PLACE:,} characters long"
        if label == INTRODUCTION:
            raise RuleError(
                f"What stands before the first paragraph {size}. Leave out the rules, or shorten it."
            )
        raise RuleError(f"Paragraph {label} {size}. Split it in two, or leave out what follows the story.")
    cues: list[str] = []

    def taken(braces: re.Match[str]) -> str:
        cues.extend([braces[0]] * (found := is_cue(braces["cue"])))
        return "" if found else braces[0]

    lines = [re.sub(BRACES, taken, line) for line in lines]
    kept, ways, doubtful, before = [], [], [], ""
    for line in lines:
        left = []
        for sentence in sentences_of(line):
            words, found = read_sentence(sentence, before, labels)
            doubtful += [shortened(sentence, 200)] * bool(found and words == sentence)
            left.append(words)
            ways += found
            before = "" if found else sentence
        if any(left) or not line:
            kept.append(" ".join(filter(None, left)))
    aloud = "\n".join(kept).strip()
    return _Paragraph(label, "\n".join(lines).strip(), aloud, told_apart(ways, aloud), cues, doubtful)


def _with_start(
    opening: _Paragraph, paragraphs: list[_Paragraph], notes: list[Note]
) -> tuple[str, list[_Paragraph]]:
    """An introduction that offers a choice is the first place. One that names a paragraph starts there."""
    targets = {way.target for way in opening.ways} & {each.label for each in paragraphs}
    if len(targets) > 1:
        return "", [opening, *paragraphs]
    if opening.aloud:
        remark = "What stands before the first paragraph is kept as the introduction, which only a GM reads."
        notes.append(Note("file", "", remark))
    starts = targets or {"1", "1A"}
    return paragraphs_of(opening.whole), sorted(paragraphs, key=lambda each: each.label not in starts)


def _place(number: int, paragraph: _Paragraph, notes: list[Note]) -> Place:
    """A paragraph that still leads on has not ended the tale, unless it only offers a new game."""
    ways, cues, asides = paragraph.ways, list(paragraph.cues), []
    moves = any(re.search(r"(?i)\b(?:end|go)\b", cue) for cue in cues)
    ending = "" if moves or not all(is_restart(way.wording) for way in ways) else ending_of(paragraph.aloud)
    if ending:
        ways, cues = [], [*cues, f"{{end {ending}}}"]
        notes.append(Note("ending", paragraph.label, cues[-1]))
    notes += (Note("doubtful", paragraph.label, sentence) for sentence in paragraph.doubtful)
    if not paragraph.cues and (wanted := ", ".join(cues_wanted(paragraph.whole, bool(ending)))):
        notes.append(Note("wants_cue", paragraph.label, wanted))
        asides.append(f"This seems to want a cue for: {wanted}.")
    return Place(number, paragraph.label, place_text(paragraph.aloud, cues, ways, asides))
