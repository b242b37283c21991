"""Sending e-mail, which only jobs do."""

import logging
import smtplib

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string

from accounts.actions import reset_path
from accounts.jobs import JobFailed, TryLater
from accounts.models import Job, User

log = logging.getLogger(__name__)


def send(to: str, subject: str, template: str, context: dict[str, object]) -> dict[str, str]:
    """Plain text to one address. Gives the job's result."""
    if not settings.SENDS_EMAIL:
        raise JobFailed("This site no longer sends e-mail.")
    # A line break in a name would otherwise start a header of its own.
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + " ".join(subject.split())
    try:
        EmailMessage(subject, render_to_string(template, context).strip() + "\n", to=[to]).send()
    except smtplib.SMTPRecipientsRefused as error:
        if all(code >= 500 for code, _ in error.recipients.values()):
            raise JobFailed("The mail server refused that address.") from error
        raise TryLater("The mail server cannot take that address just now.") from error
    except OSError as error:
        log.error("Could not send e-mail through DELVEKEEP_EMAIL_URL: %s", error)
        raise TryLater("The mail server could not be reached, or did not take the message.") from error
    return {"text": "The e-mail was sent."}


def send_reset(job: Job) -> dict[str, str]:
    """The link is made here, so it is never stored."""
    to = job.arguments["to"]
    user = User.objects.filter(pk=job.arguments["user_id"], email__iexact=to, is_active=True).first()
    if user is None:
        return {"text": "Not sent: the account no longer has that address."}
    context = {"user": user, "password_reset_url": job.arguments["site"] + reset_path(user)}
    return send(to, "reset your password", "accounts/reset_mail.txt", context)
