from django import forms

from campaign.forms import NameField, SecrecyField


class _Text(forms.CharField):
    """`reading.parted` holds the limit, for every way in."""

    def __init__(self, label: str = "", rows: int = 4) -> None:
        super().__init__(label=label, required=False, widget=forms.Textarea({"rows": rows, "dir": "auto"}))


class PostForm(forms.Form):
    text = _Text()
    to = forms.IntegerField(required=False)
    voice = forms.CharField(required=False)
    name = NameField(required=False)
    secrecy = SecrecyField()
    ask = forms.BooleanField(required=False)
    # The Roll button, which takes the text for dice.
    roll = forms.BooleanField(required=False)


class EditForm(forms.Form):
    version = forms.CharField(widget=forms.HiddenInput)
    text = _Text("Your post", rows=8)
    secret = _Text("Kept from the players", rows=3)
