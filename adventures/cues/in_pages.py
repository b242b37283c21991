"""Cues in what belongs to no adventure: a page, a recap or a saved encounter's notes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from adventures import links
from adventures.cues import buttons
from adventures.cues.scope import scope_of
from campaign.access import Seat
from rules.adventures.cues import find_cues
from rules.names import name_key


def drawer(seat: Seat, live: bool) -> Callable[[str], str]:
    """From a cue's text to its markup. `settings.CUE_DRAWER` names this."""
    scope = scope_of(seat)
    # Which adventure's tables are at hand is known only when the cue is pressed.
    tables = cache(lambda: {name_key(each.name) for each in links.tables(seat)})

    def has(kind: str, name: str) -> bool:
        return name_key(name) in tables() if kind == "table" else scope.has(kind, name)

    text = buttons.GmText(seat, replace(scope, has=has), buttons.anywhere(seat) if live else buttons.inert)
    return lambda source: "".join(map(text.cue, find_cues(source)))
