"""The pictures in an uploaded zip, made fit to keep. It is slow, and writes nothing."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from io import BytesIO

from django.conf import settings
from django.core.exceptions import ValidationError

from adventures.files.holdings import picture_path
from adventures.files.reading import MOST_PICTURES, AdventureFile, Folder
from campaign import pictures
from plumbing.pillow import Image
from rules.adventures import companion, references
from rules.adventures.companion import Companion
from rules.adventures.picture_links import with_pictures
from rules.adventures.stories.notes import Note
from rules.adventures.values import Adventure
from rules.errors import RuleError
from rules.names import quoted
from world.pictures.upload import LIMITS, fit_to_keep


@dataclass
class Illustrated:
    """Its texts name each of `pictures` by its key. `chart` is the key of its map."""

    adventure: Adventure
    companion: Companion
    pictures: dict[str, bytes] = field(default_factory=dict)
    chart: str = ""
    # The paths that lead to no file, and the files that nothing shows.
    missing: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    lost_its_map: bool = False
    notes: tuple[Note, ...] = ()


def illustrated(file: AdventureFile, campaign_id: int) -> Illustrated:
    names: dict[str, str] = {}

    def note(path: str) -> str:
        if path not in names:
            names[path] = file.folder.find(path) if file.folder else ""
        return ""

    _with_addresses(file, note)
    if drawn := file.companion.picture:
        note(drawn.path)
    kept = _read(file.folder, set(names.values()) - {""}, campaign_id) if file.folder else {}
    keys = {name: picture_path(hashlib.sha256(data).hexdigest()) for name, data in kept.items()}
    found = _with_addresses(file, lambda path: keys.get(names[path], ""))
    found.pictures = {keys[name]: data for name, data in kept.items()}
    found.missing = [path for path, name in names.items() if not name]
    found.unused = [name for name in file.folder.pictures if name not in kept] if file.folder else []
    found.lost_its_map, found.notes = file.lost_its_map, file.notes
    if drawn:
        found.chart = keys[names[drawn.path]]
        with Image.open(BytesIO(found.pictures[found.chart])) as image:
            found.adventure = companion.rescaled(found.adventure, drawn, *image.size)
    return found


def over_quota() -> RuleError:
    return RuleError(
        f"Its pictures would take this campaign over the limit of {settings.UPLOAD_QUOTA_MB:,} MB. "
        "A GM can delete unused ones under Pictures."
    )


def _with_addresses(file: AdventureFile, address_of: Callable[[str], str]) -> Illustrated:
    adventure = references.with_texts(file.adventure, lambda text, is_table: with_pictures(text, address_of))
    tables = tuple(replace(it, text=with_pictures(it.text, address_of)) for it in file.companion.tables)
    pages = tuple(replace(it, text=with_pictures(it.text, address_of)) for it in file.companion.pages)
    return Illustrated(adventure, replace(file.companion, tables=tables, pages=pages))


def _read(folder: Folder, names: set[str], campaign_id: int) -> dict[str, bytes]:
    if len(names) > MOST_PICTURES:
        raise RuleError(f"An adventure's file shows up to {MOST_PICTURES} pictures.")
    held, kept = pictures.sizes(campaign_id), {}
    for name in sorted(names):
        data = folder.read(name, LIMITS.megabytes)
        try:
            kept[name] = data if hashlib.sha256(data).hexdigest() in held else fit_to_keep(data)
        except ValidationError as error:
            raise RuleError(f"The picture {quoted(name)} is refused. {error.messages[0]}") from None
        if sum(map(len, kept.values())) > settings.UPLOAD_QUOTA_MB * pictures.MEGABYTE:
            raise over_quota()
    return kept
