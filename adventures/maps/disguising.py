"""Painting over a secret with what lies beside it, so that a wall runs on where its door was."""

import numpy as np

_DIRECTIONS = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])
# In pixels: the rim that a patch must agree with, and how far beyond its own size its source is sought.
_RIM, _REACH = 6, 160
_SAMPLES = 200
# What a pixel that cannot be compared, or cannot be copied, counts as, on the 765 from black to white.
_UNKNOWN, _MISSING = 60, 765

# Rows, and columns.
Pixels = tuple[np.ndarray, np.ndarray]


def disguise(pixels: np.ndarray, shown: np.ndarray, patch: np.ndarray, match: bool) -> None:
    """Fills `patch` from `shown` pixels alone: with the stretch that fits best, or else the usual colour."""
    rows, columns = np.flatnonzero(patch.any(axis=1)), np.flatnonzero(patch.any(axis=0))
    top, left = max(rows[0] - _RIM, 0), max(columns[0] - _RIM, 0)
    window = np.s_[top : rows[-1] + _RIM + 1, left : columns[-1] + _RIM + 1]
    own = patch[window]
    rim = _sampled(_widened(own) & shown[window], top, left)
    if not len(rim[0]):
        return
    np.copyto(pixels[window], np.median(pixels[rim], axis=0).astype(np.uint8), where=own[..., None])
    if match:
        down, right = _best_shift(pixels, shown, _sampled(own, top, left), rim)
        _copy(pixels, shown, patch, down, right, (rows[0], rows[-1] + 1, columns[0], columns[-1] + 1))


def _copy(
    pixels: np.ndarray, shown: np.ndarray, patch: np.ndarray, down: int, right: int, span: tuple[int, ...]
) -> None:
    top, bottom = max(span[0], -down), min(span[1], len(shown) - down)
    left, end = max(span[2], -right), min(span[3], len(shown[0]) - right)
    if top < bottom and left < end:
        to, source = (
            np.s_[top:bottom, left:end],
            np.s_[top + down : bottom + down, left + right : end + right],
        )
        np.copyto(pixels[to], pixels[source], where=(patch[to] & shown[source])[..., None])


def _best_shift(pixels: np.ndarray, shown: np.ndarray, inner: Pixels, rim: Pixels) -> tuple[int, int]:
    """Its source must be in view, agree at the rim, and be plain, or a door beside it might be copied."""
    height, width = (int(np.ptp(each)) + 1 for each in inner)
    best = []
    for direction in _DIRECTIONS:
        clear = min(size for size, moves in zip((height, width), direction, strict=True) if moves)
        shifts = (clear + np.arange(0, _REACH, 1 if 0 in direction else 3))[:, None] * direction
        source, there = _at(pixels, shown, inner, shifts)
        further, also = _at(pixels, shown, inner, shifts + direction * (clear // 3 + 1))
        around, known = _at(pixels, shown, rim, shifts)
        misfit = np.where(known, _apart(around, pixels[rim]), _UNKNOWN).mean(axis=1)
        busy = np.where(there & also, _apart(source, further), _UNKNOWN).mean(axis=1)
        costs = misfit + busy / 2 + _MISSING * (~there).mean(axis=1)
        best.append((costs.min(), *map(int, shifts[costs.argmin()])))
    _, down, right = min(best)
    return down, right


def _at(pixels: np.ndarray, shown: np.ndarray, some: Pixels, shifts: np.ndarray) -> Pixels:
    """For each shift, the colours that `some` are moved onto, and whether those are in view."""
    rows, columns = some[0] + shifts[:, :1], some[1] + shifts[:, 1:]
    kept = rows.clip(0, len(shown) - 1), columns.clip(0, len(shown[0]) - 1)
    flat = kept[0] * len(shown[0]) + kept[1]
    colours = pixels.reshape(-1, 3).take(flat, axis=0).astype(np.int16)
    return colours, shown.take(flat) & (rows == kept[0]) & (columns == kept[1])


def _apart(colours: np.ndarray, others: np.ndarray) -> np.ndarray:
    bands = np.abs(colours - others)
    return np.add(bands[..., 0] + bands[..., 1], bands[..., 2])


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
