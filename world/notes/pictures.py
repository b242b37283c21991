"""The pictures that the notes show. One that came in before is not decoded again."""

import hashlib
from collections.abc import Callable

from django.core.exceptions import ValidationError

from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.perform import perform
from rules.errors import RuleError
from world.models import Picture
from world.notes.files import File
from world.pictures import access, upload

_LONGEST_NAME = 250


class Pictures:
    """Unless it is `writing`, a new one gets an address that leads nowhere."""

    def __init__(self, seat: Seat, writing: bool, after_each: Callable[[], None]) -> None:
        self.seat, self.writing, self.after_each = seat, writing, after_each
        self.addresses: dict[str, str] = {}
        self.skipped: dict[str, str] = {}
        self.new = 0
        self._by_digest: dict[str, str] = {}
        self._by_name: dict[str, str] = {}
        # The wiki's download names each by its id, and may hold those of players.
        self._downloaded: dict[tuple[str, str], str] = {}
        for each in access.uploads(seat).reverse():
            self._downloaded[each.name, f"{each.pk}.webp"] = each.address
            if each.by_gm:
                digest, _, name = each.source.partition("/")
                self._by_digest[each.name] = self._by_digest[digest] = self._by_name[name] = each.address

    def address(self, file: File | str) -> str:
        """A name alone finds one that an earlier import brought, so that notes may come again without it."""
        if isinstance(file, str):
            return self._by_name.get(_name(file), "")
        if file.path not in self.addresses:
            try:
                self.addresses[file.path] = self._take(file)
            except (RuleError, ValidationError) as error:
                self.addresses[file.path] = self.address(file.path)
                self.skipped[file.path] = (
                    error.messages[0] if isinstance(error, ValidationError) else str(error)
                )
            self.after_each()
        return self.addresses[file.path]

    def _take(self, file: File) -> str:
        data = file.read(upload.LIMITS.megabytes)
        digest = hashlib.sha256(data).hexdigest()
        if known := self._downloaded.get((digest, file.name)) or self._by_digest.get(digest):
            return known
        picture = Picture(campaign=self.seat.campaign, pk=10**15 + self.new)
        if self.writing:
            kept, source = upload.fit_to_keep(data), f"{digest}/{_name(file.path)}"
            picture = (
                perform(self.seat.user, self.seat.campaign.pk, lambda act: _keep(act, kept, source)).result
                or picture
            )
        self.new += 1
        self._by_digest[digest] = picture.address
        return picture.address


@gm_only
def _keep(act: ActionContext, data: bytes, source: str) -> Picture:
    picture = upload.keep(act, data)
    picture.source = source
    picture.save()
    return picture


def _name(path: str) -> str:
    return path.rpartition("/")[2].casefold()[:_LONGEST_NAME]
