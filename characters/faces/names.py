"""Names that end in a number, such as Orc 12."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from rules.names import name_and_number

One = TypeVar("One")


def in_order(people: Iterable[One], name: Callable[[One], str] = str) -> list[One]:
    """Those of one name stand together, by number, where the first of them stood."""
    places: dict[str, int] = {}

    def place(one: One) -> tuple[int, int]:
        bare, number = name_and_number(name(one))
        return places.setdefault(bare, len(places)), number

    return sorted(people, key=place)
