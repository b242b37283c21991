"""The GM adds a word to the last night's recap, and publishes it."""

from table.demo.stage import Stage
from world.actions import recaps
from world.models import Recap

OPENING = "The delvers shopped in Nurg, asked too many questions, and stood at last over the dry well."


def play(stage: Stage) -> None:
    recap = Recap.objects.filter(campaign=stage.campaign).latest("pk")
    stage.do(stage.gm, recaps.edit, recap, {"text": f"{OPENING}\n\n{recap.text}"})
    stage.do(stage.gm, recaps.publish, recap)
