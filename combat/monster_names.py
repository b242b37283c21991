"""Monsters that share a name are numbered. The numbers that players read must not count the hidden ones."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from characters.faces.kinds import kind_of, stem
from characters.lines import listed
from characters.models import Character, Shown

_NUMBERED = re.compile(r"(.*) (\d{1,6})")


def _parts(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)


def _kind(character: Character) -> str:
    return kind_of(character.name)


def renumber(
    appearing: Sequence[Character], monsters: Sequence[Character], secret: Iterable[Character]
) -> None:
    """Number those who now appear straight after the ones in sight, and those still hidden after them.

    `secret` are the monsters that were hidden until now. Kinds without one are left as they are.
    """
    alike = Counter(map(_kind, monsters))
    for kind in sorted({_kind(each) for each in secret if alike[_kind(each)] > 1}):
        kin = [each for each in monsters if _kind(each) == kind]
        fresh = [each for each in kin if each in appearing]
        hidden = [each for each in kin if each.shown == Shown.HIDDEN and each not in appearing]
        last = max((_parts(each.name)[1] for each in kin if each not in fresh + hidden), default=0)
        for number, each in enumerate(fresh + hidden if fresh else [], last + 1):
            bare = stem(each.name)
            each.name = bare if number == 1 and len(fresh) == 1 else f"{bare} {number}"
            each.save()


def roll_call(names: Iterable[object]) -> str:
    """`Orc 1–6 and Murgo`: three or more with running numbers are named as one."""
    words = []
    numbered = enumerate(map(str, names))
    for _, group in groupby(numbered, lambda pair: (_parts(pair[1])[0], _parts(pair[1])[1] - pair[0])):
        run = [name for _, name in group]
        bare, first = _parts(run[0])
        words += [f"{bare} {first}–{first + len(run) - 1}"] if len(run) > 2 else run
    return listed(words)
