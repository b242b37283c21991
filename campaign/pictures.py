"""Uploaded pictures. A file is named by its content and never changes, so an undo finds the old one."""

import hashlib
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.http import FileResponse, Http404

from campaign.engine.refusal import Refusal
from campaign.engine.slow_queue import in_turn
from campaign.engine.unlocked import unlocked
from plumbing import disk

MEGABYTE = 1024 * 1024
FORMATS = "JPEG, PNG, WebP, GIF, HEIC or AVIF"
# Not every system counts the last three among its images.
ACCEPT = "image/*,.heic,.heif,.avif"
_MOST_SECONDS = 120
_KEPT_MEGAPIXELS = 80
_CAUSES = {
    "pixels": "That picture is over {megapixels} megapixels. Scale it down.",
    "unknown": f"That is not a {FORMATS} picture, or it is damaged.",
    "damaged": "That picture is damaged or cut short. Save or download it again.",
    "full": "The server's disk is full, so the picture was not kept. Tell whoever runs the site.",
    "heavy": "That picture is saved in a way that takes too much memory to open. "
    "Scale it down, or save it as a JPEG that is not progressive or a PNG that is not interlaced.",
}


@dataclass(frozen=True)
class Limits:
    """`side` is the most pixels that the kept picture has each way."""

    megabytes: int
    megapixels: int
    side: int


class PictureField(forms.FileField):
    """Cleans to the bytes of a new WebP picture, upright and without metadata, or to None."""

    def __init__(self, limits: Limits, **kwargs: Any) -> None:
        self.limits = limits
        kwargs.setdefault("help_text", f"{FORMATS}, up to {limits.megabytes} MB.")
        super().__init__(widget=forms.FileInput({"accept": ACCEPT}), **kwargs)

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data, None)
        if not upload:
            return None
        if upload.size > self.limits.megabytes * MEGABYTE:
            raise forms.ValidationError(f"That file is over {self.limits.megabytes} MB. Pick a smaller one.")
        return unlocked(upload, lambda: reencoded(upload.read(), self.limits))


def reencoded(data: bytes, limits: Limits) -> bytes:
    """One at a time, so that many uploads take no more memory than one."""
    with in_turn("pictures"), disk.scratch() as scratch:
        arguments = [str(limits.megapixels * 1_000_000), str(limits.side), str(scratch)]
        command = [sys.executable, "-P", str(Path(__file__).with_name("picture_process.py")), *arguments]
        try:
            done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS)
        except subprocess.TimeoutExpired:
            raise forms.ValidationError(_CAUSES["heavy"]) from None
    if done.returncode == 1:
        raise RuntimeError(f"The reader of pictures failed: {done.stderr[-1000:]!r}")
    if done.stdout.startswith(b"RIFF") and not done.returncode:
        return done.stdout
    # The process ends without a word when it takes too much memory.
    cause = "heavy" if done.returncode else done.stdout.decode()
    raise forms.ValidationError(_CAUSES[cause].format(megapixels=limits.megapixels))


def keep(campaign_id: int, picture: bytes, field: str = "picture") -> str:
    """Store what `reencoded` gave, and return its name. The campaign's lock keeps the quota exact."""
    name = hashlib.sha256(picture).hexdigest()
    path = path_of(campaign_id, name)
    if not path.exists():
        if sum(sizes(campaign_id).values()) + len(picture) > settings.UPLOAD_QUOTA_MB * MEGABYTE:
            raise Refusal(
                f"That would take this campaign's pictures over the limit of "
                f"{settings.UPLOAD_QUOTA_MB:,} MB. A GM can delete unused ones under Pictures.",
                field,
            )
        store(path, picture)
    return name


def store(path: Path, picture: bytes) -> None:
    """The file appears whole, and is on the disk before any row that names it."""
    disk.make_folder(path.parent)
    with disk.whole_or_nothing(path) as file:
        file.write(picture)


def send(campaign_id: int, name: str, version: str = "", side: int = 0) -> FileResponse:
    """The caller has checked who is asking. An address whose `version` names this picture can be cached."""
    path = path_of(campaign_id, name)
    if not path.is_file():
        raise Http404
    if side:
        path = _reduced(campaign_id, name, side)
    response = FileResponse(path.open("rb"), content_type="image/webp")
    if version and name.startswith(version):
        response["Cache-Control"] = "private, max-age=31536000, immutable"
    return response


def _reduced(campaign_id: int, name: str, side: int) -> Path:
    """A copy of at most `side` pixels each way, made when first asked for. Failing that, the whole."""
    whole, copy = path_of(campaign_id, name), _cache(campaign_id) / f"{name}-{side}.webp"
    if not copy.is_file():
        # Every screen asks at once, and only the first need make it.
        with suppress(Refusal, OSError, forms.ValidationError), in_turn(copy):
            if not copy.is_file():
                store(copy, reencoded(whole.read_bytes(), Limits(0, _KEPT_MEGAPIXELS, side)))
    return copy if copy.is_file() else whole


def read(campaign_id: int, name: str) -> bytes:
    return path_of(campaign_id, name).read_bytes()


def sizes(campaign_id: int) -> dict[str, int]:
    """The bytes that each of the campaign's files takes, by name."""
    return {path.stem: path.stat().st_size for path in _folder(campaign_id).glob("*.webp")}


def remove(campaign_id: int, name: str) -> None:
    path_of(campaign_id, name).unlink(missing_ok=True)
    for made in _cache(campaign_id).glob(f"{name}[-.]*"):
        made.unlink(missing_ok=True)


def remove_all(campaign_id: int) -> None:
    shutil.rmtree(_folder(campaign_id), ignore_errors=True)
    shutil.rmtree(_cache(campaign_id), ignore_errors=True)


def cache_of(campaign_id: int, name: str) -> Path:
    """For what can be made again from a picture. It is in no backup, archive or quota."""
    return _cache(campaign_id) / f"{name}.zip"


def _cache(campaign_id: int) -> Path:
    return Path(settings.DATA_DIR) / "tiles" / str(campaign_id)


def _folder(campaign_id: int) -> Path:
    return Path(settings.MEDIA_ROOT) / "pictures" / str(campaign_id)


def path_of(campaign_id: int, name: str) -> Path:
    return _folder(campaign_id) / f"{name}.webp"
