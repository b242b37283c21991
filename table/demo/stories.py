"""A delver's story, and someone whom the party has met."""

from characters.actions import creation, story
from table.demo.stage import Stage

STORY = {
    "motivation": "Curiosity: Has to see what lies behind the next door.",
    "backstory": "Grew up within sight of the well at Nurg, and was always told to keep away from it.",
}


def tell_stories(stage: Stage) -> None:
    stage.do(stage.gm, story.write_story, stage.party[0], STORY)
    stage.do(stage.gm, creation.create_random, "Reeve Odda", "Human", "Rogue", npc_shown="named")
