"""A player tidies their sheet after the game, and asks the GM for more."""

from characters.actions import edits
from characters.models.requests import Change
from table.demo.stage import Stage


def play(stage: Stage) -> None:
    player = stage.players[0]
    hero = next(each for each in stage.party if each.player_id == player.pk)
    winnings: Change = {"gold": 1200}
    reward: Change = {"gold": 5000}
    stage.do(player, edits.edit, hero, winnings, "Won at knucklebones")
    stage.do(stage.gm, edits.require_approval, True)
    stage.do(player, edits.edit, hero, reward, "The reeve's reward for the map")
    stage.do(stage.gm, edits.require_approval, False)
