import pytest


@pytest.fixture(autouse=True)
def seeded(settings):
    settings.DICE_SEED = 17
