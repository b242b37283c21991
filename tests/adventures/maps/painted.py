"""A picture whose every secret has a colour of its own, and an adventure that is outlined on it."""

import re
from html import unescape
from io import BytesIO

import numpy as np
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from tests.adventures.delving import accepted, entered, table

KEEP = """# Keep

## 1. Hall
> A hall.
- [[Store|East]]
- [[Hut|Into the hut]]
- [[Vault|Through the wall]] {secret}

## 2. Store
> A store.
- [[Hall|West]]

## 3. Hut
- [[Hall|Outside]]
- [[Loft|Up]]

## 4. Vault
- [[Hall|Back]] {secret}

## 5. Loft
- [[Hut|Down]]
"""
HALL, STORE, HUT, VAULT, LOFT = range(1, 6)
# The store overlaps the hall, the hut is inside it, the vault lies against it, and the loft is not drawn.
BOXES = {
    HALL: (137, 111, 537, 411),
    STORE: (497, 151, 797, 351),
    HUT: (201, 171, 281, 251),
    VAULT: (237, 411, 437, 561),
}
DOOR = (311, 381, 361, 421)
FLOOR, WALL = (200, 200, 200), (30, 30, 30)
COLOURS = {
    STORE: (255, 0, 0),
    HUT: (0, 255, 0),
    VAULT: (0, 0, 255),
    "door": (255, 0, 255),
    "rock": (255, 255, 0),
}


def painting(scale=1):
    picture = Image.new("RGB", (900, 640), COLOURS["rock"])
    pen = ImageDraw.Draw(picture)
    left, top, right, bottom = BOXES[HALL]
    pen.rectangle((left - 8, top - 8, right + 8, bottom + 8), fill=FLOOR, outline=WALL, width=24)
    for key, (left, top, right, bottom) in (BOXES | {"door": DOOR}).items():
        if key != HALL:
            pen.rectangle((left, top, right - 1, bottom - 1), fill=COLOURS[key])
    return picture.resize((900 * scale, 640 * scale), Image.Resampling.NEAREST)


def as_upload(picture):
    written = BytesIO()
    picture.save(written, "PNG", compress_level=1)
    return SimpleUploadedFile("map.png", written.getvalue())


def corners(box):
    left, top, right, bottom = box
    return f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}"


def outlined(gm, picture=None):
    row = entered(gm, KEEP)
    accepted(gm.post("upload_map_picture", row, picture=as_upload(picture or painting())))
    for number, box in BOXES.items():
        accepted(gm.post("draw_map_shape", row, place=number, points=corners(box)))
    accepted(gm.post("draw_map_shape", row, place=HALL, to=VAULT, points=corners(DOOR)))
    row.refresh_from_db()
    return row


def addresses(person):
    """Of every picture on this person's table."""
    found = re.findall(r'<(?:image|img)\b[^>]*?(?:href|src)="([^"]+)"', table(person))
    return [unescape(each) for each in found]


def fetched(person):
    answers = (accepted(person.client.get(each)) for each in addresses(person))
    return [np.asarray(Image.open(BytesIO(each.content)).convert("RGB")).astype(int) for each in answers]


def tints(person):
    """Which of the colours any pixel leans to, even faintly. Floors, walls and paper are nearly grey."""
    pixels = np.concatenate([each.reshape(-1, 3) for each in fetched(person)])
    if not (tinted := pixels[np.ptp(pixels, axis=1) > 40]).size:
        return set()
    strong = {tuple(each) for each in np.unique((tinted > 200) * 255 + (abs(tinted - 128) < 73), axis=0)}
    return {key for key, colour in COLOURS.items() if colour in strong} or {"a trace"}
