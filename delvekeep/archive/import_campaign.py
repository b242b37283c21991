"""Make a new campaign from an archive, or nothing at all."""

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.db import DatabaseError, transaction

from accounts.models import User
from campaign import pictures
from campaign.awaited.keeping import work_out
from campaign.models import Campaign
from delvekeep.archive import check, row_stream, staged
from delvekeep.archive.container import CONTENT, MOST_PICTURE_MB, BadArchive, Container
from delvekeep.archive.export_campaign import Progress
from delvekeep.archive.fill import fill
from delvekeep.archive.spool import Spool
from plumbing.pillow import Image
from world.pictures.upload import LIMITS

# Per cent of the work that is done after reading, after checking the pictures, and after the rows.
_READ, _CHECKED, _FILLED = 25, 40, 95


def import_campaign(
    owner: User,
    source: IO[bytes],
    progress: Progress = lambda done, total: None,
    begun: Callable[[Campaign], object] = lambda campaign: None,
) -> Campaign:
    """Raises `BadArchive` with the cause, and then leaves no row and no file behind.

    `begun` runs in the transaction that makes the campaign's own row.
    """

    def stage(first: int, last: int, total: int) -> Callable[[int], object]:
        return lambda done: progress(first + (last - first) * done // max(total, 1), 100)

    archive = Container(source)
    with Spool() as spool:
        parts = row_stream.parts(archive.content(), stage(0, _READ, archive.sizes[CONTENT]))
        head, names = check.checked(parts, spool.add)
        for done, name in enumerate(names):
            stage(_READ, _CHECKED, len(names))(done)
            _check_picture(name, archive.picture(name))
        with transaction.atomic():
            campaign = staged.begin(head)
            begun(campaign)
        try:
            fill(campaign, owner, spool, archive.version, stage(_CHECKED, _FILLED, spool.count))
            for done, name in enumerate(names):
                stage(_FILLED, 100, len(names))(done)
                data = archive.picture(name)
                staged.renew(campaign)
                # Whatever the quota, which may have been higher where and when the picture was uploaded.
                pictures.store(pictures.path_of(campaign.pk, name), data)
            staged.publish(campaign, owner)
        except BaseException:
            # If the database is what failed, the purge does this later.
            with suppress(DatabaseError):
                staged.discard(campaign.pk)
            raise
    work_out(campaign.pk)
    return campaign


def _check_picture(name: str, data: bytes) -> None:
    """It is decoded as an upload is, but kept as it came, so that moving a campaign never blurs it."""
    try:
        pictures.reencoded(data, pictures.Limits(MOST_PICTURE_MB, LIMITS.megapixels, side=16))
    except ValidationError as error:
        raise BadArchive(f"The picture {name[:12]} is refused. {error.messages[0]}") from error
    with Image.open(BytesIO(data)) as picture:
        if picture.format != "WEBP" or max(picture.size) > LIMITS.side or {"exif", "xmp"} & set(picture.info):
            raise BadArchive(
                f"The picture {name[:12]} must be WebP without metadata, up to {LIMITS.side:,} pixels a side."
            )
