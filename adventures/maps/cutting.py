"""From a piece to the bytes that a player is sent. What is hidden is gone before anything is worked out."""

import zipfile
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import numpy as np

from adventures.maps import polygons, tiles
from adventures.maps.disguising import disguise
from adventures.maps.pieces import BLEED, PLAIN, Hole, Piece
from adventures.maps.polygons import Polygon
from campaign.pictures import MEGABYTE
from plumbing.pillow import Image
from world.models import Picture

_MOST_KEPT = 16 * MEGABYTE
# Any more get a flat colour, which is quicker.
_MOST_MATCHED = 8
# Every screen asks for a new piece at once. A lock would not do: each thread keeps the memory that it used.
_cutter = ThreadPoolExecutor(1, "cutter")
_kept: OrderedDict[tuple[str, Piece], bytes] = OrderedDict()


def cut(picture: Picture, piece: Piece) -> bytes:
    """A JPEG, which is quick to write and has no transparent pixel to carry a colour."""
    if data := _kept.get((picture.name, piece)):
        return data
    try:
        return _cut_in_turn(picture, piece)
    except zipfile.BadZipFile:
        tiles.drop(picture)
        return _cut_in_turn(picture, piece)


def _cut_in_turn(picture: Picture, piece: Piece) -> bytes:
    with tiles.ready(picture) as source:
        return _cutter.submit(_cut_once, source, picture.name, piece).result()


def _cut_once(source: zipfile.ZipFile, name: str, piece: Piece) -> bytes:
    if (name, piece) not in _kept:
        written = BytesIO()
        pixels = _fogged(np.array(tiles.read(source, piece.box, piece.reduction)), piece)
        Image.fromarray(pixels).save(written, "JPEG", quality=88)
        _kept[name, piece] = written.getvalue()
    data, total = _kept[name, piece], sum(map(len, _kept.values()))
    while total > _MOST_KEPT:
        total -= len(_kept.popitem(last=False)[1])
    return data


def _fogged(pixels: np.ndarray, piece: Piece) -> np.ndarray:
    inside = _mask(piece, piece.points, -BLEED * piece.inset)
    if piece.plain:
        return np.array([tiles.PAPER, PLAIN], np.uint8).take(inside, axis=0)
    # Each hidden pixel belongs to the last hole that hides it, counting from 1.
    owners = np.zeros(inside.shape, np.uint16)
    for count, hole in enumerate(piece.holes, 1):
        np.copyto(owners, count, where=_hidden(piece, hole) & inside)
    shown = inside & (owners == 0)
    for band, level in enumerate(tiles.PAPER):
        np.copyto(pixels[..., band], level, where=~shown)
    # One that lies behind others has nothing beside it to be painted like until they are done.
    patches = ((owners == count) & ~shown for count in [*range(1, len(piece.holes) + 1)] * 2)
    for count, patch in enumerate(filter(np.any, patches)):
        if disguise(pixels, shown, patch, match=count < _MOST_MATCHED):
            shown |= patch
    return pixels


def _hidden(piece: Piece, hole: Hole) -> np.ndarray:
    hidden = _mask(piece, hole.points, BLEED)
    for each in hole.spared:
        hidden = hidden & ~_mask(piece, each, -BLEED)
    return hidden


def _mask(piece: Piece, points: Polygon, grown: int = 0) -> np.ndarray:
    (left, top, right, bottom), by = piece.box, piece.reduction
    corners = [((x - left) / by, (y - top) / by) for x, y in points]
    return polygons.filled(corners, ((right - left) // by, (bottom - top) // by), grown)
