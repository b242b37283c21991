import pytest

from combat.fights.actions import start_fight


@pytest.fixture
def party(aldric, borin, sefa):
    return [aldric, borin, sefa]


@pytest.fixture
def fight(gm, party):
    """The three samples against six orcs, whom the players know by name."""
    return gm.do(start_fight, party, "6 orcs 20")
