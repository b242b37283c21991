import pytest


@pytest.fixture
def aldric(group):
    """Unhurt, with 100 GP and no XP."""
    return group.hero("aldric", lost={}, gold=100_00, xp=0)
