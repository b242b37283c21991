"""The manual's bot, run as it is printed against a real server on loopback."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from accounts import tokens
from characters.saves import actions as saves
from tests.cast import gather

MANUAL = Path(__file__).parents[3] / "docs/api.md"


@pytest.mark.slow
def test_the_manuals_bot_reminds_each_player_once(live_server):
    group = gather()
    group.gm.do(saves.ask, [group.hero("aldric")], saves.SaveRequest("DEX", 10))
    (script,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    given = {"SITE": live_server.url, "CAMPAIGN": str(group.campaign.pk), "no_proxy": "*"}
    given["TOKEN"] = tokens.issue(group.gm.user, "Bot", False)
    for _ in range(2):
        subprocess.run([sys.executable, "-c", script], env=os.environ | given, check=True, timeout=60)
    reminder = "To player: We are waiting for you. Aldric: Roll a save on DEX"
    assert (group.player.reads().count(reminder), group.friend.reads().count(reminder)) == (1, 0)
