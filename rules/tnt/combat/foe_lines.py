"""Reading a typed line of monsters, such as `6 orcs 20 and Murgo Bonecracker 80/80`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.errors import RuleError
from rules.names import checked_name, nearest_name, quoted
from rules.ranges import range_of
from rules.spelling import narrow
from rules.tnt.book import Book
from rules.tnt.combat.fighters import MAX_FIGHTERS, MAX_MR
from rules.tnt.combat.foe_counts import DICE, QUOTE_IT, Count, check_no_more, count_at, value_of
from rules.tnt.combat.plurals import singular
from rules.tnt.creation import MAX_NAME
from rules.tnt.monsters import Monster
from rules.tnt.values import Creature

_MAX_LINE = 2000
_LONGEST_NAME = MAX_NAME - len(f" {MAX_FIGHTERS}")
_MOST_PIECES_IN_A_NAME = 4
_EXAMPLE = 'Type how many, a name and the MR, like "6 orcs 20" or "Murgo 80/80".'

_UNSEEN = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_THOUSANDS = re.compile(r"(?<=\d),(?=0\d\d(?!\d))")
_THOUSANDS_OR_TWO = re.compile(r"(?<![\d,])\d{1,2},\d{3}(?=\s*(?:$|[,;/)+&\n]|(?:and|plus|each)\b))")
_SEPARATOR = r"[,;、،+&]|(?<![^ ])(?:and|plus)(?![^ ])"
_SEPARATORS = re.compile(rf"(?: ?(?:{_SEPARATOR}))* ?", re.IGNORECASE)
_PIECE = re.compile(rf'(?:["“][^"“”;]*["”]|\([^();]*\)|(?!{_SEPARATOR}).)*', re.IGNORECASE)
_QUOTED = re.compile(r'["“](.+)["”]')

_MR = r"(?P<mr>\d+)(?: ?/ ?(?P<con>\d+))?"
_EACH = r"(?:each|apiece|ea)\b"
_RATING = re.compile(
    rf"(?<![\d.+/−-])(?<!\bd)(?<!\dd)(?:[(\[] ?)?(?:\b{_EACH} )?(?:\b(?:at|of|with) (?:an )?(?=MR)|\bat )?"
    rf"(?P<mark>\bMR(?: of)?[ :=]{{0,3}})?{_MR}(?P<unit> ?MR)?(?:,? {_EACH})? ?[)\]]?(?: \(?{_EACH}\)?)?$",
    re.IGNORECASE,
)
_RATING_FIRST = re.compile(
    rf"(?:[(\[] ?)?(?=MR[ :=]{{0,3}}\d|[\d/ ]+MR\b)(?:MR[ :=]{{0,3}})?{_MR}(?: ?MR)?(?: ?[)\]])?:? ",
    re.IGNORECASE,
)
_COUNT_AFTER = re.compile(rf"(?:(?: \(?[x×*]|×) ?)(?:(?P<digits>\d+)|(?P<dice>{DICE}))\)?$", re.IGNORECASE)
# Digits that can only be part of a name: 3-headed, 2nd, #2, R2D2.
_PART_OF_A_NAME = re.compile(
    r"\d+-[^\W\d]|\b\d+(?i:st|nd|rd|th)\b|#\d+|\b(?![DX]\d+\b|MR)[A-Z]{1,2}-?\d[A-Z\d]*\b"
)
_NUMBER_OR_NAME = re.compile(r"(?:head|eye|arm|legg|horn|tail|finger|hand|wing|toe)e?d ", re.IGNORECASE)


class _NoRating(RuleError):
    """A kind with no MR, which may be a name that is misspelt or cut short."""


@dataclass(frozen=True)
class Foes:
    """So many of one kind. `count` is a number, or the dice that give one."""

    count: Count
    creature: Creature

    @property
    def range(self) -> tuple[int, int]:
        """The fewest and the most, before any die is rolled again."""
        low, high = (self.count, self.count) if isinstance(self.count, int) else range_of(self.count.terms)
        return max(low, 0), high


@dataclass(frozen=True)
class _Piece:
    """What lies between two separators, and the one before it."""

    before: str
    text: str

    @property
    def joint(self) -> str:
        return self.before.strip().casefold()


def read_line(line: str, book: Book | None = None) -> list[Foes]:
    """How many of what. With a `book`, a name without an MR is looked up in its bestiary."""
    if len(line) > _MAX_LINE:
        raise RuleError(f"The line can be at most {_MAX_LINE:,} characters long.")
    line = _THOUSANDS.sub("", _UNSEEN.sub("", narrow(line)))
    if unclear := _THOUSANDS_OR_TWO.search(line):
        raise RuleError(
            f"{quoted(unclear[0])} could be one MR or two. Leave the comma out, or put a space after it."
        )
    pieces = _with_ratings(list(_pieces(" ".join(line.replace("\n", ";").split()))), book)
    kinds = []
    while pieces:
        foes, used = _next_kind(pieces, book)
        kinds.append(foes)
        pieces = pieces[used:]
    if not kinds:
        raise RuleError(_EXAMPLE)
    return kinds


def _pieces(line: str) -> Iterator[_Piece]:
    place = 0
    while (before := _SEPARATORS.match(line, place)) and before.end() < len(line):
        # A count comes off first, since "1d4+1" and "a hundred and one" hold separators.
        counted = count_at(line, before.end())
        rest = _PIECE.match(line, counted.end() if counted else before.end())
        text = line[before.end() : rest.end() if rest else None].rstrip()
        place = before.end() + len(text)
        yield _Piece(before[0], text)


def _with_ratings(pieces: Sequence[_Piece], book: Book | None) -> list[_Piece]:
    """Give an MR that stands alone, as in "a troll, MR 120", to the name before it."""
    joined: list[_Piece] = []
    for piece in pieces:
        last, alone = joined[-1] if joined else None, _RATING.fullmatch(piece.text.removesuffix("."))
        if last and piece.joint == "," and re.fullmatch(_EACH, piece.text, re.IGNORECASE):
            joined[-1] = _Piece(last.before, f"{last.text} each")
        elif last and alone and piece.joint == "," and not _has_rating(last.text, book):
            joined[-1] = _Piece(last.before, f"{last.text} {piece.text}")
        elif last and _is_stray(last, piece):
            raise RuleError(
                f"{quoted(last.text + piece.before + piece.text)} has a number left over. "
                "Give each kind of monster a name and one MR."
            )
        else:
            joined.append(piece)
    return joined


def _is_stray(last: _Piece, piece: _Piece) -> bool:
    """A bare number is a monster only in a list without names. Elsewhere it may be a count, or half a sum."""
    texts = (last.text, piece.text)
    bare = any((found := _RATING.fullmatch(text)) and not found["con"] for text in texts)
    nameless = all(_RATING.fullmatch(_take_count(text)[1]) for text in texts)
    return bare and piece.joint != ";" and not (nameless and piece.joint == ",")


def _has_rating(text: str, book: Book | None) -> bool:
    with suppress(RuleError):
        return not _looked_up(text, book) and bool(_described(text))
    return False


def _next_kind(pieces: Sequence[_Piece], book: Book | None) -> tuple[Foes, int]:
    """The first kind and how many pieces it takes, since a name in the bestiary may hold separators."""
    for used in range(min(len(pieces), _MOST_PIECES_IN_A_NAME), 1, -1):
        first, *rest = pieces[:used]
        text = first.text + "".join(piece.before + piece.text for piece in rest)
        if book is None or ";" in text or not (found := _one_name(text, book)):
            continue
        foes, as_listed = found
        if not all(_can_be_read(piece.text, book) for piece in pieces[:used]):
            return foes, used
        if as_listed:
            raise RuleError(
                f"{quoted(text)} could be one kind of monster or several. "
                "Put one name in quotation marks, or a semicolon between kinds."
            )
    try:
        return _kind(pieces[0].text, book), 1
    except _NoRating as error:
        if pieces[1:] and pieces[1].joint != ";":
            raise RuleError(f"{error} If the name goes on, put all of it in quotation marks.") from None
        raise


def _one_name(text: str, book: Book) -> tuple[Foes, bool] | None:
    """If the text names one monster of the bestiary: the foes, and whether it is listed in those words."""
    with suppress(RuleError):
        if foes := _looked_up(text, book):
            return foes, bool(_looked_up(text, book, turned=False))
        name = _take_count_after(_take_rating(_take_count_after(_take_count(text)[1])[1])[0])[1]
        if monster := _find(name, book):
            return _described(text, monster.name), bool(_find(name, book, turned=False))
    return None


def _can_be_read(text: str, book: Book) -> bool:
    return bool(_looked_up(text, book)) or _has_rating(text, None)


def _kind(text: str, book: Book | None) -> Foes:
    try:
        return _looked_up(text, book) or _described(text)
    except _NoRating:
        name = _take_count_after(_take_count(text)[1])[1]
        if (
            book
            and not re.search(r"\d", name)
            and (near := nearest_name(singular(name), book.monsters.names))
        ):
            raise _NoRating(
                f"{quoted(text)} has no MR that can be read, and is not in the bestiary. "
                f'Did you mean "{near}"? {_EXAMPLE}'
            ) from None
        raise


def _looked_up(text: str, book: Book | None, turned: bool = True) -> Foes | None:
    if book is None:
        return None
    if monster := _find(text, book, turned):
        return Foes(1, monster.creature)
    count, name = _take_count(text)
    if count is None:
        count, name = _take_count_after(name)
    monster = _find(name, book, turned)
    return _checked(count, monster.creature, text) if monster else None


def _find(name: str, book: Book, turned: bool = True) -> Monster | None:
    """With `turned`, "Troll, Cave" also finds the Cave Troll."""
    name = name.removesuffix(".")
    name = inside[1] if (inside := _QUOTED.fullmatch(name)) else name
    head, comma, tail = (part.strip() for part in name.partition(","))
    names = [name, singular(name)]
    if comma:
        names.append(f"{singular(head)}, {tail}")
        names += [f"{tail} {head}", f"{tail} {singular(head)}"] * turned
    found = filter(None, map(book.monsters.find, names))
    return next((monster for monster in found if monster not in book.monsters.archived), None)


def _described(text: str, known_as: str = "") -> Foes:
    """A monster that is given its MR."""
    count, rest = _take_count(text.removesuffix("."))
    late, rest = _take_count_after(rest)
    name, rating = _take_rating(rest)
    if rating is None or re.fullmatch(r"[-−+\d ./]+", name):
        raise _NoRating(f"{quoted(text)} has no MR that can be read. {_EXAMPLE}")
    middle, name = _take_count_after(name)
    counts = [each for each in (count, middle, late) if each is not None]
    if counts[1:]:
        raise RuleError(f"{quoted(text)} says twice how many there are.")
    count = counts[0] if counts else None
    if inside := _QUOTED.fullmatch(name):
        name = inside[1]
    elif not known_as:
        _check_name(name, count, bool(rating.groupdict().get("mark")), text)
        name = name if count in (None, 1) else singular(name)
    if len(name) > _LONGEST_NAME:
        raise RuleError(f"A monster's name can be at most {_LONGEST_NAME} characters long.")
    name = checked_name(known_as or name or "Monster")
    con_mr = _checked_mr(rating["con"]) if rating["con"] else None
    return _checked(count, Creature(name[0].title() + name[1:], _checked_mr(rating["mr"]), con_mr), text)


def _take_count(text: str) -> tuple[Count | None, str]:
    found = count_at(text)
    return (value_of(found), text[found.end() :]) if found else (None, text)


def _take_count_after(text: str) -> tuple[Count | None, str]:
    found = _COUNT_AFTER.search(text)
    return (value_of(found), text[: found.start()].strip()) if found else (None, text)


def _take_rating(text: str) -> tuple[str, re.Match[str] | None]:
    if found := _RATING.search(text):
        return text[: found.start()].strip(" :=@-–—"), found
    found = _RATING_FIRST.match(text)
    return (text[found.end() :].strip(" :-–—") if found else text), found


def _check_name(name: str, count: Count | None, marked: bool, text: str) -> None:
    """Refuse a name that has swallowed a number. Before a `marked` MR, as in "Guard 2 MR 30", one is safe."""
    check_no_more(name, count is not None, text)
    stem = re.sub(r" \d+$", "", name)
    bare = stem if marked and count is None and singular(stem) == stem else name
    if stray := re.search(r"\S*\d\S*", _PART_OF_A_NAME.sub("", bare)):
        raise RuleError(
            f"In {quoted(text)}, {quoted(stray[0])} is neither the MR nor how many there are. "
            f"Put a comma between kinds of monster. {QUOTE_IT}"
        )
    numbered = count is not None and not re.match("an? ", text, re.IGNORECASE)
    if numbered and _NUMBER_OR_NAME.match(name) and singular(name) == name:
        raise RuleError(f"{quoted(text)} could begin with a number or with a name. {QUOTE_IT}")


def _checked(count: Count | None, creature: Creature, text: str) -> Foes:
    foes = Foes(1 if count is None else count, creature)
    if foes.range[1] < 1:
        raise RuleError(f"{quoted(text)} adds nobody. {_EXAMPLE}")
    return foes


def _checked_mr(digits: str) -> int:
    if not 1 <= int(digits) <= MAX_MR:
        raise RuleError(f"An MR must be from 1 to {MAX_MR:,}.")
    return int(digits)
