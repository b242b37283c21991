"""Gods and orders as one person sees them: with the followers and temples that they may know of."""

from dataclasses import dataclass, field, replace

from campaign.access import Seat
from characters.access import readable
from characters.models import Character
from religions import access
from religions.models import Temple
from rules.homebrew.amendments import answers_to
from rules.tnt import Table, standard_book
from rules.tnt.entries import God, Order, Patron


@dataclass(frozen=True)
class PatronView:
    patron: Patron
    archived: bool
    # "homebrew", "adapted", or empty for what is as printed.
    origin: str
    followers: list[Character] = field(default_factory=list)
    temples: list[Temple] = field(default_factory=list)


def table_of(seat: Seat, kind: str) -> Table[God] | Table[Order]:
    return seat.book.gods if kind == "god" else seat.book.orders


def printed(patron: Patron) -> Patron | None:
    gods = standard_book().gods if isinstance(patron, God) else ()
    return next((god for god in gods if answers_to(patron, god.name)), None)


def cults(seat: Seat, kind: str) -> dict[str, PatronView]:
    """Every "god" or every "order", archived ones last."""
    table = table_of(seat, kind)
    patrons: list[Patron] = [*table, *table.archived]
    found = {each.name: PatronView(each, each in table.archived, _origin(each)) for each in patrons}
    for character in readable(seat).exclude(**{kind: ""}).order_by("npc", "pk"):
        if followed := table.find(getattr(character, kind)):
            found[followed.name].followers.append(character)
    for temple in access.temples(seat).filter(archived=False) if kind == "god" else ():
        if god := table.find(temple.god):
            found[god.name].temples.append(temple)
    return found


def _origin(patron: Patron) -> str:
    original = printed(patron)
    if original is None:
        return "homebrew"
    return "" if replace(patron, aliases=original.aliases) == original else "adapted"
