from django import forms

from world.pictures.upload import PictureField


class PictureForm(forms.Form):
    picture = PictureField()
