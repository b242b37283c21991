from django import forms

from campaign.forms import EditForm, NameField, ProseField
from campaign.pictures import Limits, PictureField
from rules.tnt.origins import MAX_BACKSTORY, MAX_MOTIVATION

PORTRAIT = Limits(megabytes=10, megapixels=40, side=512)


class PortraitForm(forms.Form):
    picture = PictureField(PORTRAIT, error_messages={"required": "Choose a picture first."})


class StoryForm(EditForm):
    motivation = NameField(MAX_MOTIVATION, required=False)
    backstory = ProseField(MAX_BACKSTORY, 10)


class PrivateNoteForm(forms.Form):
    text = ProseField(100_000, 10, label="Your notes")
    revision = forms.IntegerField(widget=forms.HiddenInput)
