import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, cast
from urllib.parse import quote, unquote

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.html import format_html

from campaign import access
from campaign.access import Seat
from campaign.chat.actions import Secrecy
from campaign.engine.refusal import Refusal
from campaign.games import default_game, games


def valid(form: forms.Form) -> dict[str, Any]:
    """The form's cleaned data, or a refusal that carries each field's errors."""
    if form.is_valid():
        return form.cleaned_data
    errors = {name: [str(message) for message in messages] for name, messages in form.errors.items()}
    refusal = Refusal(next(iter(errors.values()))[0])
    refusal.errors = errors
    raise refusal


def offer(form: forms.Form, name: str, choices: Any) -> None:
    cast(forms.ChoiceField, form.fields[name]).choices = choices


class NameField(forms.CharField):
    """One line of text in any script."""

    def __init__(self, max_length: int = 80, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_python(self, value: Any) -> str:
        text = " ".join((super().to_python(value) or "").split())
        if any(unicodedata.category(letter) == "Cc" for letter in text):
            raise forms.ValidationError("That holds a control character. Type it again without.")
        return text


class ProseField(forms.CharField):
    """Several lines of text."""

    def __init__(self, max_length: int, rows: int = 4, **kwargs: Any) -> None:
        super().__init__(
            max_length=max_length, required=False, widget=forms.Textarea({"rows": rows}), **kwargs
        )

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class WholeField(forms.IntegerField):
    """A bounded whole number, typed as people type them: `1,000` is a thousand and `12,5` is refused."""

    def __init__(self, min_value: int, max_value: int, **kwargs: Any) -> None:
        hints = {"autocomplete": "off", **({"inputmode": "numeric"} if min_value >= 0 else {})}
        kwargs.setdefault("widget", forms.TextInput(hints))
        bounds = f"Type a whole number from {min_value:,} to {max_value:,}."
        messages = dict.fromkeys(("invalid", "min_value", "max_value"), bounds)
        super().__init__(min_value=min_value, max_value=max_value, error_messages=messages, **kwargs)

    def to_python(self, value: Any) -> int | None:
        text = unicodedata.normalize("NFKC", "" if value is None else str(value)).strip().replace("−", "-")
        if not text:
            return None
        if not re.fullmatch(r"[-+]?(\d{1,18}|[1-9]\d{0,2}([, ]\d{3}){1,5})", text):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return int(re.sub("[, ]", "", text))


class SecrecyField(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=Secrecy.choices, label="Who sees it", required=False, **kwargs)

    def to_python(self, value: Any) -> str:
        return super().to_python(value) or Secrecy.PUBLIC.value


class EnvelopeForm(forms.Form):
    """What any action's request may carry beside its own fields."""

    key = forms.CharField(required=False, max_length=200)
    faces = forms.CharField(required=False, max_length=10_000)
    overrule = NameField(200, required=False)


class Versioned(forms.Form):
    """A form that overwrites what is stored. It remembers each field as it was shown, in `version`."""

    def remember(self, stored: Mapping[str, Any], required: bool = True) -> None:
        """A field that `version` does not name counts as shown empty."""
        self.stored = stored
        self.versions = {name: _version(value) for name, value in stored.items()}
        self.fields["version"] = forms.CharField(widget=forms.HiddenInput, required=required)
        self.initial = {**self.initial, **stored, "version": _join(self.versions)}

    def changes(self) -> dict[str, Any]:
        """The fields that this user changed. If someone else changed one too, refuse and show theirs."""
        shown = dict.fromkeys(self.stored, _version("")) | _split(self.cleaned_data["version"])
        changed = {
            name: self.cleaned_data[name]
            for name in self.stored
            if _version(self.cleaned_data[name]) not in (shown[name], self.versions[name])
        }
        if clashes := {name: self.versions[name] for name in changed if shown[name] != self.versions[name]}:
            errors = {name: [self._clash(name)] for name in clashes}
            refusal = Refusal(next(iter(errors.values()))[0], fill={"version": _join(shown | clashes)})
            refusal.errors = errors
            raise refusal
        return changed

    def merged(self) -> dict[str, Any]:
        """What is stored, with this user's changes."""
        return {**self.stored, **self.changes()}

    def _clash(self, name: str) -> str:
        theirs = _in_words(self.fields[name], self.stored[name])
        return (
            f"Someone changed this while you were typing. It now reads:\n\n{theirs}\n\n"
            "Yours is still in the field. Take what you want of theirs, then save again."
        )


class EditForm(Versioned):
    def __init__(self, data: QueryDict | None, stored: Mapping[str, Any], files: Any = None) -> None:
        super().__init__(data, files)
        self.remember(stored)


def _version(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:12]


def _join(versions: Mapping[str, str]) -> str:
    return ",".join(f"{quote(name)}:{version}" for name, version in versions.items())


def _split(text: str) -> dict[str, str]:
    return {unquote(name): version for name, _, version in (pair.partition(":") for pair in text.split(","))}


def _in_words(field: forms.Field, value: Any) -> str:
    """As the field would show it."""
    if isinstance(field, forms.BooleanField):
        return "Ticked" if value else "Not ticked"
    labels = {str(key): label for key, label in getattr(field, "choices", ()) if isinstance(label, str)}
    shown = field.prepare_value(value)
    values = shown if isinstance(shown, list | tuple) else ["" if shown is None else shown]
    return ", ".join(labels.get(str(each), str(each)) for each in values) or "Nothing"


class CampaignForm(forms.Form):
    name = NameField()
    about = ProseField(2000, 3, label="What is it about?", help_text="Optional. Your players will see this.")


class NewCampaignForm(CampaignForm):
    game = forms.ChoiceField(
        label="Which game?",
        help_text="A campaign keeps its game for good.",
        choices=lambda: [
            (key, format_html("<span><strong>{}</strong><br>{}</span>", game.name, game.blurb))
            for key, game in games().items()
        ],
        initial=lambda: default_game().key,
        required=False,
        widget=forms.RadioSelect,
    )


class DescribeForm(EditForm, CampaignForm):
    pass


class RoleForm(forms.Form):
    role = forms.ChoiceField(label="Seat")

    def __init__(self, data: QueryDict | None, seat: Seat, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        offer(self, "role", [(role.value, role.label) for role in access.roles_to_give(seat)])


class InviteForm(RoleForm):
    days = forms.TypedChoiceField(
        label="Good for", coerce=int, initial=7, choices=[(1, "A day"), (7, "A week"), (30, "30 days")]
    )
    email = forms.EmailField(label="E-mail it to (optional)", required=False, max_length=254)

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, seat)
        if not settings.SENDS_EMAIL:
            del self.fields["email"]


class RemoveForm(forms.Form):
    revoke_links = forms.BooleanField(
        required=False,
        initial=True,
        label="Revoke the open invitation links, so that they cannot walk back in",
    )


class SwitchForm(forms.Form):
    on = forms.BooleanField(required=False)


class RollForm(forms.Form):
    expression = forms.CharField(error_messages={"required": "Type some dice first, such as 2d6+3."})
    secrecy = SecrecyField()


class RewindForm(forms.Form):
    """`through` is the list of blockers that the GM was shown."""

    through = forms.RegexField(r"^[0-9]{1,15}(,[0-9]{1,15})*$", required=False, widget=forms.HiddenInput)

    def numbers(self) -> list[int]:
        return [int(number) for number in self.cleaned_data["through"].split(",") if number]
