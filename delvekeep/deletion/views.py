from typing import Any

from allauth.decorators import rate_limit
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.debug import sensitive_post_parameters

from accounts import access
from accounts.forms import PasswordGuardedForm
from accounts.models import User
from campaign.engine.refusal import Refusal
from delvekeep.deletion.delete_account import delete_account, heirs, owned


class DeleteAccountForm(PasswordGuardedForm):
    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(user, data)
        self.fields["password"].label = "Your password"
        if (others := heirs(user)).exists():
            self.fields["heir"] = forms.ModelChoiceField(
                others,
                label="The site's next owner",
                help_text="You are its only owner. Someone must look after it.",
                error_messages={"required": "Choose who will own this site after you."},
            )
            self.order_fields(["heir"])


@sensitive_post_parameters()
@rate_limit(action="change_password")  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            delete_account(user, form.cleaned_data.get("heir"))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("account_login")
    return render(request, "delvekeep/deletion/delete_account.html", {"form": form, "owned": owned(user)})


urlpatterns = [path("accounts/delete/", delete, name="delete_account")]
