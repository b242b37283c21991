"""Notices by e-mail. They go only to an address that its owner has confirmed while signed in.

A site with a mail server always has a `PUBLIC_URL`.
"""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts import mail
from accounts.actions import set_reminders
from accounts.models import User
from campaign.engine.refusal import Refusal
from campaign.models import NoticeChoices
from campaign.notices.channels import Channel, Message
from campaign.notices.timing import choices_of
from plumbing.jobs import queue as jobs
from plumbing.models import Job

KIND = "confirmation_mail"
SERVICE = "mail"
# For each account, and for each address whoever asks.
CONFIRMATIONS_IN_A_DAY = 3
CONFIRM_WITHIN = timedelta(days=3)
# What a link can stop.
LISTS = {"notices": "notices", "reminders": "game-night reminders"}


def is_confirmed(user: User, choices: NoticeChoices) -> bool:
    return bool(user.email) and choices.confirmed_address == user.email.lower()


def _addresses(user: User) -> list[str]:
    if not (settings.SENDS_EMAIL and user.email):
        return []
    choices = choices_of(user)
    return [user.email] if choices.by_mail and is_confirmed(user, choices) else []


def _send(address: str, message: Message) -> None:
    stop = unsubscribe_link(message.user, "notices")
    context = {"message": message, "site": settings.PUBLIC_URL, "stop": stop}
    mail.send(address, message.title, "campaign/notices/notice_mail.txt", context, message.key, stop)


CHANNEL = Channel(
    key="mail",
    name="E-mail",
    addresses=_addresses,
    service=lambda address: SERVICE,
    send=_send,
    of_the_site=True,
    template="campaign/notices/by_mail.html",
)


def turn_off(user: User) -> None:
    NoticeChoices.objects.filter(user=user).update(by_mail=False)


@transaction.atomic
def turn_on(user: User) -> Job | None:
    """Gives the job that asks them to confirm their address, if they have yet to."""
    if not (settings.SENDS_EMAIL and user.email):
        raise Refusal(
            "Give your account an address first." if settings.SENDS_EMAIL else "This site sends no e-mail."
        )
    if is_confirmed(user, choices_of(user)):
        NoticeChoices.objects.filter(user=user).update(by_mail=True)
        return None
    to = user.email.lower()
    lately = Job.objects.filter(kind=KIND, created_at__gt=timezone.now() - timedelta(days=1))
    if (
        max(lately.filter(asked_by=user).count(), lately.filter(arguments__to=to).count())
        >= CONFIRMATIONS_IN_A_DAY
    ):
        raise Refusal(
            f"{CONFIRMATIONS_IN_A_DAY} links have been sent today. Use one of them, or ask tomorrow."
        )
    return jobs.enqueue(KIND, {"to": to}, asked_by=user, title=f"Confirming {to}")


def send_confirmation(job: Job) -> dict[str, str]:
    user, to = job.asked_by, job.arguments["to"]
    if user is None or user.email.lower() != to:
        return {"text": "Not sent: the account no longer has that address."}
    key = signing.Signer(salt=_salt(user, "confirm")).sign(str(int(timezone.now().timestamp())))
    context: dict[str, object] = {
        "user": user,
        "link": settings.PUBLIC_URL + reverse("confirm_address", args=[key]),
    }
    return mail.send(to, "confirm your address", "campaign/notices/confirm_mail.txt", context)


def confirms(user: User, key: str) -> bool:
    """A link is good for one account and its present address, so a stranger who gets it can do nothing."""
    try:
        made = int(signing.Signer(salt=_salt(user, "confirm")).unsign(key))
    except signing.BadSignature:
        return False
    return timezone.now().timestamp() - made <= CONFIRM_WITHIN.total_seconds()


def confirm(user: User) -> None:
    chosen = {"by_mail": True, "confirmed_address": user.email.lower()}
    NoticeChoices.objects.update_or_create(user=user, defaults=chosen)


def unsubscribe_link(user: User, what: str) -> str:
    return settings.PUBLIC_URL + reverse("unsubscribe", args=[_unsubscribe_key(user, what)])


def subscriber(key: str) -> tuple[User, str] | None:
    """Whose link this is, and what it stops. It is good for as long as the account has that address."""
    what, _, rest = key.partition("-")
    pk = rest.partition("-")[0]
    if what not in LISTS or not (pk.isascii() and pk.isdigit() and len(pk) < 19):
        return None
    user = User.objects.filter(pk=int(pk), is_active=True).first()
    return (user, what) if user and constant_time_compare(key, _unsubscribe_key(user, what)) else None


def unsubscribe(user: User, what: str) -> None:
    if what == "reminders":
        set_reminders(user, False)
    else:
        turn_off(user)


def _unsubscribe_key(user: User, what: str) -> str:
    signature = salted_hmac("unsubscribe", _salt(user, what), algorithm="sha256").hexdigest()[:32]
    return f"{what}-{user.pk}-{signature}"


def _salt(user: User, purpose: str) -> str:
    return f"{purpose}:{user.pk}:{user.email.lower()}"
