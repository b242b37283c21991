"""Write a campaign as one of its GMs may take it away, a few rows at a time."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from django.db.models import F, Q, QuerySet

from accounts.models import User
from campaign import access, pictures
from campaign.log import index
from campaign.models import Campaign
from delvekeep.archive import container
from delvekeep.archive.references import KEEPER, NOTHING, IdMap
from delvekeep.archive.tables import CAMPAIGN_COLUMNS, EXPORTED, PICTURE_COLUMNS, Row, columns, model_of
from plumbing import disk
from plumbing.batches import each_of, ids_of, snapshot
from world.models import Readers
from world.pictures.access import ADDRESS, posted

Progress = Callable[[int, int], object]
_AUTHORS = {"events": "actor", "revisions": "author"}
# A row is left out if this column is empty. Nothing refers to the rows of these by id.
_NEEDED = {"events": "lines", "own_notes": "character_id", "pinned_pages": "page"}


def export_campaign(gm: User, campaign_id: int, out: IO[bytes], progress: Progress | None = None) -> None:
    """`progress` hears how many rows and pictures are done, and how many there are."""
    with disk.scratch() as spare:
        # Held on both sides of the snapshot's first read, to catch files that go or come around then.
        held = _hold_pictures(campaign_id, spare, {})
        with snapshot():
            seat = access.seat_at(gm, campaign_id)
            seat.must_be_gm()
            export = _Export(seat, _hold_pictures(campaign_id, spare, held), progress)
            if not container.write(out, export.files()):
                out.seek(0)
                out.truncate()
                container.write(out, export.files(), packed=False)


def export_to_file(gm: User, campaign_id: int, path: Path, progress: Progress | None = None) -> None:
    with disk.whole_or_nothing(path) as out:
        export_campaign(gm, campaign_id, out, progress)


def _hold_pictures(campaign_id: int, spare: Path, held: dict[str, Path]) -> dict[str, Path]:
    new = pictures.sizes(campaign_id).keys() - held.keys()
    return held | {name: disk.held(pictures.path_of(campaign_id, name), spare / name) for name in new}


class _Export:
    def __init__(self, seat: access.Seat, held: dict[str, Path], progress: Progress | None) -> None:
        self.gm, self.campaign_id, self.progress = seat.user, seat.campaign.pk, progress
        self.seat = seat
        self.gms = {each.user_id for each in seat.members if each.is_gm}
        ids = {table: ids_of(self._found(table)) for table in EXPORTED}
        ids["pictures"] = self._shared_pictures()
        self.numbering = IdMap(self.campaign_id, NOTHING)
        self.numbering.ids["people"] = {self.gm.pk: KEEPER}
        for table, pks in ids.items():
            self.numbering.ids[table] = {pk: number for number, pk in enumerate(pks, 1)}
        names = {
            name
            for table, column in PICTURE_COLUMNS.items()
            for pk, name in self._found(table).values_list("pk", column)
            if pk in self.numbering.ids[table]
        }
        self.pictures = {name: held[name] for name in sorted(names & held.keys())}
        self.done, self.total = 0, len(self.pictures) + sum(map(len, ids.values()))

    def files(self) -> Iterator[tuple[str, Iterator[bytes]]]:
        self.done = 0
        for name, path in list(self.pictures.items()):
            self._step()
            try:
                yield container.picture_path(name), iter([path.read_bytes()])
            except FileNotFoundError:
                del self.pictures[name]
        yield container.CONTENT, (piece.encode() for piece in self._content())

    def _content(self) -> Iterator[str]:
        head = Campaign.objects.values(*CAMPAIGN_COLUMNS).get(pk=self.campaign_id)
        yield f'{{"campaign": {_json(head)},\n"tables": {{'
        for place, table in enumerate(EXPORTED):
            yield f'{"," * bool(place)}\n"{table}": ['
            for number, row in enumerate(self._rows(table), 1):
                yield f"{',' * (number > 1)}\n{_json(row | {'id': number})}"
            yield "]"
        yield "}}\n"

    def _found(self, table: str) -> QuerySet[Any]:
        readable = ~Q(audience=Readers.PRIVATE) | Q(author=self.gm)
        only = {
            "own_notes": Q(author=self.gm),
            "drafts": Q(player=self.gm),
            "pages": readable,
            "revisions": readable & (~Q(page__audience=Readers.PRIVATE) | Q(page__author=self.gm)),
        }
        found: QuerySet[Any] = model_of(table).objects.filter(only.get(table, Q()), campaign=self.campaign_id)
        return found

    def _shared_pictures(self) -> list[int]:
        """A player's upload goes only if they put it somewhere other than their private notes."""
        texts = self._found("revisions").filter(body__contains="/pictures/")
        placed = {
            (row["author"], int(pk))
            for row in each_of(texts, lambda rows: rows.values("author", "body"))
            for pk in ADDRESS.findall(row["body"])
        }
        shown = {
            *self._found("maps").values_list("picture", flat=True),
            *self._found("adventures").values_list("picture", flat=True),
            *self._found("showing").values_list("picture_id", flat=True),
            *self._found("showing").values_list("scene_picture_id", flat=True),
            *(pk for pk in index.pictures_in_posts(self.campaign_id) if posted(self.seat, pk)),
        }
        return sorted(
            pk
            for pk, by_gm, uploader in self._found("pictures").values_list("pk", "by_gm", "uploader")
            if by_gm or uploader == self.gm.pk or pk in shown or (uploader, pk) in placed
        )

    def _rows(self, table: str) -> Iterator[Row]:
        names = ["id", *(field.name for field in columns(table))]
        more = {"username": F(f"{_AUTHORS[table]}__username")} if table in _AUTHORS else {}
        for stored in each_of(self._found(table), lambda rows: rows.values(*names, **more)):
            if stored["id"] not in self.numbering.ids[table]:
                continue
            self._step()
            self._credit(table, stored)
            row = self.numbering.renumbered(table, stored)
            if (column := PICTURE_COLUMNS.get(table)) and row[column] not in self.pictures:
                row[column] = ""
            if table not in _NEEDED or row[_NEEDED[table]]:
                yield row

    def _credit(self, table: str, row: Row) -> None:
        """A picture shows only where a GM or its uploader placed it, so the GMs' work stays a GM's."""
        if who := _AUTHORS.get(table):
            username = row.pop("username")
            row[f"{who}_name"] = row[f"{who}_name"] or username or ""
        if table in ("pages", "revisions"):
            row["author"] = self.gm.pk if row["author"] in self.gms else None
        elif table == "pictures":
            row["uploader"] = self.gm.pk if row["by_gm"] or row["uploader"] in self.gms else None
        elif table == "events":
            row["actor"] = None

    def _step(self) -> None:
        if self.progress:
            self.progress(self.done, self.total)
        self.done += 1


def _json(value: Any) -> str:
    return json.dumps(value, sort_keys=True, ensure_ascii=False, default=str)
