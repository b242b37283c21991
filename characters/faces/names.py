"""Names that end in a number, such as Orc 12."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

_NUMBERED = re.compile(r"(.*) (\d{1,6})")
One = TypeVar("One")


def name_and_number(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)


def in_order(people: Iterable[One], name: Callable[[One], str] = str) -> list[One]:
    """Those of one name stand together, by number, where the first of them stood."""
    places: dict[str, int] = {}

    def place(one: One) -> tuple[int, int]:
        bare, number = name_and_number(name(one))
        return places.setdefault(bare, len(places)), number

    return sorted(people, key=place)
