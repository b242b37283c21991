from django import forms

from world.pictures import PictureField


class PictureForm(forms.Form):
    picture = PictureField()
