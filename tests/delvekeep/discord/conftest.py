from types import SimpleNamespace

import pytest

from tests.delvekeep.discord.fixtures import discord, linked, served, stand_in  # noqa: F401
from tests.plumbing.jobs.conftest import later  # noqa: F401


def seated(service, group):
    there = SimpleNamespace(**{it: linked(service, getattr(group, it)) for it in ("gm", "player", "friend")})
    assert "This is now the channel" in there.gm.types("bind").text
    return there


@pytest.fixture
def there(discord, group):  # noqa: F811
    """The GM and both players on Discord, in a channel that is bound."""
    return seated(discord, group)


@pytest.fixture
def pool_there(discord, pool_group):  # noqa: F811
    return seated(discord, pool_group)
