"""Whose each browser's pushes are. A cookie names the browser, so a session that lapses changes nothing."""

import hashlib
import secrets
from datetime import timedelta

from allauth.account.signals import password_changed, password_reset
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from accounts.models import PushDevice, User
from campaign.engine.refusal import Refusal

MOST = 10
COOKIE = "push_browser"
# The longest that browsers allow.
_REMEMBERED = timedelta(days=400)
# The first that a User-Agent holds names it, since each also claims to be those after it.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "AppleWebKit": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac or iPad",
    "Linux": "Linux",
}


def devices_of(user: User) -> QuerySet[PushDevice]:
    return PushDevice.objects.filter(user=user).order_by("pk")


def browser_of(request: HttpRequest) -> str:
    return _digest(request.COOKIES.get(COOKIE, ""))


def name_of(user_agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for mark, name in _SYSTEMS.items() if mark in user_agent), "")
    return f"{browser} on {system}" if system else browser


def cookie_for(request: HttpRequest) -> str:
    return request.COOKIES.get(COOKIE) or secrets.token_urlsafe(32)


def remember(response: HttpResponse, cookie: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, cookie, max_age=_REMEMBERED, secure=secure, httponly=True, samesite="Lax")


@transaction.atomic
def add(user: User, cookie: str, name: str, subscription: dict[str, str]) -> PushDevice:
    """It takes the place of whatever this browser, or this address, was before."""
    # Two at once must not both count the same devices.
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk))
    browser = _digest(cookie)
    same = PushDevice.objects.filter(Q(browser=browser) | Q(endpoint=subscription["endpoint"]))
    same.exclude(user=user, browser=browser).delete()
    if devices_of(user).exclude(browser=browser).count() >= MOST:
        raise Refusal(f"Push is on for {MOST} devices, which is the most. Remove one first.")
    columns = {"name": name, "trouble": "", **subscription}
    return PushDevice.objects.update_or_create(user=user, browser=browser, defaults=columns)[0]


def _digest(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()


@receiver(user_logged_out)
def _stop_here(request: HttpRequest, **_: object) -> None:
    if COOKIE in request.COOKIES:
        PushDevice.objects.filter(browser=browser_of(request)).delete()


@receiver(user_logged_in)
def _stop_others_here(request: HttpRequest, user: User, **_: object) -> None:
    if COOKIE in request.COOKIES:
        PushDevice.objects.filter(browser=browser_of(request)).exclude(user=user).delete()


@receiver([password_changed, password_reset])
def _stop_elsewhere(request: HttpRequest, user: User, **_: object) -> None:
    """A new password signs every other device out."""
    devices_of(user).exclude(browser=browser_of(request)).delete()
