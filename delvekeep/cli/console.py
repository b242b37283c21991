"""What commands print."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


class CommandError(Exception):
    """A failure that the user can put right, worded as a sentence for standard error."""


@dataclass(frozen=True)
class Output:
    """A command's answer: `text` for people, `data` for --json."""

    text: str
    data: dict[str, Any]


def show(output: Output, *, as_json: bool) -> None:
    print(json.dumps(output.data) if as_json else output.text, flush=True)


def printable(lines: Iterable[str]) -> str:
    """A file's text must not steer the terminal."""
    return "\n".join("".join(it if it.isprintable() else " " for it in line) for line in lines)
