"""Words for an exit of a printed solo whose own clause would say too little."""

import re
from dataclasses import replace

from rules.adventures.stories.writing import Way

# Only what is sure to stay good English, and true, with a "not" in it.
_SIMPLE = re.compile(
    r"If you (?:(?P<helper>are|can)|have(?= (?:an?|the|any) )|want|wish|make|win|succeed|survive|fight|open"
    r"|take|accept|agree|pay|know|carry|choose|dare)\b(?!.*(?:\b(?:and|or|but|not|no|never)\b|[,;'’]))"
)


def by_number(label: str) -> str:
    return f"Turn to {label}"


def without_if_not(ways: list[Way]) -> list[Way]:
    """It becomes the opposite of the one other way, or else "Otherwise"."""
    opposite = _opposite(ways[0].wording) if len(ways) == 2 else ""
    return [replace(it, wording=opposite or "Otherwise") if it.wording == "If not" else it for it in ways]


def _opposite(wording: str) -> str:
    if not (found := _SIMPLE.match(wording)):
        return ""
    if found["helper"]:
        return f"{found[0]}{' ' * (found['helper'] == 'are')}not{wording[found.end() :]}"
    return wording.replace("If you", "If you do not", 1)
