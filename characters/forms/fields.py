from typing import Any

from django import forms

from rules import tnt


class AttributeField(forms.ChoiceField):
    widget = forms.RadioSelect

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=[(name, name) for name in tnt.ATTRIBUTES], **kwargs)


class WhoField(forms.TypedMultipleChoiceField):
    """Several characters, by id. The form offers its choices."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, **kwargs: Any) -> None:
        messages = {"required": "Choose at least one.", "invalid_choice": "One of those is no longer here."}
        super().__init__(coerce=int, error_messages=messages, **kwargs)
