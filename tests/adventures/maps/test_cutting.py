import random

import numpy as np
import pytest

from adventures.maps import polygons
from adventures.maps.cutting import _fogged
from adventures.maps.pieces import Layout
from rules.adventures.shapes import Cover, Outline
from rules.adventures.values import Adventure, Place

SIZE = (240, 160)


def any_shape(chance):
    """Some are thin, some cross themselves and some leave the picture."""
    points = [(chance.randint(-9, 250), chance.randint(-9, 170)) for _ in range(chance.randint(3, 6))]
    (left, top), (right, bottom) = points[:2]
    return chance.choice([tuple(points), ((left, top), (right, top), (right, bottom), (left, bottom))])


@pytest.mark.parametrize("seed", range(25))
def test_a_piece_does_not_depend_on_any_pixel_that_is_hidden(seed):
    chance, noise = random.Random(seed), np.random.default_rng(seed)
    own, other, cover = (polygons.clamped(any_shape(chance), SIZE) for _ in range(3))
    places = (
        Place(1, "Hall", outline=Outline(own)),
        Place(2, "Vault", outline=Outline(other, (Cover(1, cover),))),
    )
    (piece,) = Layout(Adventure("Keep", places=places), SIZE).pieces({1: []}).values()
    hidden = ~polygons.filled(own, SIZE, 1) | polygons.filled(cover, SIZE)
    if not polygons.encloses(other, own):
        hidden |= polygons.filled(other, SIZE)
    picture = noise.integers(0, 256, (*hidden.shape, 3), np.uint8)
    left, top, right, bottom = piece.box
    one, another = (
        _fogged(np.pad(each, ((0, 1), (0, 1), (0, 0)))[top:bottom, left:right].copy(), piece)
        for each in (picture, np.where(hidden[..., None], ~picture, picture))
    )
    assert (one == another).all()
