"""The demo campaign. It is built by the real actions, so its log and its undo are real too."""

from django.db import transaction

from accounts.models import User
from campaign.games import TNT
from table.demo import (
    atlas,
    between_games,
    company,
    evening,
    faiths,
    fallen,
    game_nights,
    handouts,
    inventions,
    lairs,
    local_customs,
    lore,
    market,
    perils,
    recaps,
    relics,
    runelight,
    spells,
    stories,
    workshop,
)
from table.demo.founding import Demo, described, found

ABOUT = "Four delvers, a dry well outside Nurg, and whatever the Red Hand orcs are digging for at the bottom."


@transaction.atomic
def build(host: User | None = None) -> Demo:
    """Add a new demo campaign with new accounts. A `host` gets the owner's seat in it."""
    stage, accounts = found("The Well at Nurg", ABOUT, TNT.key, host)
    evening.gather_party(stage)
    atlas.play(stage)
    night = game_nights.begin(stage)
    market.play(stage)
    workshop.play(stage)
    between_games.play(stage)
    company.share_the_spoils(stage)
    perils.play(stage)
    faiths.play(stage)
    inventions.play(stage)
    fallen.play(stage)
    relics.play(stage)
    runelight.play(stage)
    stories.tell_stories(stage)
    local_customs.play(stage)
    lairs.play(stage)
    lore.play(stage)
    handouts.play(stage)
    spells.play(stage)
    game_nights.end(stage, night)
    recaps.play(stage)
    game_nights.plan(stage)
    evening.play(stage)
    return described(stage, accounts)
