"""Who may create an account: anyone when the site is open, otherwise a session that was admitted."""

from datetime import datetime

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.module_loading import import_string

from accounts.models import Site

ADMITTED_UNTIL = "accounts.admitted_until"


def admit(request: HttpRequest, until: datetime) -> None:
    """Let this session create one account."""
    request.session[ADMITTED_UNTIL] = until.timestamp()


def use_admission(request: HttpRequest) -> None:
    request.session.pop(ADMITTED_UNTIL, None)


def open_to_all() -> bool:
    chosen = Site.objects.values_list("open_signup", flat=True).first()
    return settings.OPEN_SIGNUP if chosen is None else chosen


def may_sign_up(request: HttpRequest) -> bool:
    if open_to_all():
        return True
    if request.session.get(ADMITTED_UNTIL, 0) <= timezone.now().timestamp():
        return False
    # Whatever admitted the session may have been withdrawn since, and only the app above knows.
    check = settings.SIGNUP_ADMISSION_CHECK
    return not check or bool(import_string(check)(request))
