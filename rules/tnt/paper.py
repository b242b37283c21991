"""Gear and Edges as people copy them from a paper sheet. Every line at fault is named at once."""

import re
from collections.abc import Callable
from typing import TypeVar

from rules.errors import RuleError
from rules.names import find_name, match_name, name_key
from rules.plurals import singular
from rules.tnt.book import Book
from rules.tnt.entries import Armour, Edge
from rules.tnt.paper_gear import UnknownWare, is_loot, read_item, within
from rules.tnt.paper_wares import Wares
from rules.tnt.values import EdgePick, Item, Where

Read = TypeVar("Read")

MAX_LINES = 500
_MAX_LINE = 200
_MAX_LIST = 1000
_MOST_HINTS = 40
# A dash against a number may be a minus, so it is no bullet.
_BULLET = re.compile(r"^(?:[•◦▪●○·‣*>☐☑✓]|[-–—+](?! ?\d)|[-–—] |\[[ xX]?\]|\d+[.)] |\s)+")
_BETWEEN = re.compile(r"[,;] ?(?![^(]*\))(?!\d{3}\b)")
_RANK = re.compile(r",? ?\b(?:rank ?|level ?|[x×] ?)?(\d+|(?a:II|I))\b|×(\d+)", re.IGNORECASE)
_CHOICE = re.compile(r"(.+?)(?: ?[(:,] ?| [-–—] | (?:in|with|for) )(.+?)\)?", re.IGNORECASE)
# The rules' names for an Edge that is taken twice.
_SECOND_RANKS = {
    "Weapon Mastery": "Weapon Specialisation",
    "Armour Mastery": "Armour Specialisation",
    "Armor Mastery": "Armour Specialisation",
    "Master Snapshot": "Snap Shot",
    "Master Quick Throw": "Quick Throw",
    "Masterful Dodge": "Improved Dodge",
}


def read_gear(text: str, where: Where, book: Book) -> list[Item]:
    wares = Wares(book)
    return _by_line(text, lambda part: read_item(part, where, wares), wares)


def read_edges(text: str, book: Book) -> list[EdgePick]:
    """A sheet may list both an Edge and its second rank."""
    wares, picks = Wares(book), dict[tuple[str, str], EdgePick]()
    for pick in _by_line(text, lambda part: _edge(part, wares), wares):
        other = picks.setdefault((pick.edge, pick.choice), pick)
        if other is not pick and other.rank == pick.rank:
            raise RuleError(f"{pick.edge} is listed twice. List it once, with its rank.")
        picks[pick.edge, pick.choice] = max(pick, other, key=lambda each: each.rank)
    return list(picks.values())


def _by_line(text: str, read: Callable[[str], Read], wares: Wares) -> list[Read]:
    lines = [(number, line) for number, line in enumerate(map(_tidied, text.splitlines()), 1) if line]
    if len(lines) > MAX_LINES:
        raise RuleError(f"That is more than {MAX_LINES} lines. Count like things together, as in 3 x Torch.")
    found, faults = [], list[str]()
    for number, line in lines:
        for result in _line(line, read):
            if isinstance(result, UnknownWare) and len(faults) < _MOST_HINTS:
                faults.append(f"Line {number}: {wares.unknown(result.name)}")
            elif isinstance(result, RuleError):
                faults.append(f"Line {number}: {result}")
            else:
                found.append(result)
    if faults:
        raise RuleError("\n".join(faults))
    return found


def _tidied(typed: str) -> str:
    return _BULLET.sub("", " ".join(typed.split())).rstrip("-•*,;. ")


def _line(line: str, read: Callable[[str], Read]) -> list[Read | RuleError]:
    """One thing, or else a list of several."""

    def attempt(part: str) -> Read | RuleError:
        try:
            if len(part) > _MAX_LINE:
                raise RuleError("Put each one on a line of its own.")
            if re.match(r"[-−–—]\d", part):
                raise RuleError("Nothing has a minus. If the dash is a bullet, put a space after it.")
            return read(part)
        except RuleError as error:
            return error

    whole = attempt(line)
    if not isinstance(whole, RuleError) or is_loot(line) or len(line) > _MAX_LIST:
        return [whole]
    if _BETWEEN.search(line):
        parts = [attempt(part.strip().removeprefix("and ")) for part in _BETWEEN.split(line) if part.strip()]
        return [whole] if all(isinstance(part, RuleError) for part in parts) else parts
    # These words are in names too, so they part a line only if every part is understood.
    parts = [attempt(part) for part in re.split(" (?:and|with|&) ", line)]
    return [whole] if any(isinstance(part, RuleError) for part in parts) else parts


def _edge(line: str, wares: Wares) -> EdgePick:
    """Its bonus may follow, as in "Masterful Dodge +10"."""
    book = wares.book
    if line not in book.edges and (bonus := re.fullmatch(r"(.+?),? \(?\+(\d+)\)?", line)):
        pick = _edge(bonus[1], wares)
        if int(bonus[2]) != book.edges[pick.edge].bonus * pick.rank:
            raise RuleError(f"{pick.label} does not give +{bonus[2]}. Give its rank instead.")
        return pick
    ranked = None if line in book.edges else _RANK.search(line)
    text = re.sub(r" ?\( ?\)", "", _RANK.sub("", line, count=1) if ranked else line).strip()
    parts = None if text in book.edges else _CHOICE.fullmatch(text)
    name, choice = parts.groups() if parts else (text, "")
    if name not in book.edges and not choice and name.lower().endswith(" mastery"):
        name, choice = _mastery_of(name, wares)
    second = None if name in book.edges else find_name(name, _SECOND_RANKS)
    if not second and name not in book.edges:
        match_name(name, [*book.edges.names, *_SECOND_RANKS], "Edge")
    edge = book.edges[_SECOND_RANKS[second] if second else name]
    number = (ranked[1] or ranked[2]).upper() if ranked else "2" if second else "1"
    rank = within({"I": "1", "II": "2"}.get(number, number), edge.ranks, "rank")
    if second and rank != 2:
        raise RuleError(f"{second} is rank 2 of {edge.name}. Leave out the number.")
    return EdgePick(edge.name, rank, _choice(edge, second or edge.name, choice.strip(), wares))


def _mastery_of(name: str, wares: Wares) -> tuple[str, str]:
    """As in "Sword Mastery"."""
    what = name.rpartition(" ")[0]
    if _among(what, wares.book.families, wares):
        return "Weapon Mastery", what
    return ("Armour Mastery", what) if isinstance(wares.find(what), Armour) else (name, "")


def _choice(edge: Edge, called: str, typed: str, wares: Wares) -> str:
    options = wares.book.choices_for(edge)
    if options and not typed:
        raise RuleError(f"Add what it is for, as in {called} ({options[0]}).")
    if typed and not options:
        raise RuleError(f"{called} takes no choice.")
    return (_among(typed, options, wares) or match_name(typed, options, "choice")) if options else ""


def _among(typed: str, options: tuple[str, ...], wares: Wares) -> str:
    """A weapon stands for its family."""
    ware = wares.find(typed)
    listed = getattr(ware, "family", ware.name) if ware else ""
    meant = {name_key(singular(typed)), name_key(singular(listed))}
    alike = (each for each in options if name_key(singular(each)) in meant)
    return find_name(typed, options) or next(alike, "")
