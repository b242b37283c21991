"""Reading a typed line of monsters, such as `6 orcs 20 and Murgo Bonecracker 80/80`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.counts import count_at, is_count_after, take_count, take_count_after, without_bullets
from rules.errors import RuleError
from rules.foe_names import QUOTED, two_kinds
from rules.names import nearest_name, quoted
from rules.plurals import singular
from rules.tnt.book import Book
from rules.tnt.combat.foe_details import (
    EACH,
    Detail,
    abbreviated,
    check_not_shared,
    take_details,
    with_details,
)
from rules.tnt.combat.foe_kinds import EXAMPLE, RATING, Foes, NoRating, checked, described, take_rating
from rules.tnt.monsters import Monster
from rules.typography import narrow

_MAX_LINE = 2000
_MOST_PIECES_IN_A_NAME = 4

_UNSEEN = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_THOUSANDS = re.compile(r"(?<=\d),(?=0\d\d(?!\d))")
_THOUSANDS_OR_TWO = re.compile(r"(?<![\d,])\d{1,2},\d{3}(?=\s*(?:$|[,;/)+&\n]|(?:and|plus|each)\b))")
_SEPARATOR = r"[,;、،+&]|(?<![^ ])(?:and|plus)(?![^ ])"
_SEPARATORS = re.compile(rf"(?: ?(?:{_SEPARATOR}))* ?", re.IGNORECASE)
_PIECE = re.compile(rf'(?:["“][^"“”;]*["”]|\([^();]*\)|(?!{_SEPARATOR}).)*', re.IGNORECASE)

_WITH = re.compile(r" with (.+)", re.IGNORECASE)


@dataclass(frozen=True)
class _Piece:
    """What lies between two separators, and the one before it."""

    before: str
    text: str
    details: tuple[Detail, ...] = ()

    @property
    def joint(self) -> str:
        return self.before.strip().casefold()


def read_line(line: str, book: Book | None = None) -> list[Foes]:
    """How many of what. With a `book`, a name without an MR is looked up in its bestiary."""
    if len(line) > _MAX_LINE:
        raise RuleError(f"The line can be at most {_MAX_LINE:,} characters long.")
    line = abbreviated(without_bullets(_THOUSANDS.sub("", _UNSEEN.sub("", narrow(line)))))
    if unclear := _THOUSANDS_OR_TWO.search(line):
        raise RuleError(
            f"{quoted(unclear[0])} could be one MR or two. Leave the comma out, or put a space after it."
        )
    pieces = _with_ratings(list(_pieces(" ".join(line.replace("\n", ";").split()))), book)
    kinds = []
    while pieces:
        foes, used = _next_kind(pieces, book)
        details = [detail for piece in pieces[:used] for detail in piece.details]
        con_typed = any(re.search(r"\d ?/ ?\d", take_count(piece.text)[1]) for piece in pieces[:used])
        kinds.append(replace(foes, creature=with_details(foes.creature, details, con_typed)))
        pieces = pieces[used:]
    if not kinds:
        raise RuleError(EXAMPLE)
    return kinds


def _pieces(line: str) -> Iterator[_Piece]:
    place = 0
    while (before := _SEPARATORS.match(line, place)) and before.end() < len(line):
        # A count comes off first, since "1d4+1" and "a hundred and one" hold separators.
        counted = count_at(line, before.end())
        rest = _PIECE.match(line, counted.end() if counted else before.end())
        text = line[before.end() : rest.end() if rest else None].rstrip()
        place = before.end() + len(text)
        check_not_shared(text)
        yield _Piece(before[0], *take_details(text))


def _with_ratings(pieces: list[_Piece], book: Book | None) -> list[_Piece]:
    """Give an MR, a count or a detail that stands alone, as in "a troll, MR 120", to the name before it."""
    joined = pieces[:1]
    if joined and joined[0].details and not joined[0].text:
        raise RuleError(f"A monster and its MR come before its {joined[0].details[0][0]}. {EXAMPLE}")
    for piece in pieces[1:]:
        last, alone = joined[-1], RATING.fullmatch(piece.text.removesuffix("."))
        follows = is_count_after(piece.text) or re.fullmatch(EACH, piece.text, re.IGNORECASE)
        if not piece.text or (
            piece.joint == "," and (follows or (alone and not _has_rating(last.text, book)))
        ):
            text = f"{last.text} {piece.text}".strip()
            joined[-1] = _Piece(last.before, text, last.details + piece.details)
        elif alone and alone["mark"] and not _has_rating(last.text, book):
            raise RuleError(
                f"Put only a comma between {quoted(last.text)} and its MR, or give that MR a name."
            )
        elif _is_stray(last, piece):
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
    bare = any((found := RATING.fullmatch(text)) and not found["con"] for text in texts)
    nameless = all(RATING.fullmatch(take_count(text)[1]) for text in texts)
    return bare and piece.joint != ";" and not (nameless and piece.joint == ",")


def _has_rating(text: str, book: Book | None) -> bool:
    with suppress(RuleError):
        return not _looked_up(text, book) and bool(described(text))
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
    except NoRating as error:
        if pieces[1:] and pieces[1].joint != ";":
            raise RuleError(f"{error} If the name goes on, put all of it in quotation marks.") from None
        raise


def _one_name(text: str, book: Book) -> tuple[Foes, bool] | None:
    """If the text names one monster of the bestiary: the foes, and whether it is listed in those words."""
    with suppress(RuleError):
        if foes := _looked_up(text, book):
            return foes, bool(_looked_up(text, book, turned=False))
        name = take_count_after(take_rating(take_count_after(take_count(text)[1])[1])[0])[1]
        if monster := _find(name, book):
            return described(text, monster.name), bool(_find(name, book, turned=False))
    return None


def _can_be_read(text: str, book: Book) -> bool:
    return bool(_looked_up(text, book)) or _has_rating(text, None)


def _kind(text: str, book: Book | None) -> Foes:
    try:
        return _looked_up(text, book) or _alone(described(text), text, book)
    except NoRating:
        name = take_count_after(take_count(text)[1])[1]
        numbered = re.search(r"\d", name)
        if book and not numbered and (near := nearest_name(singular(name), book.monsters.names)):
            raise NoRating(
                f"{quoted(text)} has no MR that can be read, and is not in the bestiary. "
                f'Did you mean "{near}"? {EXAMPLE}'
            ) from None
        raise


def _alone(foes: Foes, text: str, book: Book | None) -> Foes:
    """An orc with an axe is one monster, but not an orc with a ghoul."""
    other = None if QUOTED.search(text) else _WITH.search(foes.creature.name)
    if other and _looked_up(other[1], book):
        raise two_kinds(text)
    return foes


def _looked_up(text: str, book: Book | None, turned: bool = True) -> Foes | None:
    if book is None:
        return None
    if monster := _find(text, book, turned):
        return Foes(1, monster.creature)
    count, name = take_count(text)
    if count is None:
        count, name = take_count_after(name)
    monster = _find(name, book, turned)
    return checked(count, monster.creature, text) if monster else None


def _find(name: str, book: Book, turned: bool = True) -> Monster | None:
    """With `turned`, "Troll, Cave" also finds the Cave Troll."""
    name = name.removesuffix(".")
    name = inside[1] if (inside := QUOTED.fullmatch(name)) else name
    head, comma, tail = (part.strip() for part in name.partition(","))
    names = [name, singular(name)]
    if comma:
        names.append(f"{singular(head)}, {tail}")
        names += [f"{tail} {head}", f"{tail} {singular(head)}"] * turned
    found = filter(None, map(book.monsters.find, names))
    return next((monster for monster in found if monster not in book.monsters.archived), None)
