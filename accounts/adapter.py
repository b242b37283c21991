from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts import signup
from accounts.models import User
from accounts.usernames import fold, validate_username
from plumbing.jobs import queue as jobs

TAKEN = "That username is taken. Choose another."
# Marks a browser as one where an account has signed in. The name is only the signature's salt.
KNOWN_BROWSER = "known_browser"
KNOWN_FOR = timedelta(days=365)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": "That username and password do not match.",
        "too_many_login_attempts": "Too many failed attempts. Wait five minutes and try again.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return signup.may_sign_up(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = User.normalize_username(username)
        validate_username(name)
        if max(len(name), len(fold(name))) > 150:
            raise ValidationError("Use 150 characters at most.")
        if not shallow and User.objects.filter(folded_username=fold(name)).exists():
            raise ValidationError(TAKEN)
        return name

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit)
        signup.use_admission(request)
        return user

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("home")

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        link = urlsplit(context["password_reset_url"])
        site = settings.PUBLIC_URL or f"{link.scheme}://{link.netloc}"
        # Whoever asked cannot sign in to see a failure, so it goes to the site's owner.
        arguments = {"user_id": user.pk, "to": email, "site": site}
        jobs.enqueue("reset_mail", arguments, title=f"Password reset e-mail for {user.username}")

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        response.set_signed_cookie(
            KNOWN_BROWSER,
            "1",
            salt=user.folded_username,
            max_age=KNOWN_FOR,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth counts by host and spelling, so each alias of either would bring fresh guesses.
        name = fold(credentials.get("username", ""))
        # Counted apart, or a stranger's wrong guesses would keep the owner out.
        known = request.get_signed_cookie(KNOWN_BROWSER, None, salt=name, max_age=KNOWN_FOR)
        return f"{'known' if known else 'new'}:{name}"
