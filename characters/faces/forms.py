from django import forms
from django.http import HttpRequest
from django.utils.html import format_html

from campaign import pictures
from campaign.engine.context import ActionContext
from campaign.http import form_data
from characters.faces import actions
from characters.faces.drawing import emblem
from characters.faces.kinds import Picture
from rules.emblems import EMBLEMS

# A monster is never drawn large.
MONSTER = pictures.Limits(megabytes=10, megapixels=40, side=256)
TEMPLATE = "characters/faces/panel.html"
USUAL = "usual"


class PictureForm(forms.Form):
    picture = pictures.PictureField(MONSTER, required=False, label="Upload a portrait")
    emblem = forms.ChoiceField(label="Or pick an emblem", required=False, widget=forms.RadioSelect)

    def __init__(
        self, request: HttpRequest, was: Picture, usual: str, limits: pictures.Limits = MONSTER
    ) -> None:
        ticked = "" if was[0] else was[1] or USUAL
        super().__init__(form_data(request), request.FILES or None, initial={"emblem": ticked})
        self.was = was
        offered = [(USUAL, usual, "The usual"), *((key, key, each.label) for key, each in EMBLEMS.items())]
        self.fields["emblem"].choices = [  # type: ignore[attr-defined]
            (value, format_html("{}<small>{}</small>", emblem(key), label)) for value, key, label in offered
        ]
        self.fields["picture"].limits = limits  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["picture"] or self.cleaned_data["emblem"] or self.was[0]):
            self.add_error("picture", "Choose a picture first.")

    def chosen(self, act: ActionContext) -> Picture:
        key = {"": None, USUAL: ""}.get(self.cleaned_data["emblem"], self.cleaned_data["emblem"])
        return actions.chosen(act, self.cleaned_data["picture"], key, self.was)
