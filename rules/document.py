"""Reading JSON that a person may have typed, so that every refusal names its place."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from rules.errors import RuleError
from rules.names import match_name, name_key, quoted
from rules.text import decode

T = TypeVar("T")

# Above the fullest sheet that the site writes, with its portrait and history.
MAX_FILE_BYTES = 5 * 1024 * 1024
# Within the 28 digits that Decimal works to, so that no arithmetic rounds.
_LONGEST_NUMBER = 24
_LONGEST_TEXT = 500
_WHOLE = re.compile(r"[+-]?[0-9]{1,30}")
_PLAIN_EXPONENT = re.compile(r"[^eE]*(?:[eE][+-]?[0-9]{1,2})?")


@dataclass(frozen=True)
class _Object:
    """Pairs and not a dict, so that a key given twice is noticed."""

    pairs: list[tuple[str, object]]


@dataclass(frozen=True)
class Node:
    """A value and the way to it, such as `items, entry 2, where`. A key that was left out has None."""

    value: object
    place: str = ""

    @property
    def given(self) -> bool:
        return self.value is not None

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put this place in front of any refusal raised inside."""
        try:
            yield
        except RuleError as error:
            raise self.refusal(str(error)) from None

    def refusal(self, message: str) -> RuleError:
        return RuleError(f"At {self.place}: {message}" if self.place else message)

    def peek(self, key: str) -> "Node":
        """One key's value, whatever other keys there are."""
        value = next((value for typed, value in self._pairs() if name_key(typed) == name_key(key)), None)
        return self._child(key, value)

    def fields(
        self, keys: Iterable[str], read_key: Callable[[str], str] | None = None
    ) -> Mapping[str, "Node"]:
        """A node for each of `keys`. Any other key is refused, as is one given twice."""
        known = tuple(keys)
        found: dict[str, object] = {}
        for typed, value in self._pairs():
            with self.blamed():
                key = read_key(typed) if read_key else match_name(typed, known, "key")
            if key in found:
                raise self.refusal(f'"{key}" is given twice.')
            found[key] = value
        return {key: self._child(key, found.get(key)) for key in known}

    def entries(self) -> list["Node"]:
        if not self.given:
            return []
        if not isinstance(self.value, list):
            raise self._expected("a list in [ ]")
        return [self._child(f"entry {number}", value) for number, value in enumerate(self.value, 1)]

    def names(self) -> list[str]:
        """An object's keys, as they were typed."""
        return [key for key, _ in self._pairs()]

    def text(self, longest: int = _LONGEST_TEXT) -> str:
        if not isinstance(self.value, str):
            raise self._expected("text in quotes")
        if len(self.value) > longest:
            raise self.refusal("This text is too long.")
        return self.value

    def prose(self, most: int) -> str:
        """Several lines, or none."""
        text = self.text(MAX_FILE_BYTES).replace("\r\n", "\n").strip() if self.given else ""
        if len(text) > most:
            raise self.refusal(f"This can be at most {most:,} characters long.")
        if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in text):
            raise self.refusal("This holds a character that is not text.")
        return text

    def line(self, most: int) -> str:
        """One line, or none."""
        return " ".join(self.prose(most).split())

    def read(self, reader: Callable[[str], T]) -> T:
        text = self.text()
        with self.blamed():
            return reader(text)

    def one_of(self, known: Iterable[str], what: str) -> str:
        return self.read(lambda typed: match_name(typed, known, what))

    def whole(self, least: int, most: int, default: int | None = None) -> int:
        value = self.value
        if value is None and default is not None:
            return default
        if isinstance(value, str) and _WHOLE.fullmatch(value.strip()):
            value = Decimal(value.strip())
        if not isinstance(value, Decimal) or not value.is_finite() or not least <= value <= most or value % 1:
            raise self._expected(f"a whole number from {least:,} to {most:,}" if least < most else str(least))
        return int(value)

    def flag(self) -> bool:
        word = self.value.strip().lower() if isinstance(self.value, str) else self.value
        if word not in (None, True, False, "true", "false"):
            raise self._expected("true or false")
        return word in (True, "true")

    def _pairs(self) -> list[tuple[str, object]]:
        if not isinstance(self.value, _Object):
            raise self._expected("an object in { }")
        return self.value.pairs

    def _child(self, step: str, value: object) -> "Node":
        return Node(value, f"{self.place}, {step}" if self.place else step)

    def _expected(self, what: str) -> RuleError:
        if not self.place:
            return RuleError(f"The file must hold {what}.")
        if not self.given:
            return self.refusal(f"This is missing; it must be {what}.")
        found = f", not {quoted(self.value)}" if isinstance(self.value, str) else ""
        return self.refusal(f"This must be {what}{found}.")


def read_document(data: bytes) -> Node:
    if len(data) > MAX_FILE_BYTES:
        raise RuleError("The file is larger than the limit of 5 MB.")
    text = decode(data).text
    try:
        value = json.loads(
            text, object_pairs_hook=_Object, parse_int=_number, parse_float=_number, parse_constant=Decimal
        )
    except json.JSONDecodeError as error:
        raise RuleError(
            f"At line {error.lineno}, column {error.colno}: This is not valid JSON ({_json_fault(error)})."
        ) from None
    except RecursionError:
        raise RuleError("The file is nested too deeply.") from None
    return Node(value)


def _number(literal: str) -> Decimal:
    # An absurd number becomes infinity, which whoever reads that place then refuses by name.
    sane = len(literal) <= _LONGEST_NUMBER and _PLAIN_EXPONENT.fullmatch(literal)
    return Decimal(literal if sane else "Infinity")


def _json_fault(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not rest:
        return "the file ends too soon"
    if before.endswith(",") and rest[0] in "]}":
        return f"remove the comma before {rest[0]}"
    if rest[0] in "“”‘’'":
        return 'use straight double quotes, like "this"'
    if rest.startswith(("//", "/*", "#")):
        return "comments are not allowed"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
