"""What commands print."""

import json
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
