"""An adventure on a 6,000-pixel picture: rooms with a covered door each, a cavern, and grounds round all."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from adventures.maps.polygons import Box, Polygon
from adventures.play import runs
from adventures.prepare.actions import add_adventure
from campaign import pictures
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from campaign.models import Membership
from parties.access import party
from rules.adventures.shapes import Cover, Outline
from rules.adventures.values import Adventure, Place
from world.pictures.upload import LIMITS, keep

SIDE = 6000


def enter(campaign_id: int, rooms: int) -> None:
    """It draws no map, so the site has no tiles yet, as after an import."""
    boxes = [(x, y, x + 900, y + 900) for y in range(100, 4000, 1000) for x in range(100, 5500, 980)][:rooms]
    boxes += [(100, 4100, 5900, 5900), (0, 0, SIDE, SIDE)]
    picture = pictures.reencoded(_painted(boxes[:-1]), LIMITS)

    def prepare(act: ActionContext) -> None:
        row = add_adventure(act, Adventure("Timed", places=tuple(_places(boxes))), keep(act, picture))
        runs.enter(act, row, party(act.seat, 1))

    perform(Membership.objects.get(campaign=campaign_id, role="owner").user, campaign_id, prepare)


def _places(boxes: list[Box]) -> Iterator[Place]:
    for number, box in enumerate(boxes, 1):
        text = f"> A room.\n\n- [[{number % len(boxes) + 1}|On]]\n- [[end:escaped|Out]] {{secret}}"
        yield Place(number, f"{number}. Room", text, outline=Outline(_corners(box), (Cover(0, _door(box)),)))


def _door(box: Box) -> Polygon:
    return _corners((box[0] + 400, box[1] - 10, box[0] + 520, box[1] + 70))


def _corners(box: Box) -> Polygon:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _painted(boxes: list[Box]) -> bytes:
    """With a grain, which makes it as slow to code as a painted map."""
    grain = np.random.default_rng(1).normal((190, 175, 150), 14, (SIDE // 3, SIDE // 3, 3))
    picture = Image.fromarray(grain.clip(0, 255).astype(np.uint8)).resize((SIDE, SIDE))
    pen, written = ImageDraw.Draw(picture), BytesIO()
    for at in range(0, SIDE, 100):
        pen.line((at, 0, at, SIDE), fill="#776", width=3)
        pen.line((0, at, SIDE, at), fill="#776", width=3)
    for box in boxes:
        pen.rectangle(box, outline="#221", width=30)
        pen.polygon(_door(box), fill="#fff")
    picture.save(written, "JPEG", quality=90)
    return written.getvalue()
