from typing import Any

from allauth.account import views as allauth
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import access, actions, signup
from accounts.adapter import TAKEN
from accounts.forms import EmailForm, SignUpForm, SiteForm, ZoneForm
from accounts.models import Site, User


class SignIn(allauth.LoginView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            **super().get_context_data(**kwargs),
            "may_sign_up": signup.may_sign_up(self.request),
            "needs_owner": Site.objects.exclude(owner_key="").exists(),
        }


class SignUp(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignUpForm) -> Any:
        try:
            with transaction.atomic():
                return super().form_valid(form)
        except IntegrityError:
            # A double click: the name was free when checked, and taken while the password was hashed.
            form.add_error("username", TAKEN)
            return self.form_invalid(form)


@login_not_required
@never_cache
@sensitive_post_parameters()
def create_owner(request: HttpRequest, key: str) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if access.is_owner_key(key) and not form.is_valid():
        return render(request, "accounts/create_owner.html", {"form": form})
    with transaction.atomic():
        if not (form.is_bound and actions.use_owner_key(key)):
            return render(request, "accounts/owner_link_used.html", status=404)
        user = form.save(request)
        actions.make_owner(user)
    login(request, user)
    messages.success(request, f"Welcome, {user.username}. This site is yours.")
    return redirect("home")


@login_not_required
def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_EMAIL:
        return render(request, "accounts/reset_without_email.html")
    response: HttpResponse = allauth.password_reset(request)
    return response


@sensitive_post_parameters()
@rate_limit(action="change_password")  # type: ignore[untyped-decorator]
def change_email(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    form = EmailForm(user, request.POST if request.method == "POST" else None)
    form.initial["email"] = user.email
    if form.is_valid():
        actions.change_email(user, form.cleaned_data["email"])
        messages.success(request, "E-mail address saved." if user.email else "E-mail address removed.")
        return redirect("notice_choices" if request.GET.get("for") == "notices" else "account_email")
    return render(request, "accounts/email.html", {"form": form, "sends_email": settings.SENDS_EMAIL})


@require_POST
def switch_reminders(request: HttpRequest) -> HttpResponse:
    actions.set_reminders(access.signed_in(request), request.POST.get("on") == "on")
    return redirect("account_email")


def change_time_zone(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    data = request.POST if request.method == "POST" else None
    form = ZoneForm(data, initial={"zone": user.time_zone or "UTC"})
    if "guessed" in request.POST:
        if form.is_valid():
            actions.guess_time_zone(user, form.cleaned_data["zone"])
        return HttpResponse(status=204)
    if form.is_valid():
        actions.set_time_zone(user, form.cleaned_data["zone"])
        messages.success(request, "Time zone saved.")
        return redirect("account_time_zone")
    return render(request, "accounts/time_zone.html", {"form": form})


def manage_site(request: HttpRequest) -> HttpResponse:
    access.site_owner(request)
    data = request.POST if request.method == "POST" else None
    form = SiteForm(data, initial={"open_signup": signup.open_to_all()})
    if form.is_valid():
        is_open = form.cleaned_data["open_signup"]
        actions.set_open_signup(is_open)
        messages.success(request, "Anyone can now sign up." if is_open else "Sign-up is now by invitation.")
        return redirect("site")
    context = {"form": form, "sends_email": settings.SENDS_EMAIL, "accounts": User.objects.count()}
    return render(request, "accounts/site.html", context)
