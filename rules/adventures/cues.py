"""Finding cues in a text, and splitting each into its steps. `cue_values` reads what a step is given."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.adventures.limits import LONGEST_CUE, MOST_STEPS
from rules.errors import RuleError
from rules.names import nearest_name, quoted
from rules.typography import plain

_ANYWHERE = (
    *("roll", "save", "test", "harm", "heal", "fight", "loot", "pay", "lose", "xp"),
    *("time", "table", "reveal", "set", "unset", "go", "end", "if"),
)
# These two open a cue only in a place or a table. In a page they are too likely to be plain words.
WORDS = (*_ANYWHERE, "say", "search")
BRANCHING = ("save", "test", "fight", "pay", "if", "search")
# Whether what follows a brace makes it a cue in a page, where other braces are text.
CUE_WORD = rf"\s*(?i:{'|'.join(_ANYWHERE)}|again)(?![\w-])"
PLACE_CUE_WORD = rf"\s*(?i:{'|'.join(WORDS)}|again|optional|secret)(?![\w-])"

# A cue may be wrapped over lines, but not over paragraphs. An unclosed one takes the rest of its line.
_BRACES = re.compile(
    r"\\.|(?<!`)(?P<ticks>`{1,3})(?!`)(?:[^`\n]|(?!(?P=ticks))`){1,500}?(?P=ticks)"
    r"|\{(?:(?P<inside>(?:[^{}\n]|\n(?![ \t>]*\n))*+)\}|(?:\\.|[^{\n])*+)"
)
_FENCED = re.compile(r"^ {0,3}(`{3,}+|~{3,}+)[^`\n]*\n.*?(?:^ {0,3}\1|\Z)", re.MULTILINE | re.DOTALL)
_JOINT = re.compile(
    r'\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]|["“][^"“”]*["”]|(?P<joint>;|(?<![\w-])(?i:then|else)(?![\w-]))'
)
_STEP = re.compile(r"([^\W\d_]*):? ?(.*)")
_OPENING = re.compile(r"(?:(?:(?P<again>again)|(?P<optional>optional))\b[:,]? ?){0,2}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Step:
    """`what` is all that follows its word, up to a branch or the next step."""

    word: str
    what: str = ""
    then: tuple["Step", ...] = ()
    otherwise: tuple["Step", ...] = ()

    def __str__(self) -> str:
        branches = (("then", self.then), ("else", self.otherwise))
        return " ".join([self.head, *(f"{word} {in_words(steps)}" for word, steps in branches if steps)])

    @property
    def head(self) -> str:
        return f"{self.word} {self.what}".strip()


@dataclass(frozen=True, slots=True)
class Cue:
    """It has `steps`, or else a `problem`. Its `key` lasts for as long as its own words do."""

    text: str
    start: int
    end: int
    key: str
    again: bool = False
    steps: tuple[Step, ...] = ()
    problem: str = ""
    # It is a GM's choice, which the narrator never makes.
    optional: bool = False


def find_cues(text: str, every_brace: bool = True) -> list[Cue]:
    """With `every_brace`, as in a place, braces that open with no cue's word are a cue with a problem."""
    cues: list[Cue] = []
    seen: Counter[str] = Counter()
    for found in _braces(text, every_brace):
        inside = found[0][1:] if found["inside"] is None else found["inside"]
        words = plain(re.sub(r"\n[ \t>]*", " ", inside[: LONGEST_CUE + 1]).replace("\\|", "|"))[0]
        seen[words.casefold()] += 1
        key = hashlib.sha256(f"{words.casefold()} {seen[words.casefold()]}".encode()).hexdigest()[:10]
        opening = _OPENING.match(words)
        assert opening, "The pattern matches nothing too"
        try:
            if found["inside"] is None:
                raise RuleError("Its closing brace is missing.")
            if len(inside) > LONGEST_CUE:
                raise RuleError(f"A cue holds up to {LONGEST_CUE:,} characters.")
            steps = read_steps(words[opening.end() :])
        except RuleError as error:
            cues.append(Cue(words, *found.span(), key, problem=str(error)))
        else:
            again, optional = bool(opening["again"]), bool(opening["optional"])
            cues.append(Cue(words, *found.span(), key, again, steps, optional=optional))
    return cues


def cue_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where the cues of a page or a post are, without reading them."""
    return (found.span() for found in _braces(text, every_brace=False))


def without_cues(text: str, every_brace: bool = True) -> str:
    pieces, at = [], 0
    for cue in find_cues(text, every_brace):
        pieces.append(text[at : cue.start].rstrip(" "))
        at = cue.end
    return "".join([*pieces, text[at:]])


def without_fences(text: str) -> str:
    """With spaces in place of fenced code, so that all else keeps its position."""
    return _FENCED.sub(lambda code: re.sub(r"[^\n]", " ", code[0]), text)


def read_steps(text: str) -> tuple[Step, ...]:
    """A branch runs to the end of the cue or to an `else`, which belongs to the nearest step without one."""
    tokens = list(_tokens(text))
    if len(tokens) > 2 * MOST_STEPS:
        raise RuleError(f"A cue holds up to {MOST_STEPS} steps.")
    tokens.reverse()
    steps = _steps(tokens)
    if tokens:
        raise RuleError(f'"{tokens[-1]}" has nothing to belong to. Only {", ".join(BRANCHING)} can branch.')
    return steps


def every_step(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from every_step((*step.then, *step.otherwise))


def in_words(steps: Sequence[Step]) -> str:
    """`read_steps` gives the same steps back."""
    return "; ".join(map(str, steps))


def _braces(text: str, every_brace: bool) -> Iterator[re.Match[str]]:
    for found in _BRACES.finditer(without_fences(text)) if "{" in text else ():
        if found[0][0] == "{" and (every_brace or re.match(CUE_WORD, found[0][1:])):
            yield found


def _tokens(text: str) -> Iterator[str]:
    at = 0
    for found in _JOINT.finditer(text):
        if found["joint"]:
            yield from filter(None, [text[at : found.start()].strip(" ,"), found["joint"].lower()])
            at = found.end()
    yield from filter(None, [text[at:].strip(" ,")])


def _steps(tokens: list[str]) -> tuple[Step, ...]:
    """`tokens` is a stack, from which this takes what it has read."""
    steps = [_step(tokens)]
    while _take(tokens, ";"):
        if tokens and tokens[-1] not in (";", "else"):
            steps.append(_step(tokens))
    return tuple(steps)


def _step(tokens: list[str]) -> Step:
    if not tokens or tokens[-1] in (";", "then", "else"):
        raise RuleError("A step is missing. Begin each with a word such as save, harm, fight or loot.")
    typed = tokens.pop()
    parts = _STEP.fullmatch(typed)
    word, what = (parts[1].lower(), parts[2]) if parts else ("", "")
    if word not in WORDS:
        raise _unknown(word or typed)
    if word not in BRANCHING:
        return Step(word, what)
    then = _steps(tokens) if _take(tokens, "then") else ()
    otherwise = _steps(tokens) if _take(tokens, "else") else ()
    return Step(word, what, then, otherwise)


def _take(tokens: list[str], joint: str) -> bool:
    return tokens[-1:] == [joint] and bool(tokens.pop())


def _unknown(word: str) -> RuleError:
    if word == "secret":
        return RuleError("{secret} stands alone after an exit, as in - [[Den|Behind the falls]] {secret}.")
    near = nearest_name(word, WORDS, guess=False)
    hint = f'Did you mean "{near}"?' if near else "For a plain brace, put a backslash before it."
    return RuleError(f"No cue begins with {quoted(word)}. {hint}")
