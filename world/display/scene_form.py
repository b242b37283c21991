"""The form with which a GM sets the scene."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import Http404, QueryDict
from django.template.loader import render_to_string
from django.utils.html import format_html

from campaign.access import Seat
from campaign.forms import NameField, offer
from rules.markdown import passages
from world import access
from world.display.backdrop import DRAWINGS, set_by_the_gm
from world.display.shown import on_table
from world.models import Page, Picture, Readers
from world.pictures import access as pictures_access
from world.pictures.upload import POST_LIMITS, PictureField
from world.wiki.picker import PageField, offer_pages

_KEEP = "keep"


class SceneForm(forms.Form):
    """Cleans `held` to a picture that the campaign already has, if one was chosen."""

    title = NameField(120, required=False, label="Where they are")
    line = NameField(240, required=False, label="A line about it")
    drawing = forms.ChoiceField(label="A drawing", required=False, widget=forms.RadioSelect)
    page = PageField(
        label="Or a page's picture",
        required=False,
        help_text="Everyone sees its first picture. A secret page stays secret.",
    )
    picture = PictureField(POST_LIMITS, label="Or a new picture", required=False)

    def __init__(self, data: QueryDict | None, files: Any, seat: Seat) -> None:
        self.seat, self.row = seat, on_table(seat)
        drawing = _KEEP if self.row.scene_picture_id else self.row.scene_drawing
        initial = {"title": self.row.scene_title, "line": self.row.scene_line, "drawing": drawing}
        super().__init__(data, files, initial=initial)
        kept = [(_KEEP, "Keep the picture")] if self.row.scene_picture_id else []
        drawn = [(name, self._sample(name)) for name in DRAWINGS]
        offer(self, "drawing", [*drawn, ("", "To suit the words"), *kept])
        offer_pages(self, "page", seat, "No page")

    def _sample(self, name: str) -> str:
        backdrop = replace(set_by_the_gm(self.seat), drawing=name)
        drawn = render_to_string("world/display/drawing.html", {"backdrop": backdrop})
        return format_html("{}{}", drawn, name.capitalize())

    def clean(self) -> None:
        chosen = self.cleaned_data
        if self.errors:
            return
        chosen["held"] = None
        if chosen["page"] and chosen["picture"]:
            self.add_error("page", "Choose a page or a new picture, not both.")
        elif chosen["page"]:
            self._take_from(access.page(self.seat, chosen["page"]))
        elif chosen["drawing"] == _KEEP:
            chosen["held"] = self._seen(self.row.scene_picture_id or 0)
        if chosen["drawing"] == _KEEP:
            chosen["drawing"] = ""

    def _take_from(self, page: Page) -> None:
        chosen = self.cleaned_data
        written = pictures_access.ADDRESS.findall(passages.without(page.body))
        chosen["held"] = next(filter(None, (self._seen(int(pk)) for pk in written)), None)
        if not chosen["held"]:
            self.add_error("page", "That page has no picture outside its secret passages.")
        elif not chosen["title"] and page.audience == Readers.EVERYONE:
            chosen["title"] = page.title[:120]

    def _seen(self, picture_id: int) -> Picture | None:
        try:
            return pictures_access.picture(self.seat, picture_id)
        except Http404:
            return None
