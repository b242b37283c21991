"""What an adventure needs of its campaign: tables, encounters, pictures, and pages and maps to reveal."""

import os
import re
from collections import deque

from adventures.cues.scope import to_reveal
from adventures.files.holdings import Holdings
from adventures.loading import load
from adventures.models import Adventure, RandomTable
from adventures.narrator.likeness import columns_of
from adventures.narrator.solos import NARRATOR
from adventures.prepare.actions import add_adventure
from campaign import pictures
from campaign.access import Seat, seat_at
from campaign.engine.context import ActionContext
from combat.models import Encounter, MonsterGroup
from plumbing import disk
from rules.adventures import references
from rules.adventures.cue_values import PICTURE
from rules.names import name_key
from world.models import Map, Page, Picture, Pin, Readers, Revision
from world.pictures.access import sees, uploads
from world.wiki.link_index import index

_LINK = re.compile(r"\[\[(page|map):([0-9]{1,18})(?![0-9])")


def copy_picture_file(home_id: int, run_id: int, name: str) -> bool:
    """False if it is gone. A picture never changes, so a link does, and takes no room."""
    source, path = pictures.path_of(home_id, name), pictures.path_of(run_id, name)
    if source.is_file() and not path.exists():
        disk.make_folder(path.parent)
        try:
            os.link(source, path)
        except OSError:
            pictures.store(path, source.read_bytes())
    return path.is_file()


class Props:
    """Found before the run is made, and then set out in it, each hidden until a cue reveals it."""

    def __init__(self, row: Adventure) -> None:
        self.home, self.adventure = seat_at(NARRATOR, row.campaign_id), load(row)
        self.chart = row.picture_id
        self.tables: dict[int, tuple[str, str]] = {}
        self.encounters: set[int] = set()
        self.pages: dict[int, Page] = {}
        self.maps: dict[int, Map] = {}
        self._pictures: dict[int, Picture | None] = {}
        self._links: dict[tuple[str, int], int] = {}
        stem = re.escape(self.home.campaign.get_absolute_url())
        self._address = re.compile(rf"(?<![\w/]){stem}pictures/([0-9]{{1,18}})/")
        self._find()

    def _find(self) -> None:
        holdings, waiting = Holdings(self.home), deque(references.steps_of(self.adventure))
        seen = set()
        while waiting:
            if not (named := references.named_by(waiting.popleft())) or named in seen:
                continue
            seen.add(named)
            kind, name = named
            pk = holdings.ids.get((kind, name_key(name)))
            if kind == "encounter" and pk:
                self.encounters.add(pk)
            elif kind == "table" and pk and pk not in self.tables:
                self.tables[pk] = RandomTable.objects.values_list("name", "text").get(pk=pk)
                waiting += references.steps_in(self.tables[pk][1], is_table=True)
            elif kind == "page" and not PICTURE.fullmatch(name):
                found = to_reveal(self.home, name, holdings.directory)
                if isinstance(found, Page):
                    self.pages[found.pk] = found
                elif isinstance(found, Map):
                    self.maps[found.pk] = found

    def set_out(self, act: ActionContext) -> Adventure:
        """In the narrator's seat."""
        self._pictures, self._links = {}, {}
        for chart in self.maps.values():
            self._copy_map(act, chart)
        self._copy_pages(act)
        RandomTable.save_new(
            [RandomTable(name=name, text=self._placed(act, text)) for name, text in self.tables.values()]
        )
        for columns in columns_of(Encounter.objects.filter(pk__in=self.encounters)):
            groups = columns_of(
                MonsterGroup.objects.filter(encounter=columns.pop("id")), "id", "encounter_id"
            )
            encounter = Encounter(**columns)
            encounter.save()
            MonsterGroup.save_new([MonsterGroup(encounter=encounter, **each) for each in groups])
        adventure = references.with_texts(self.adventure, lambda text, is_table: self._placed(act, text))
        return add_adventure(act, adventure, self._picture(act, self.chart))

    def _copy_map(self, act: ActionContext, chart: Map) -> None:
        picture = self._picture(act, chart.picture_id)
        if picture or chart.drawing:
            new = Map.objects.create(
                campaign=act.campaign, name=chart.name, picture=picture, drawing=chart.drawing
            )
            pins = columns_of(Pin.objects.filter(map=chart, secret=False), "id", "map_id", "page_id")
            Pin.objects.bulk_create([Pin(campaign=act.campaign, map=new, **each) for each in pins])
            self._links["map", chart.pk] = new.pk

    def _copy_pages(self, act: ActionContext) -> None:
        """Links stay keys, since their names could tell of a page that players may not know of."""
        kept = ("kind", "status", "title", "body", "tags", "aliases")
        copies = {
            pk: Page.objects.create(campaign=act.campaign, **{name: getattr(page, name) for name in kept})
            for pk, page in self.pages.items()
        }
        self._links |= {("page", pk): page.pk for pk, page in copies.items()}
        for page in copies.values():
            page.body = self._placed(act, page.body)
            page.save()
            index(page, long=False)
            Revision.objects.create(
                campaign=act.campaign, page=page, title=page.title, body=page.body, audience=Readers.GMS
            )

    def _placed(self, act: ActionContext, text: str) -> str:
        def address(found: re.Match[str]) -> str:
            picture = self._picture(act, int(found[1]))
            return picture.address if picture else found[0]

        text = _LINK.sub(lambda link: f"[[{link[1]}:{self._links.get((link[1], int(link[2])), 0)}", text)
        return self._address.sub(address, text)

    def _picture(self, act: ActionContext, pk: int | None) -> Picture | None:
        if pk is None:
            return None
        if pk not in self._pictures:
            found, self._pictures[pk] = uploads(self.home).filter(pk=pk).first(), None
            if (
                found
                and self._may_give(found)
                and copy_picture_file(found.campaign_id, act.campaign.pk, found.name)
            ):
                size = {name: getattr(found, name) for name in ("name", "width", "height", "size")}
                self._pictures[pk] = Picture.objects.create(campaign=act.campaign, by_gm=True, **size)
        return self._pictures[pk]

    def _may_give(self, picture: Picture) -> bool:
        """Anyone can type an address, so it must be one that a GM at home can see."""
        gms = [Seat(each.user, each) for each in self.home.members if each.is_gm]
        return any(sees(seat, picture) for seat in gms or [self.home])
