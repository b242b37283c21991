"""Whatever begins or ends an effect, or moves an amulet, does it inside `allowing`."""

from collections.abc import Iterator
from contextlib import contextmanager

from characters.loaded import LoadedCharacter, load_under
from characters.models import Effect
from rules.tnt.allowances import allowed_for


@contextmanager
def allowing(before: LoadedCharacter, begun: Effect | None = None) -> Iterator[None]:
    """Afterwards every floor holds, and nothing that ended has left less than 1."""
    yield
    character, book = before.character, before.book
    [after] = load_under(book, [character])
    being = allowed_for(before.being, after.being, book, begun.value if begun else None)  # type: ignore[type-var]
    for row, was, now in zip(after.effects, after.being.effects, being.effects, strict=True):
        if now.floor != was.floor:
            row.floor = now.floor
            row.save()
    character.keep_losses(being.lost, being.earlier, being.excused)
    character.save()
