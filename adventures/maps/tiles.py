"""A map's picture in small tiles, so that a part of it can be read without decoding the whole.

They are a cache on this machine's disk: made when they are first missed, and dropped longest unused first.
"""

import logging
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from django.http import Http404

from adventures.maps.pieces import REDUCTIONS
from adventures.maps.polygons import Box
from campaign import pictures
from campaign.engine.refusal import Refusal
from campaign.engine.slow_queue import in_turn
from plumbing import disk
from plumbing.pillow import Image
from world.models import Picture

log = logging.getLogger(__name__)

# The colour of `.chart` in static/css/chart.css.
PAPER = (0xFB, 0xF6, 0xE9)
MOST_BYTES = 500 * pictures.MEGABYTE
_SIDE = 512
_MOST_SECONDS = 120
# Those that a thread is making, or has failed to make.
_begun: set[Path] = set()


def warm(picture: Picture) -> None:
    """Start on any missing tiles, without waiting. Not as a job, which another machine might take."""
    kept = _path(picture)
    if kept not in _begun and not kept.exists():
        _begun.add(kept)
        threading.Thread(target=_make_meanwhile, args=[picture], name="tiles", daemon=True).start()


def ready(picture: Picture) -> zipfile.ZipFile:
    """Open, so that dropping the file takes nothing from whoever is reading it."""
    while True:
        with suppress(FileNotFoundError, zipfile.BadZipFile):
            return _open(picture)
        # A browser never asks twice for a picture, so a full queue is waited for.
        with suppress(Refusal), in_turn("pictures"):
            with suppress(FileNotFoundError, zipfile.BadZipFile):
                return _open(picture)
            _make(picture)
            return _open(picture)
        time.sleep(0.1)


def read(tiles: zipfile.ZipFile, box: Box, reduction: int) -> "Image.Image":
    """What lies beyond the picture's edge is paper."""
    left, top, right, bottom = (each // reduction for each in box)
    part = Image.new("RGB", (right - left, bottom - top), PAPER)
    for y in range(top // _SIDE * _SIDE, bottom, _SIDE):
        for x in range(left // _SIDE * _SIDE, right, _SIDE):
            with suppress(KeyError), Image.open(BytesIO(tiles.read(f"{reduction}/{x}/{y}"))) as tile:
                part.paste(tile, (x - left, y - top))
    return part


def drop(picture: Picture) -> None:
    _path(picture).unlink(missing_ok=True)


def _path(picture: Picture) -> Path:
    return pictures.cache_of(picture.campaign_id, picture.name)


def _open(picture: Picture) -> zipfile.ZipFile:
    tiles = zipfile.ZipFile(_path(picture))
    with suppress(OSError):
        _path(picture).touch()
    return tiles


def _make_meanwhile(picture: Picture) -> None:
    try:
        ready(picture).close()
    except Http404:
        pass
    except Exception:
        log.exception("The tiles of picture %s could not be made", picture.pk)
        return
    _begun.discard(_path(picture))


def _make(picture: Picture) -> None:
    source, kept = pictures.path_of(picture.campaign_id, picture.name), _path(picture)
    if not source.is_file():
        raise Http404
    arguments = [str(source), str(_SIDE), bytes(PAPER).hex(), *map(str, REDUCTIONS)]
    command = [sys.executable, "-P", str(Path(__file__).with_name("tile_process.py")), *arguments]
    disk.make_folder(kept.parent)
    disk.remove_unfinished(kept.parent)
    with disk.whole_or_nothing(kept) as file:
        done = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, timeout=_MOST_SECONDS)
        if done.returncode:
            raise RuntimeError(f"The maker of tiles failed: {done.stderr[-1000:]!r}")
    _trim(kept)


def _trim(newest: Path) -> None:
    found = []
    for path in newest.parent.parent.glob(f"*/*{newest.suffix}"):
        with suppress(FileNotFoundError):
            found.append((path != newest, -path.stat().st_mtime, path.stat().st_size, path))
    total = 0
    for older, _, size, path in sorted(found):
        total += size
        if older and total > MOST_BYTES:
            with suppress(OSError):
                path.unlink()
