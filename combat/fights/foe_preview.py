"""How a typed line of monsters was read, in words, before anything is made of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from campaign.access import Seat
from combat.monster_names import roll_call
from rules import tnt
from rules.counts import to_be_rolled
from rules.tnt.combat.foe_kinds import Foes
from rules.tnt.combat.foe_lines import read_line
from rules.tnt.combat.foes import check_room, muster


@dataclass(frozen=True)
class FoePreview:
    """In `foes`, a number that is still to be rolled stands at the middle of its range."""

    sentences: list[str]
    foes: tuple[tnt.Creature, ...]
    rolled: bool

    def against(self, party: Sequence[tnt.View]) -> str:
        total = sum(foe.mr for foe in self.foes)
        middling = f"With middling dice, {len(self.foes)} monster{'s' * (len(self.foes) > 1)}: " * self.rolled
        return f"{middling}MR {total:,} in all, against a party combat rating of {tnt.combat_rating(party)}."


def read(seat: Seat, line: str, already: Sequence[str] = (), elsewhere: Sequence[str] = ()) -> FoePreview:
    return read_by(seat.book, line, already, elsewhere)


def read_by(
    book: tnt.Book, line: str, already: Sequence[str] = (), elsewhere: Sequence[str] = ()
) -> FoePreview:
    kinds = read_line(line, book)
    check_room(kinds, len(already))
    counts = [(sum(kind.range) + 1) // 2 for kind in kinds]
    foes = muster(
        [(count, kind.creature) for count, kind in zip(counts, kinds, strict=True)], already, elsewhere
    )
    names = (foe.name for foe in foes)
    sentences = [_sentence(book, kind, list(islice(names, n))) for n, kind in zip(counts, kinds, strict=True)]
    return FoePreview(sentences, foes, any(not isinstance(kind.count, int) for kind in kinds))


def _sentence(book: tnt.Book, kind: Foes, names: Sequence[str]) -> str:
    view = tnt.work_out(kind.creature, book)
    who = roll_call(names) if isinstance(kind.count, int) else to_be_rolled(kind.count, view.name)
    armour = f", armour {kind.creature.armour}" * bool(kind.creature.armour)
    return f"{who}: MR {view.rating}{armour}, rolling {view.melee}{' each' if kind.range[1] > 1 else ''}."
