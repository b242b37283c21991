"""The "go to 12" of a printed solo: finding each, wording its exit, and what is left to read aloud."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from rules.adventures.stories.buttons import by_number, without_if_not
from rules.adventures.stories.writing import LONGEST_WORDING, ONWARD, Way

VERB = (
    r"\b(?:(?:go|turn|return|proceed|continue|move|skip|jump|head|flip|read|refer)"
    r"(?: (?:back|on|now|straight|directly|immediately|instead|ahead|at once|then)){0,3} (?:to|onto)"
    r"|(?:continue|begin|start)(?: reading| again| over)? (?:at|from)|go-?to|see)"
)
NOUN = r"(?:(?:paragraph|section|entry|passage|page|number|room) |(?:para|par|no|p)\. ?|[§#¶] ?)"
_NUMBER = rf"(?P<noun>{NOUN})?[*_\[]{{0,2}}(?P<number>[0-9]{{1,4}}[a-z]?)(?![^\W_]|[.,:][0-9]|%)[*_\]]{{0,2}}"
_TURN = re.compile(rf"(?P<verb>{VERB}|→|->):? ?{_NUMBER}", re.IGNORECASE)
_STOPS = r" ?(?:[.,;:!?)]|$|(?:or|if|otherwise|unless|respectively|instead)\b)"
_LISTED = re.compile(rf"(?:,? or|,) {_NUMBER}(?={_STOPS}| to [a-z])", re.IGNORECASE)
# Later in a sentence that has had its verb: "if not, to 9", "or 9 if you lose".
_BRIEF = re.compile(
    rf"(?:(?<=[,;:] )to|(?<=\bor )to|(?<=\band )to|(?<=\bnot )to|(?<=otherwise)|(?<=otherwise,)|(?<=\belse)"
    rf"|(?<=if not,)|(?<=\bor)(?= \w+ (?:if|to [a-z]))) {_NUMBER}(?={_STOPS}| to [a-z])",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r" ?(?:gold|silver|copper|gp|sp|coins?|feet|foot|ft|yards?|paces|miles?|hits?|points?|dice|degrees|"
    r"o['’]clock|[ap]\.?m|minutes|hours|days|turns|of the|of your|in the rule\w*)\b",
    re.IGNORECASE,
)
_A_SCORE = re.compile(
    r"\b(?:str|con|dex|iq|int|luck|lk|chr|mr|strength|constitution|stamina|skill|score|rating|points|total)"
    r"(?: will| shall| may| can)? $",
    re.IGNORECASE,
)
_SEEN = re.compile(r"\b(?:you|can|could|to|they|we|i|only|now|also) $", re.IGNORECASE)
_SENTENCE_END = re.compile(
    r"(?<!\b[pP])(?<!\bpara)(?<!\b[nN]o)[.!?…][\"'”’)*]{0,3} (?=[^a-z])|(?<=no)\. (?=\D)"
)
_CHOICE = re.compile(
    r"(?:if|to|should|otherwise|unless|else|when|once|on an?|for|whether|(?:would|do|will) you)\b"
    r"|(?:on )?[0-9]",
    re.IGNORECASE,
)
_AS_A_LIST = re.compile(r"^[-•*]|[:–—] ?$")
_TRAILS = re.compile(r"[ ,]*+(?:if|to|unless|when|for|should|otherwise)\b", re.IGNORECASE)
_LEADING_JOIN = re.compile(r"(?:[\s,;:.()•*–—-]|(?:or|and|but|then|now|either|while|respectively)\b)*+", re.I)
_LAST_WORD = re.compile(
    r"(?:[\s,;:(–—-]|\b(?:and|then|or|so|now|please|you|must|should|may|can|will|either)\b)\Z", re.IGNORECASE
)
_MAY = r"(?:you (?:may|can|could)|(?:do|will|would) you(?: (?:want|wish|like) to)?)(?: either)?:? "
_OFFER = re.compile(rf"^(?!if\b).*\b{_MAY}", re.IGNORECASE)
_OPENING_OFFER = re.compile(f"^{_MAY}", re.IGNORECASE)
_THEN_CHOICE = re.compile(r"(?:[;:,]| ?[–—])(?: and| but| so)? ?(?=(?:if|should you)\b)|[;:] (?=to\b)", re.I)
_BIDS = re.compile(
    r"(?:[^\w\s]|\b(?:and|then|or|so|but|now|please|you)\b)"
    r"(?: (?:must|should|may|can|could|will|either|now|then|also|simply|just|instead))* ?$",
    re.IGNORECASE,
)
_A_CONDITION = re.compile(r"\b(?:if|unless|otherwise|else|should you)\b", re.IGNORECASE)
_BARE = re.compile(r"(?<= )\((?P<number>[0-9]{1,4}[a-z]?)\)", re.IGNORECASE)
_SPELT = re.compile(r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty) $", re.IGNORECASE)
# The 4 of "go to 4 floors" counts something.
_COUNTED = re.compile(
    r" (?!(?:[a-z]*(?:less|wards|stairs|[nt]doors|ways)|perhaps|across|besides|this|thus|plus)\b)[a-z]{3,}s\b"
)


@dataclass(frozen=True, slots=True)
class Turn:
    """`listed` is for the 9 of "go to 4 or 9"."""

    start: int
    end: int
    target: str
    listed: bool = False


def label_of(number: str) -> str:
    return re.sub(r"^0+(?=[0-9])", "", number).upper()


def sentences_of(line: str) -> list[str]:
    """A turn in brackets stays with the sentence before it."""
    ends = [it.end() for it in _SENTENCE_END.finditer(line) if not _is_aside(line, it.end())]
    parts = (line[start:end].strip() for start, end in zip([0, *ends], [*ends, None], strict=True))
    return [part for part in parts if part]


def turns_in(sentence: str) -> list[Turn]:
    full = [found for found in _TURN.finditer(sentence) if _is_turn(sentence, found)]
    turns = []
    for found, following in zip(full, [*full[1:], None], strict=False):
        turns.append(Turn(*found.span(), label_of(found["number"])))
        limit = following.start() if following else len(sentence)
        while more := _further(sentence, turns[-1].end, limit):
            turns.append(more)
    return turns


def read_sentence(sentence: str, before: str, labels: Collection[str]) -> tuple[str, list[Way]]:
    """What is left of it to read aloud, and its exits. One that only offers choices is left to them.

    One that cannot be parted with certainty is left whole. `labels` are those of all the paragraphs.
    """
    turns = [_with_brackets(sentence, turn) for turn in turns_in(sentence)]
    if not turns:
        return sentence, []
    if _is_doubtful(sentence, turns[0]):
        return sentence, [Way(turn.target, by_number(turn.target)) for turn in turns]
    bare = _bare_turns(sentence, turns, labels)
    turns = sorted([*turns, *bare], key=lambda turn: turn.start)
    told, ways = _parted(sentence, turns, before)
    in_brackets = {sentence[turn.start] == "(" for turn in turns}
    return sentence if bare or (told and len(in_brackets) > 1) else told, ways


def _parted(sentence: str, turns: list[Turn], before: str) -> tuple[str, list[Way]]:
    bounds = zip([0, *(it.end for it in turns)], [*(it.start for it in turns), None], strict=True)
    gaps = [sentence[start:end] for start, end in bounds]
    left, told = _without_turns(gaps), ""
    if not _CHOICE.match(_clause(gaps[0])) and (joint := _THEN_CHOICE.search(gaps[0])):
        told, gaps[0] = _stopped(gaps[0][: joint.start()]), gaps[0][joint.end() :]
    first = _clause(gaps[0])
    in_prose = first and sentence[turns[0].start] == "(" and not re.match(r"(?i)if\b|[-•]", gaps[0])
    clauses = _clauses([*gaps[:-1], ""] if in_prose else gaps, turns)
    if not clauses[0] and (_CHOICE.match(before) or before.endswith("?")):
        clauses[0] = _clause(before)
    several = any(not turn.listed for turn in turns[1:])
    is_choice = not first or several or _CHOICE.match(first) or _AS_A_LIST.search(gaps[0])
    if in_prose or max(map(len, clauses)) > LONGEST_WORDING:
        told, clauses = left, [_OFFER.sub("", clause[-LONGEST_WORDING:]) for clause in clauses]
    elif not is_choice:
        told = _stopped(first)
    wordings = (_OPENING_OFFER.sub("", clause) for clause in clauses)
    return told, [Way(turn.target, it[:1].upper() + it[1:]) for turn, it in zip(turns, wordings, strict=True)]


def told_apart(ways: list[Way], aloud: str) -> list[Way]:
    """A lone exit need not repeat what was just read. Others that would read the same show their numbers."""
    ways = without_if_not(list(dict.fromkeys(ways)))
    if len(ways) == 1:
        repeats = aloud.rstrip(".").endswith(ways[0].wording)
        return [replace(ways[0], wording=ONWARD)] if repeats else ways
    targets: dict[str, set[str]] = {}
    for way in ways:
        targets.setdefault(way.wording, set()).add(way.target)
    numbered = (f"{it.wording} ({it.target})" if it.wording else by_number(it.target) for it in ways)
    return [
        replace(way, wording=wording) if len(targets[way.wording]) > 1 or not way.wording else way
        for way, wording in zip(ways, numbered, strict=True)
    ]


def _is_doubtful(sentence: str, turn: Turn) -> bool:
    """Whether its verb belongs to the prose, as in "the stairs go to 4" and "you decide to return to 4"."""
    lead = sentence[: turn.start]
    if not (sentence[turn.start].islower() and _clause(lead)) or _CHOICE.match(_clause(lead)):
        return False
    return not (_BIDS.search(lead[-60:]) or _A_CONDITION.search(lead))


def _bare_turns(sentence: str, turns: list[Turn], labels: Collection[str]) -> list[Turn]:
    """The 4 of "north (go to 3) or east (4)", but not that of "if you have the key (4), go to 3"."""
    starts, found = {turn.start for turn in turns}, []
    taken = {at for turn in turns for at in range(turn.start, turn.end)}
    for bare in _BARE.finditer(sentence):
        before, label = sentence[max(bare.start() - 30, 0) : bare.start()], label_of(bare["number"])
        leads_in = starts & {bare.end() + 1, bare.end() + 2}
        is_count = _SPELT.search(before) or _A_SCORE.search(before)
        if label in labels and not (leads_in or is_count or bare.start() in taken):
            found.append(Turn(*bare.span(), label))
    return found


def _is_aside(line: str, at: int) -> bool:
    return line.startswith("(", at) and bool(_TURN.match(line, at + 1))


def _is_turn(sentence: str, found: re.Match[str]) -> bool:
    before = sentence[max(found.start() - 30, 0) : found.start()]
    if _UNIT.match(sentence, found.end()) or (
        found["verb"].lower().startswith("re") and _A_SCORE.search(before)
    ):
        return False
    if not found["noun"] and _COUNTED.match(sentence, found.end()):
        return False
    if found["verb"].lower() != "see" or found["noun"]:
        return True
    stops = re.compile(rf"{_STOPS}| (?:for|to|now|and then)\b", re.IGNORECASE).match(sentence, found.end())
    return bool(stops) and not _SEEN.search(before)


def _further(sentence: str, start: int, limit: int) -> Turn | None:
    listed = _LISTED.match(sentence, start)
    found = listed or _BRIEF.search(sentence, start, limit + 1)
    if not found or found.end() > limit:
        return None
    return Turn(*found.span(), label_of(found["number"]), bool(listed))


def _with_brackets(sentence: str, turn: Turn) -> Turn:
    closing = re.compile(r"\.?\)").match(sentence, turn.end)
    if closing and sentence[turn.start - 1 : turn.start] == "(":
        return replace(turn, start=turn.start - 1, end=closing.end())
    return turn


def _clauses(gaps: list[str], turns: list[Turn]) -> list[str]:
    """Each turn's own words, which come before it or, as in "go to 4 if you win", after."""
    clauses: list[str] = []
    lead = gaps[0]
    for number, (turn, after) in enumerate(zip(turns, gaps[1:], strict=True), 1):
        own, lead = _clause(lead), after
        if number == len(turns):
            tail = after.strip(" .,;:!?)")
            if _clause(tail):
                joined = own and re.match(r"and\b", tail)
                own = f"{own}, {_clause(tail)}" if joined else f"{own} {tail}" if own else _clause(tail)
        elif _TRAILS.match(after) and not (own and _CHOICE.match(own)) and after[0] != "," * bool(own):
            mine, *others = re.split(
                r";|, (?=(?:or|but|and|if|otherwise)\b)| (?=otherwise)", after, maxsplit=1
            )
            own, lead = _clause(mine), "".join(others)
        clauses.append(own or (clauses[-1] if turn.listed else ""))
    return clauses


def _clause(words: str) -> str:
    lead = _LEADING_JOIN.match(words)
    words = words[lead.end() if lead else 0 :].rstrip(" .")
    for _ in range(16):
        if not (last := _LAST_WORD.search(words, max(len(words) - 8, 0))):
            break
        # "If it sees you, go to 4" keeps its last word, and "if you can" its two.
        words, stop = words[: last.start()], last[0] in ",;:("
        if stop:
            return words.strip()
    return words.strip()


def _without_turns(gaps: list[str]) -> str:
    return _stopped(re.sub(r" (?=[.,;:!?])", "", " ".join("".join(gaps).split())).rstrip(",;: "))


def _stopped(words: str) -> str:
    return f"{words}." if words[-1:].isalnum() else words
