import pytest

from tests.adventures.delving import prepared

CELLAR = """# The Cellar

Begin at [[Steps]].

## 1. Steps

> Steps go down.

The third is greased. {set greased}

- [[Well|Go down]]

## 2. Well

> A well.

- [[Steps|Climb]]
- [[end:escaped|Swim out]] {if not flooded}
"""


@pytest.fixture
def cellar(gm):
    return prepared(gm, CELLAR)


@pytest.fixture
def steps(cellar):
    return cellar.places.get(number=1)


@pytest.fixture
def well(cellar):
    return cellar.places.get(number=2)
