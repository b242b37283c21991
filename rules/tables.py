"""What every game's Book is made of: tables of checked entries that are found by name."""

import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from rules.errors import RuleError
from rules.names import name_key, name_keys, unknown_name

Name = Annotated[str, Field(min_length=1, max_length=80)]


@dataclass(frozen=True, kw_only=True)
class Entry:
    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid")

    name: Name
    description: Annotated[str, Field(max_length=300)]
    aliases: tuple[Name, ...] = ()


E = TypeVar("E", bound=Entry)
T = TypeVar("T")


class Table(Generic[E]):
    """Entries in printed order. `table[name]` matches loosely, and refuses an unknown name with a hint.

    An archived entry is found by name, for the sheets that have it, but is never listed.
    """

    def __init__(self, what: str, entries: Iterable[E], archived: Iterable[E] = ()) -> None:
        self.what = what
        self.archived = tuple(archived)
        self._entries = tuple(entries)
        self._by_name = {entry.name: entry for entry in self._entries}
        self._by_key: dict[str, E] = {}
        for entry in (*self._entries, *self.archived):
            for name in (entry.name, *entry.aliases):
                if any(self._by_key.setdefault(key, entry) is not entry for key in name_keys(name)):
                    raise RuleError(f'More than one {what} is called "{name}".')

    def __iter__(self) -> Iterator[E]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def __getitem__(self, name: str) -> E:
        entry = self.find(name)
        if entry is None:
            raise unknown_name(name, self._by_name, self.what)
        return entry

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._by_name)

    def find(self, name: str) -> E | None:
        return self._by_name.get(name) or self._by_key.get(name_key(name))


# Building one takes far longer than using it, and a campaign may have thousands of entries.
adapter_for: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def check_entries(schema: type[E], rows: Iterable[object]) -> list[E]:
    """Turn plain rows into entries, or refuse with the row and field at fault."""
    adapter = adapter_for(schema)
    entries: list[E] = []
    for number, row in enumerate(rows, 1):
        try:
            entries.append(adapter.validate_python(row))
        except ValidationError as error:
            fault = error.errors()[0]
            place = ", ".join([f"{schema.__name__} {number}", *map(str, fault["loc"])])
            raise RuleError(f"{place}: {fault['msg']}.") from error
    return entries


def tables(book: object) -> dict[str, Table[Any]]:
    return {name: table for name, table in vars(book).items() if isinstance(table, Table)}


def printed_rows(package: str, table: str) -> Any:
    """A table's rows, from the file of that name in a game's `data` folder."""
    return tomllib.loads((files(package) / "data" / f"{table}.toml").read_text(encoding="utf-8"))[table]


def house_rule(default: T, label: str, help: str) -> T:
    """A field of a game's `HouseRules`."""
    return field(default=default, metadata={"label": label, "help": help})
