"""What a campaign holds that an adventure may need, in the form that a file keeps it in."""

import re
from functools import cache

from django.utils.functional import cached_property

from adventures import access
from campaign.access import Seat
from combat.models import Encounter, MonsterGroup
from rules.adventures.companion import Group, Handout, SavedEncounter, SharedTable
from rules.homebrew.amendments import write_entry
from rules.markdown.links import LINK
from rules.names import name_key
from world import access as world
from world.models import Page, Picture
from world.pictures.access import sees, uploads
from world.wiki import link_names
from world.wiki.directory import Directory
from world.wiki.links import Address, written

Need = SavedEncounter | SharedTable | Handout
PICTURE_PATH = re.compile(r"pictures/[0-9a-f]{16}\.webp")


def picture_path(name: str) -> str:
    """By its content, so that a text is the same in every campaign that has the picture."""
    return f"pictures/{name[:16]}.webp"


class Holdings:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.directory = seat, Directory(seat)
        # Those that `portable` has met, by path.
        self.pictures: dict[str, Picture] = {}
        self.find = cache(self._find)
        self._picture = cache(self._seen_picture)
        stem = re.escape(seat.campaign.get_absolute_url())
        self._address = re.compile(rf"(?<![\w/]){stem}pictures/([0-9]{{1,18}})/(?:\?v=\w+)?")

    @cached_property
    def ids(self) -> dict[tuple[str, str], int]:
        """Of its tables and encounters. Where two share a name, a cue means the first."""
        tables = access.random_tables(self.seat).filter(adventure=None)
        encounters = Encounter.objects.filter(campaign=self.seat.campaign)
        kinds = {"table": tables.values_list("name", "pk"), "encounter": encounters.values_list("name", "pk")}
        return {
            (kind, name_key(name)): pk for kind, rows in kinds.items() for name, pk in reversed(list(rows))
        }

    def portable(self, text: str) -> str:
        """With its pictures by path. One that is gone, or is not for this GM, stays as it was written."""
        return self._address.sub(lambda address: self._picture(int(address[1])) or address[0], text)

    def _seen_picture(self, pk: int) -> str:
        picture = uploads(self.seat).filter(pk=pk).first()
        if picture is None or not sees(self.seat, picture):
            return ""
        self.pictures[picture_path(picture.name)] = picture
        return picture_path(picture.name)

    def _find(self, kind: str, name: str) -> Need | None:
        if kind == "page":
            target = self.directory.follow(Address.of(name)).target
            found, _, key = target.key.partition(":") if target else ("", "", "")
            page = world.pages(self.seat).filter(pk=key).first() if found == "page" else None
            return self._handout(page) if page else None
        if (pk := self.ids.get((kind, name_key(name)))) is None:
            return None
        if kind == "table":
            table = access.random_table(self.seat, pk)
            return SharedTable(table.name, self.portable(table.text))
        encounter, groups = Encounter.objects.get(pk=pk), MonsterGroup.objects.filter(encounter=pk)
        kept = tuple(Group(it.count, it.side, it.shown, write_entry(it.monster)) for it in groups)
        return SavedEncounter(encounter.name, encounter.notes, kept)

    def _handout(self, page: Page) -> Handout:
        def by_name(link: re.Match[str]) -> str:
            """An id would lead to some other page in another campaign."""
            address = Address.of(link["to"])
            return written(self.directory.follow(address).words, link["label"]) if address.key else link[0]

        text = LINK.sub(by_name, link_names.spelled(self.directory, page.body))
        return Handout(page.title, self.portable(text), page.kind, tuple(page.tags), tuple(page.aliases))
