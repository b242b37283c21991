"""Which lines of a printed solo head its paragraphs, among page numbers, lists and lines that hold a sum."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.adventures.stories.endings import ending_of
from rules.adventures.stories.turns import NOUN, VERB, label_of, sentences_of, turns_in

_HEAD = re.compile(
    r"(?P<sign>#{1,6} ?|\*\*|__|[\[(])?(?P<word>[§¶] ?|(?i:paragraph|section) )?"
    r"(?P<number>[0-9]{1,4}[A-Za-z]?)(?P<stop>[\]).:*_]{0,4}| [-–—](?= ))"
    r"(?: (?P<rest>.+)|(?<=[.:])(?P<tight>[A-Z].+))?"
)
_AWAITS_NUMBER = re.compile(
    rf"(?:{VERB}|[0-9][a-z]?,? or|\bMR|\brating(?: of)?):?(?: {NOUN})? ?$", re.IGNORECASE
)
_CLOSED = re.compile(r"[.!?…*}][\"'”’)\]]{0,3}$")
# What a line must score to head a paragraph in its turn, and out of its turn.
_LEAST, _SURE = 3, 9


@dataclass(frozen=True, slots=True)
class Head:
    """`line` is its position, and `rest` the text that follows on that line."""

    line: int
    label: str
    rest: str
    style: tuple[str, str, bool]

    @property
    def order(self) -> tuple[int, str]:
        letter = self.label[-1] if self.label[-1].isalpha() else ""
        return int(self.label.removesuffix(letter)), letter

    @property
    def is_marked(self) -> bool:
        return any(self.style[:2])


def awaits_number(line: str) -> bool:
    return bool(_AWAITS_NUMBER.search(f"{line[-60:]} "))


def heads_in(lines: Sequence[str]) -> list[Head]:
    """The likeliest run of rising numbers, with any that plainly head a paragraph out of their turn."""
    heads = _candidates(lines)
    scores = _scores(lines, heads) if heads else {}
    likely = [head for head in heads if scores[head] >= _LEAST]
    chosen = {head.label: head for head in _best_run(likely, scores)}
    for head in sorted(likely, key=lambda head: -scores[head]):
        if scores[head] >= _SURE:
            chosen.setdefault(head.label, head)
    return sorted(chosen.values(), key=lambda head: head.line)


def _candidates(lines: Sequence[str]) -> list[Head]:
    heads, before = [], ""
    for at, line in enumerate(lines):
        if (found := _HEAD.fullmatch(line)) and not awaits_number(before):
            rest = found["rest"] or found["tight"] or ""
            style = ((found["sign"] or "") + (found["word"] or "").strip().lower(), found["stop"], bool(rest))
            head = Head(at, label_of(found["number"]), rest, style)
            if head.is_marked or not rest or rest[0].isupper() or rest[0] in "\"'“‘":
                heads.append(head)
        before = line or before
    return heads


def _scores(lines: Sequence[str], heads: Sequence[Head]) -> dict[Head, int]:
    ends = [*(head.line for head in heads[1:]), len(lines)]
    bodies = [
        " ".join(filter(None, [it.rest, *lines[it.line + 1 : end]]))
        for it, end in zip(heads, ends, strict=True)
    ]
    opening = " ".join(filter(None, lines[: heads[0].line]))
    targets = [_targets(text) for text in (opening, *bodies)]
    # A paragraph that is over has led somewhere, or ended the tale.
    done = [True, *(bool(found or ending_of(body)) for found, body in zip(targets[1:], bodies, strict=True))]
    named = {"1", "1A"}.union(*targets)
    votes = Counter(
        style for style, _ in {(it.style, it.label) for it, over in zip(heads, done[1:], strict=True) if over}
    )
    most, scores, listing = max(votes.values(), default=0), {}, False
    for at, (head, body) in enumerate(zip(heads, bodies, strict=True)):
        before = next((lines[n] for n in range(head.line - 1, -1, -1) if lines[n]), ".")
        spaced = not (head.line and lines[head.line - 1])
        follows = listing and not spaced and heads[at - 1].style == head.style
        listing = bool(head.rest) and (before.endswith(":") or (follows and _is_next(heads[at - 1], head)))
        score = (3 if head.is_marked else 0 if head.rest else 2) + 3 * (head.label in named)
        score += (2 if votes[head.style] == most else -2) + spaced + done[at + 1] - 4 * listing
        score += 1 if _CLOSED.search(before) or _targets(before) or ending_of(before) else spaced - 2
        score -= 3 * (not done[at] and head.label not in named) + 5 * body[:1].islower()
        scores[head] = score if body else score - 5 - 5 * (not head.is_marked)
    return scores


def _is_next(one: Head, other: Head) -> bool:
    return other.order[0] == one.order[0] + 1


def _targets(text: str) -> set[str]:
    return {turn.target for sentence in sentences_of(text) for turn in turns_in(sentence)}


def _best_run(heads: Sequence[Head], scores: dict[Head, int]) -> list[Head]:
    """The rising run with the highest total, by a Fenwick tree. Of two that tie, the later wins."""
    ranks = {order: rank for rank, order in enumerate(sorted({head.order for head in heads}), 1)}
    tree, previous = [(0, -1)] * (len(ranks) + 1), []

    def best_up_to(rank: int) -> tuple[int, int]:
        best = (0, -1)
        while rank:
            best, rank = max(best, tree[rank]), rank & (rank - 1)
        return best

    for at, head in enumerate(heads):
        rank = ranks[head.order]
        total, before = best_up_to(rank - 1)
        previous.append(before)
        while rank < len(tree):
            tree[rank], rank = max(tree[rank], (total + scores[head], at)), rank + (rank & -rank)
    run, at = [], best_up_to(len(ranks))[1]
    while at >= 0:
        run.append(heads[at])
        at = previous[at]
    return run[::-1]
