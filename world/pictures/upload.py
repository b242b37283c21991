"""Taking a picture in, for a page, a map or the table. `world.pictures.access` says who may see it."""

from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import Any

from django import forms

from campaign import pictures
from campaign.engine.context import ActionContext
from plumbing.pillow import Image
from world.models import Picture

LIMITS = pictures.Limits(megabytes=20, megapixels=80, side=6000)
# A post is read on a phone, and a map is zoomed into.
POST_LIMITS = replace(LIMITS, side=1600)


class PictureField(pictures.PictureField):
    """Cleans to the bytes that `keep` takes, or to None."""

    def __init__(self, limits: pictures.Limits = LIMITS, **kwargs: Any) -> None:
        kwargs.setdefault("error_messages", {"required": "Choose a picture first."})
        super().__init__(limits, **kwargs)


def fit_to_keep(data: bytes) -> bytes:
    """One that a site has kept already stays as it is, so that passing it on never blurs it."""
    if data[8:12] == b"WEBP":
        pictures.reencoded(data, replace(LIMITS, side=16))
        with suppress(OSError, ValueError), Image.open(BytesIO(data)) as image:
            extras = {"exif", "xmp", "icc_profile"} & set(image.info) or getattr(image, "is_animated", False)
            if not extras and max(image.size) <= LIMITS.side:
                return data
    return pictures.reencoded(data, LIMITS)


def keep(act: ActionContext, picture: bytes) -> Picture:
    """Store a cleaned picture, or refuse beside its field if the campaign has no room. Makes no Event."""
    with Image.open(BytesIO(picture)) as image:
        width, height = image.size
    return Picture.objects.get_or_create(
        campaign=act.campaign,
        uploader=act.seat.account,
        by_gm=act.seat.is_gm,
        name=pictures.keep(act.campaign.pk, picture, "picture"),
        defaults={"width": width, "height": height, "size": len(picture)},
    )[0]


def markdown(picture: Picture) -> str:
    """The file's own name is left out, because it may tell what the picture does not."""
    return f"![Picture]({picture.address})"


class PictureForm(forms.Form):
    picture = PictureField()


class PostPictureForm(forms.Form):
    picture = PictureField(POST_LIMITS)
