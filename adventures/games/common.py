"""What both games' answers have in common."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from adventures.adventuring import Left
from campaign.engine.context import ActionContext
from characters.faces.kinds import stem
from characters.lines import tell
from characters.models import Character
from rules.names import listed


def counts_left(kinds: Sequence[tuple[str, int]], left: Left) -> list[int]:
    """Given each kind's name and the most that there can be of it, how many of it still stand."""
    standing, counts = Counter({name.casefold(): count for name, count in left.items()}), []
    for name, most in kinds:
        counts.append(min(standing[stem(name).casefold()], most))
        standing[stem(name).casefold()] -= counts[-1]
    return counts


@contextmanager
def carrying_no_load(act: ActionContext, character: Character) -> Iterator[list[str]]:
    deeds: list[str] = []
    yield deeds
    tell(act, character, "loot", f"{character} {listed(deeds)}.")
