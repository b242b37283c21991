"""Painting over a secret with what lies beside it, so that a wall runs on where its door was."""

from collections.abc import Iterator
from itertools import count

import numpy as np

_DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
# In pixels: the rim that a patch must agree with, and how far beyond its own size its source is sought.
_RIM, _REACH = 6, 160
# How much of a long strip's end is matched.
_END = 32
_SAMPLES = 300
# What a pixel that cannot be compared, or cannot be copied, counts as, on the 765 from black to white.
_UNKNOWN, _MISSING = 60, 765
_GOOD_FIT = 100

# Rows, and columns.
Pixels = tuple[np.ndarray, np.ndarray]
Step = tuple[int, int]
# Top, bottom, left and right.
Span = tuple[int, int, int, int]
# How badly a shift fits, and its rows and columns.
Fit = tuple[float, int, int]


def disguise(pixels: np.ndarray, shown: np.ndarray, patch: np.ndarray, match: bool) -> bool:
    """Fills `patch` from `shown` pixels alone: with the stretch that fits best, or else the usual colour.

    False if none of those lies beside it.
    """
    span = _span(patch)
    inner, rim = _samples(shown, patch, span)
    if not len(rim[0]):
        return False
    top, bottom, left, right = span
    window = np.s_[top:bottom, left:right]
    np.copyto(pixels[window], np.median(pixels[rim], axis=0).astype(np.uint8), where=patch[window][..., None])
    if match:
        cost, *shift = min(_from_the_ends(pixels, shown, patch, span), default=(np.inf, 0, 0))
        if cost > _GOOD_FIT:
            _, *shift = min(_best_shift(pixels, shown, inner, rim, each) for each in _DIRECTIONS)
        _copy(pixels, shown, patch.copy(), span, *map(int, shift))
    return True


def _from_the_ends(pixels: np.ndarray, shown: np.ndarray, patch: np.ndarray, span: Span) -> Iterator[Fit]:
    """A long strip is most likely a wall, with too little left of it to copy at one go."""
    top, bottom, left, right = span
    ends: dict[Step, Span] = {}
    if right - left > 3 * max(bottom - top, _END):
        ends = {(0, -1): (top, bottom, left, left + _END), (0, 1): (top, bottom, right - _END, right)}
    elif bottom - top > 3 * max(right - left, _END):
        ends = {(-1, 0): (top, top + _END, left, right), (1, 0): (bottom - _END, bottom, left, right)}
    for direction, end in ends.items():
        inner, rim = _samples(shown, patch, end)
        if len(rim[0]):
            yield _best_shift(pixels, shown, inner, rim, direction)


def _copy(
    pixels: np.ndarray, shown: np.ndarray, wanting: np.ndarray, span: Span, down: int, across: int
) -> None:
    """What one shift does not bring into view, a multiple of it may."""
    for times in count(1):
        rows, columns = down * times, across * times
        top, bottom = max(span[0], -rows), min(span[1], len(shown) - rows)
        left, right = max(span[2], -columns), min(span[3], len(shown[0]) - columns)
        to = np.s_[top:bottom, left:right]
        if top >= bottom or left >= right or not wanting[to].any():
            return
        source = np.s_[top + rows : bottom + rows, left + columns : right + columns]
        np.copyto(pixels[to], pixels[source], where=(wanting[to] & shown[source])[..., None])
        wanting[to] &= ~shown[source]


def _best_shift(pixels: np.ndarray, shown: np.ndarray, inner: Pixels, rim: Pixels, direction: Step) -> Fit:
    """Its source must be in view, agree at the rim, and be plain, or a door beside it might be copied."""
    clear = min(int(np.ptp(each)) + 1 for each, moves in zip(inner, direction, strict=True) if moves)
    step = np.array(direction)
    shifts = (clear + np.arange(0, _REACH, 1 if 0 in direction else 3))[:, None] * step
    source, there = _at(pixels, shown, inner, shifts)
    further, also = _at(pixels, shown, inner, shifts + step * (clear // 3 + 1))
    around, known = _at(pixels, shown, rim, shifts)
    misfit = np.where(known, _apart(around, pixels[rim]), _UNKNOWN).mean(axis=1)
    busy = np.where(there & also, _apart(source, further), _UNKNOWN).mean(axis=1)
    costs = misfit + busy / 4 + _MISSING * (~there).mean(axis=1)
    down, across = shifts[costs.argmin()]
    return costs.min(), down, across


def _span(patch: np.ndarray) -> Span:
    rows, columns = np.flatnonzero(patch.any(axis=1)), np.flatnonzero(patch.any(axis=0))
    return rows[0], rows[-1] + 1, columns[0], columns[-1] + 1


def _samples(shown: np.ndarray, patch: np.ndarray, span: Span) -> tuple[Pixels, Pixels]:
    """Some of the patch about `span`, and some of what is in view round that."""
    top, left = max(span[0] - _RIM, 0), max(span[2] - _RIM, 0)
    window = np.s_[top : span[1] + _RIM, left : span[3] + _RIM]
    return _sampled(patch[window], top, left), _sampled(_widened(patch[window]) & shown[window], top, left)


def _at(pixels: np.ndarray, shown: np.ndarray, some: Pixels, shifts: np.ndarray) -> Pixels:
    """For each shift, the colours that `some` are moved onto, and whether those are in view."""
    rows, columns = some[0] + shifts[:, :1], some[1] + shifts[:, 1:]
    kept = rows.clip(0, len(shown) - 1), columns.clip(0, len(shown[0]) - 1)
    flat = kept[0] * len(shown[0]) + kept[1]
    colours = pixels.reshape(-1, 3).take(flat, axis=0).astype(np.int16)
    return colours, shown.take(flat) & (rows == kept[0]) & (columns == kept[1])


def _apart(colours: np.ndarray, others: np.ndarray) -> np.ndarray:
    bands = np.abs(colours - others)
    return np.asarray(bands[..., 0] + bands[..., 1] + bands[..., 2])


def _widened(mask: np.ndarray) -> np.ndarray:
    wider = mask.copy()
    for step in (_RIM // 2, _RIM):
        wider[step:] |= mask[:-step]
        wider[:-step] |= mask[step:]
        wider[:, step:] |= mask[:, :-step]
        wider[:, :-step] |= mask[:, step:]
    return wider


def _sampled(mask: np.ndarray, top: int, left: int) -> Pixels:
    """By steps of the golden ratio, since even ones could all fall in one column."""
    found = np.flatnonzero(mask)
    if len(found) > _SAMPLES:
        found = found[(np.arange(_SAMPLES) * 0.6180339887 % 1 * len(found)).astype(int)]
    rows, columns = np.divmod(found, len(mask[0]))
    return rows + top, columns + left
