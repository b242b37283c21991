from django import forms


class PackForm(forms.Form):
    dropped = forms.BooleanField(required=False)
