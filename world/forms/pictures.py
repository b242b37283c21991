from django import forms

from campaign.forms import NameField
from world.pictures import PictureField


class PictureForm(forms.Form):
    picture = PictureField()


class CaptionForm(forms.Form):
    caption = NameField(120, required=False, help_text="Optional. Everyone sees it above the picture.")
