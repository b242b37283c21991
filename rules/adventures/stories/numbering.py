"""Which lines of a printed solo head its paragraphs, among page numbers, lists and lines that hold a sum."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.adventures.stories.endings import ending_of
from rules.adventures.stories.turns import NOUN, VERB, label_of, sentences_of, turns_in

# What stands before the number, what after, and whether text follows on its line.
Style = tuple[str, str, bool]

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
    style: Style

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
    kept = sorted(chosen.values(), key=lambda head: head.line)
    # Of two numbers with no text between them, one is the page's.
    bare = (
        min(pair, key=scores.__getitem__)
        for pair in pairwise(kept)
        if not (pair[0].is_marked or pair[0].rest or any(lines[pair[0].line + 1 : pair[1].line]))
    )
    return sorted(set(kept).difference(bare), key=lambda head: head.line)


def repeated_heads(lines: Sequence[str], heads: Sequence[Head]) -> list[Head]:
    """Those that look just like one of `heads`, and were passed over because it has their number."""
    kept, every = {head.label: head for head in heads}, _candidates(lines)
    again = [it for it in every if (first := kept.get(it.label)) and first != it and first.style == it.style]
    scores = _scores(lines, every) if again else {}
    return [head for head in again if scores[head] >= _LEAST]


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
    starts = [head.line for head in heads]
    opening = " ".join(filter(None, lines[: starts[0]]))
    bodies = [
        " ".join(filter(None, [head.rest, *lines[head.line + 1 : end]]))
        for head, end in zip(heads, [*starts[1:], len(lines)], strict=True)
    ]
    targets = [_targets(text) for text in (opening, *bodies)]
    named = {"1", "1A"}.union(*targets)
    # A paragraph that is over has led somewhere, or ended the tale.
    over = [bool(found or ending_of(body)) for found, body in zip(targets[1:], bodies, strict=True)]
    usual, scores, listing = _usual_styles(heads, over), {}, False
    for at, head in enumerate(heads):
        before = next((lines[n] for n in range(head.line - 1, -1, -1) if lines[n]), ".")
        spaced = not (head.line and lines[head.line - 1])
        follows = listing and not spaced and _is_next(heads[at - 1], head)
        listing = bool(head.rest) and (before.endswith(":") or follows)
        # A page's number may come between a paragraph's and its text.
        own = at + 1 if not bodies[at] and at + 1 < len(heads) and not heads[at + 1].rest else at
        score = (3 if head.is_marked else 0 if head.rest else 2) + (2 if head.style in usual else -2)
        is_due = at == 0 or over[at - 1] or not bodies[at - 1] or _is_next(heads[at - 1], head)
        score += 3 if head.label in named else 0 if is_due else -3 if head.is_marked else -5
        score += (
            _after(before, spaced) + over[own] - (own != at) - 4 * listing - 5 * bodies[own][:1].islower()
        )
        scores[head] = score if bodies[own] else score - (5 if head.is_marked else 10)
    return scores


def _usual_styles(heads: Sequence[Head], over: Sequence[bool]) -> set[Style]:
    """Page numbers stand alone too, so a style with a mark needs fewer votes."""
    whole = {(head.style, head.label): head for head, ends in zip(heads, over, strict=True) if ends}
    votes: Counter[Style] = Counter()
    for head in whole.values():
        votes[head.style] += 3 if head.is_marked else 2
    return {style for style, count in votes.items() if count == max(votes.values())}


def _after(before: str, spaced: bool) -> int:
    """How well a heading would follow this line."""
    if _CLOSED.search(before[-5:]) or _targets(before[-80:]) or ending_of(before):
        return 1 + spaced
    return 0 if spaced or before.isdigit() else -2


def _is_next(one: Head, other: Head) -> bool:
    return other.style == one.style and other.order[0] == one.order[0] + 1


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
