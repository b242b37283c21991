"""The demo's wiki, map, handout, stories, game nights and recap."""

from datetime import timedelta
from decimal import Decimal
from functools import partial
from io import BytesIO

from django.utils import timezone

from campaign.engine.context import ActionContext
from campaign.pictures import reencoded
from characters.creation import actions as creation
from characters.sheet import story
from delvekeep.demo.stage import Stage
from parties.access import party
from parties.models import FIRST
from plumbing.pillow import Image, ImageDraw
from world.journal import actions as journal
from world.maps.actions import mark_party, place_pin
from world.models import Kind, Map, Night, Recap
from world.nights import actions as nights
from world.nights.times import wall_time
from world.pictures import upload
from world.settings.actions import add_setting
from world.wiki.actions import write_page


def add_map(stage: Stage) -> None:
    """The demo's setting and map, with a pin that only the GM sees and the party's mark."""
    chart = stage.gm_does(add_setting)
    stage.gm_does(place_pin, chart, "Gravemoss Barrow", 64, 44, secret=True)
    stage.gm_does(_make_camp, chart)


def _make_camp(act: ActionContext, chart: Map) -> None:
    mark_party(act, chart, party(act.seat, FIRST), 42.5, 55)


INN = """The last roof before the well, where [[Vessa the Informer|a quiet woman]] has the corner seat.

:::secret
Say “Nightshade” at the cellar door and the smugglers open it.
:::

The landlord wants someone to [[Find the well-digger]]."""
INFORMER = "Sells the Red Hand a list of everyone who buys rope. Twenty gold would turn her."
QUEST = (
    "Old Marl went down to see why the water stopped. His rope came up **cut**. Fifty gold for news of him."
)


def write_pages(stage: Stage) -> None:
    """What the group has written down, and what the GM is keeping to themselves."""
    shown = partial(write_page, audience="everyone")
    inn = stage.gm_does(shown, title="The Dry Bucket", kind="place", body=INN, tags=["nurg", "inn"])
    stage.gm_does(write_page, title="Vessa the Informer", kind="person", body=INFORMER, parent=inn)
    stage.gm_does(shown, title="Find the well-digger", kind="quest", body=QUEST, tags=["nurg"])
    note = "The landlord of [[The Dry Bucket]] never asked what we were carrying."
    stage.do(stage.players[0], write_page, title="Things that bother me", body=note, audience="private")


NOTE = """Dig until the rope runs out. Burn this.

{seal}

:::secret The wax is the kind that the reeve uses. :::"""


def write_handout(act: ActionContext) -> None:
    """A handout with a picture, and a passage that the GM has yet to reveal."""
    seal = upload.keep(act, reencoded(_seal(), upload.LIMITS))
    body = NOTE.format(seal=f"![A seal of red wax]({seal.address})")
    write_page(act, title="The note in the bucket", kind=Kind.HANDOUT, body=body, audience="everyone")


def _seal() -> bytes:
    picture, out = Image.new("RGBA", (480, 480)), BytesIO()
    pen = ImageDraw.Draw(picture)
    pen.regular_polygon((240, 240, 232), 13, fill="#8c2318")
    pen.ellipse((60, 60, 420, 420), fill="#a5301f", outline="#6d180f", width=12)
    pen.ellipse((175, 230, 305, 360), fill="#6d180f")
    for tip in ((135, 235), (180, 145), (235, 120), (290, 140), (332, 190)):
        pen.line([(240, 305), tip], fill="#6d180f", width=30)
    picture.resize((160, 160)).save(out, "PNG")
    return out.getvalue()


OPENING = "The delvers shopped in Nurg, asked too many questions, and stood at last over the dry well."


def publish_recap(stage: Stage) -> None:
    """The GM adds a word to the last night's recap, and publishes it."""
    recap = Recap.objects.filter(campaign=stage.campaign).latest("pk")
    stage.gm_does(journal.edit, recap, {"text": f"{OPENING}\n\n{recap.text}"})
    stage.gm_does(journal.publish, recap)


STORY = {
    "motivation": "Curiosity: Has to see what lies behind the next door.",
    "backstory": "Grew up within sight of the well at Nurg, and was always told to keep away from it.",
}


def tell_stories(stage: Stage) -> None:
    """A delver's story, and someone whom the party has met."""
    stage.gm_does(story.write_story, stage.party[0], STORY)
    stage.gm_does(creation.create_random, "Reeve Odda", "Human", "Rogue", npc_shown="named")


ZONE = "Europe/London"


def begin(stage: Stage) -> Night:
    return stage.gm_does(nights.start, title="The road to Nurg")


def end(stage: Stage, night: Night) -> None:
    stage.gm_does(nights.end, night, Decimal("3.5"), [user.pk for user in (stage.gm, *stage.players)])


def plan(stage: Stage) -> None:
    first, second = stage.players
    evening = wall_time(timezone.now(), ZONE).replace(hour=19, minute=30, second=0, microsecond=0)
    (fixed,) = stage.gm_does(nights.propose, "The bottom of the well", [evening + timedelta(days=7)], ZONE)
    stage.do(first, nights.answer, fixed, "yes")
    stage.do(second, nights.answer, fixed, "maybe")
    stage.gm_does(nights.fix, fixed)
    stage.gm_does(
        nights.propose, "Back to Khazan", [evening + timedelta(days=days) for days in (14, 15)], ZONE
    )
    stage.do(first, nights.renew_feed)
