from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Output:
    """A command's answer: `text` for people, `data` for --json."""

    text: str
    data: dict[str, Any]
