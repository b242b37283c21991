"""From a piece to the bytes that a player is sent. What is hidden is gone before anything is worked out."""

import threading
import zipfile
from collections import OrderedDict
from io import BytesIO

import numpy as np
from PIL import Image

from adventures.maps import polygons, tiles
from adventures.maps.disguising import disguise
from adventures.maps.pieces import BLEED, Hole, Piece
from adventures.maps.polygons import Polygon
from campaign.pictures import MEGABYTE
from world.models import Picture

_MOST_KEPT = 16 * MEGABYTE
# Any more get a flat colour, which is quicker.
_MOST_MATCHED = 8
# Every screen asks for a new piece at once. One cuts it, and one at a time bounds the memory.
_cutting = threading.Lock()
_kept: OrderedDict[tuple[str, Piece], bytes] = OrderedDict()


def cut(picture: Picture, piece: Piece) -> bytes:
    """A JPEG, which is quick to write and has no transparent pixel to carry a colour."""
    key = (picture.name, piece)
    if data := _kept.get(key):
        return data
    try:
        return _cut_once(picture, piece)
    except zipfile.BadZipFile:
        tiles.drop(picture)
        return _cut_once(picture, piece)


def _cut_once(picture: Picture, piece: Piece) -> bytes:
    key = (picture.name, piece)
    with tiles.ready(picture) as source, _cutting:
        if key not in _kept:
            written = BytesIO()
            pixels = _fogged(np.array(tiles.read(source, piece.box, piece.reduction)), piece)
            Image.fromarray(pixels).save(written, "JPEG", quality=88)
            _kept[key] = written.getvalue()
        data, total = _kept[key], sum(map(len, _kept.values()))
        while total > _MOST_KEPT:
            total -= len(_kept.popitem(last=False)[1])
        return data


def _fogged(pixels: np.ndarray, piece: Piece) -> np.ndarray:
    inside = _mask(piece, piece.points)
    shown, blank = inside.copy(), ~inside
    for hole in piece.holes:
        hidden = _hidden(piece, hole)
        shown &= ~hidden
        if not hole.disguised:
            blank |= hidden
    for band, level in enumerate(tiles.PAPER):
        np.copyto(pixels[..., band], level, where=~shown)
    wanting = ~(shown | blank)
    matched = 0
    for hole in (each for each in piece.holes if each.disguised):
        if (patch := _hidden(piece, hole) & wanting).any():
            disguise(pixels, shown, patch, match=matched < _MOST_MATCHED)
            wanting &= ~patch
            matched += 1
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
