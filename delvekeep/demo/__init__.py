"""The demo campaign. It is built by the real actions, so its log and its undo are real too."""

from django.db import transaction

from accounts.models import User
from adventures.prepare.actions import add_adventure
from delvekeep.demo import downtime, evening, notes, preparation, wonders
from delvekeep.demo.stage import Demo, create_demo, described
from rules.adventures.shipped import shipped
from rules.tnt.character_file import RULESET

ABOUT = "Four delvers, a dry well outside Nurg, and whatever the Red Hand orcs are digging for at the bottom."


@transaction.atomic
def build(host: User | None = None) -> Demo:
    """Add a new demo campaign with new accounts. A `host` gets the owner's seat in it."""
    stage, accounts = create_demo("The Well at Nurg", ABOUT, RULESET, host)
    evening.gather_party(stage)
    notes.add_map(stage)
    night = notes.begin(stage)
    downtime.visit_shop(stage)
    stage.gm_does(downtime.brew_antidote, stage.party[1])
    downtime.tidy_sheet(stage)
    downtime.share_the_spoils(stage)
    stage.gm_does(wonders.drink_from_the_well, stage.party[1])
    preparation.add_magic(stage)
    downtime.mourn_companion(stage)
    wonders.hand_out_relics(stage)
    stage.gm_does(wonders.cast_runelight, max(stage.party, key=lambda each: each.attributes["INT"]))
    notes.tell_stories(stage)
    preparation.add_homebrew(stage)
    notes.write_pages(stage)
    stage.gm_does(notes.write_handout)
    wonders.offer_armour(stage)
    notes.end(stage, night)
    notes.publish_recap(stage)
    notes.plan(stage)
    stage.gm_does(add_adventure, shipped("drowned-bell"))
    evening.play(stage)
    return described(stage, accounts)
