"""Monsters that share a name are numbered. The numbers that players read must not count the hidden ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from characters.faces.kinds import kind_of, stem
from characters.faces.names import in_order
from characters.models import Character, Shown
from rules.names import listed, name_and_number


def _number(character: Character) -> int:
    return name_and_number(character.name)[1]


def _kind(character: Character) -> str:
    return kind_of(character.name)


def renumber(
    appearing: Sequence[Character], monsters: Sequence[Character], secret: Iterable[Character]
) -> None:
    """Number those who now appear straight after the ones in sight, and those still hidden after them.

    `secret` are the monsters that were hidden until now. Kinds without one are left as they are.
    So is one whose number is free and below the highest in sight.
    """
    alike = Counter(map(_kind, monsters))
    for kind in sorted({_kind(each) for each in secret if alike[_kind(each)] > 1}):
        kin = [each for each in monsters if _kind(each) == kind]
        fresh = [each for each in kin if each in appearing]
        hidden = [each for each in kin if each.shown == Shown.HIDDEN and each not in appearing]
        in_sight = {_number(each) for each in kin if each not in fresh + hidden}
        last = max(in_sight, default=0)
        # Players already see the gap that such a one has left.
        in_gaps = {_number(each): each for each in fresh + hidden if _number(each) < last}
        keeping = {each for number, each in in_gaps.items() if number not in in_sight}
        fresh, hidden = ([each for each in some if each not in keeping] for some in (fresh, hidden))
        for number, each in enumerate(fresh + hidden if fresh else [], last + 1):
            bare = stem(each.name)
            each.name = bare if number == 1 and len(fresh) == 1 else f"{bare} {number}"
            each.save()


def roll_call(names: Iterable[object]) -> str:
    """`Orc 1–6 and Murgo`: three or more with running numbers are named as one."""
    words = []
    parted = [(name, *name_and_number(name)) for name in in_order(map(str, names))]
    for _, group in groupby(enumerate(parted), lambda pair: (pair[1][1], pair[1][2] - pair[0])):
        run = [name for _, (name, _, _) in group]
        bare, first = name_and_number(run[0])
        words += [f"{bare} {first}–{first + len(run) - 1}"] if len(run) > 2 else run
    return listed(words)
