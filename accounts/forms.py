from typing import Any

from allauth.account.forms import (
    ChangePasswordForm,
    LoginForm,
    ResetPasswordKeyForm,
    SetPasswordForm,
    SignupForm,
)
from django import forms

from accounts.models import User
from accounts.zones import zone_choices

PASSWORD_HINT = "At least 8 characters, and not a common password."


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].help_text = ""
        self.fields["login"].widget.attrs.update(autofocus=True, autocapitalize="none")
        _drop_placeholders(self)


class SignUpForm(SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Your group sees this name. Any script, no spaces."
        self.fields["password1"].help_text = PASSWORD_HINT
        self.fields["email"].label = "E-mail (optional)"
        self.fields["email"].help_text = "For password resets, game-night reminders and notices you choose."
        self.order_fields(["username", "password1", "password2", "email"])
        _drop_placeholders(self)


class _NewPassword(forms.Form):
    """Words allauth's forms for a new password like the rest of the site."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.label = str(field.label).capitalize()
        self.fields["password1"].help_text = PASSWORD_HINT
        _drop_placeholders(self)


class PasswordChangeForm(_NewPassword, ChangePasswordForm):  # type: ignore[misc]
    pass


class PasswordSetForm(_NewPassword, SetPasswordForm):  # type: ignore[misc]
    pass


class PasswordResetForm(_NewPassword, ResetPasswordKeyForm):  # type: ignore[misc]
    pass


def _drop_placeholders(form: forms.Form) -> None:
    """allauth's placeholders only repeat the labels."""
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)


class PasswordGuardedForm(forms.Form):
    """For a change that someone at an unattended browser must not be able to make."""

    password = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not self.user.check_password(password):
            raise forms.ValidationError("That is not your password.")
        return password


class EmailForm(PasswordGuardedForm):
    email = forms.EmailField(
        label="E-mail", required=False, max_length=254, help_text="Leave it empty to remove your address."
    )
    field_order = ["email"]


class ZoneField(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        errors = {"invalid_choice": "Choose a time zone from the list."}
        super().__init__(choices=zone_choices, label="Time zone", error_messages=errors, **kwargs)


class ZoneForm(forms.Form):
    zone = ZoneField(help_text="Choose a city that keeps the same time as you.")


class SiteForm(forms.Form):
    open_signup = forms.BooleanField(
        label="Let anyone create an account",
        required=False,
        help_text="Otherwise people can sign up only through a campaign's invitation link.",
    )
