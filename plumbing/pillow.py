"""Pillow, loaded at first use. Many a site runs for weeks without a new picture."""

from importlib import import_module
from typing import TYPE_CHECKING

from django.utils.functional import SimpleLazyObject

if TYPE_CHECKING:
    from PIL import Image, ImageDraw
else:
    Image = SimpleLazyObject(lambda: import_module("PIL.Image"))
    ImageDraw = SimpleLazyObject(lambda: import_module("PIL.ImageDraw"))

__all__ = ["Image", "ImageDraw"]
