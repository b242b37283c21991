"""Passing an adventure's file from one campaign to another, as a GM does."""

import json
from io import BytesIO
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from adventures.models import Adventure
from tests.adventures.delving import accepted

CELLAR = """# The Cellar

For two or three.

## 1. Stairs

> Steps go down into the café's cellar.

{save DEX 10 else harm 1d6+1}

- [[Vats|Go down]]

## 2. Vats

> Three vats stand in a row.

The middle one is empty. {loot 2d6*10 GP} {table Smells}

- [[Stairs|Go up]]
- [[Hoard|Behind the vat]] {secret}

## 3. Hoard

> Coins!

- [[Vats|Back]] {secret}
- [[end:rich|Up the chute]]

## Table: Smells

| d4 | Smell |
|---|---|
| 1-3 | Vinegar |
| 4 | Rats. {fight 2 rats 4} |
"""
CRYPT = json.dumps(
    {
        "title": "The Crypt",
        "rects": [
            {"x": -1, "y": 1, "w": 3, "h": 3},
            {"x": -2, "y": 5, "w": 5, "h": 4},
            *({"x": 0, "y": y, "w": 1, "h": 1} for y in (0, 4)),
        ],
        "doors": [{"x": 0, "y": y, "dir": {"x": 0, "y": 1}, "type": kind} for y, kind in ((0, 3), (4, 6))],
        "notes": [{"text": "A lead coffin.", "ref": "1", "pos": {"x": 0.5, "y": 6.5}}],
    }
)


def send(gm, data, name="adventure.md"):
    return gm.post("upload_adventure", file=SimpleUploadedFile(name, data))


def uploaded(gm, data, name="adventure.md"):
    url = accepted(send(gm, data, name))["HX-Redirect"]
    row = Adventure.objects.filter(campaign=gm.campaign).latest("pk")
    assert url == row.get_absolute_url()
    return row


def downloaded(gm, row):
    response = gm.get("download_adventure", row)
    assert response.status_code == 200
    return response.getvalue()


def zipped(files):
    out = BytesIO()
    with ZipFile(out, "w") as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return out.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def with_companion(data, **changes):
    files = unzipped(data)
    return zipped(files | {"adventure.json": json.dumps(json.loads(files["adventure.json"]) | changes)})


def png(colour, size=(40, 20)):
    out = BytesIO()
    Image.new("RGB", size, colour).save(out, "PNG")
    return out.getvalue()
