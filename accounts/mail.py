"""Sending e-mail, which only jobs do."""

import ipaddress
import logging
import re
import smtplib
import ssl
import threading
from contextlib import ExitStack, suppress
from email.utils import make_msgid
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.template.loader import render_to_string
from django.utils.encoding import punycode

from accounts.actions import reset_path
from accounts.models import User
from plumbing.jobs import lane
from plumbing.jobs.queue import JobFailed, TryLater
from plumbing.models import Job

log = logging.getLogger(__name__)

# The status codes of RFC 3463 for a bad destination or mailbox. Others blame the sender or a policy.
ABOUT_THE_RECIPIENT = re.compile(r"[45]\.(1\.([0-46]|10)|2\.[0-2])\b")
FOR_THE_OWNER = "Whoever runs the site should check DELVEKEEP_EMAIL_URL and DELVEKEEP_EMAIL_FROM."


class AddressRefused(JobFailed):
    pass


class AddressBusy(TryLater):
    pass


def send(
    to: str, subject: str, template: str, context: dict[str, object], key: str = "", unsubscribe: str = ""
) -> dict[str, str]:
    """Plain text to one address. Gives the job's result.

    Every try with one `key` has the same Message-ID. `unsubscribe` is an address that stops such mail.
    """
    if not settings.SENDS_EMAIL:
        raise JobFailed("This site no longer sends e-mail.")
    # A line break in a name would otherwise start a header of its own.
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + " ".join(subject.split())
    body = render_to_string(template, context).strip() + "\n"
    message = EmailMessage(subject, body, to=[to], headers=_headers(key, unsubscribe))
    lane.let_go()
    try:
        with ExitStack() as stack:
            # Sending alone would leave the connection open after a refused sign-in.
            stack.enter_context(get_connection()).send_messages([message])
            # Until the caller has noted it, a restart would send it again. So QUIT is not waited for.
            threading.Thread(target=_take_leave, args=[stack.pop_all()], name="quit", daemon=True).start()
    except OSError as error:
        raise _failure(error) from error
    return {"text": "The e-mail was sent."}


def _take_leave(conversation: ExitStack) -> None:
    with suppress(OSError):
        conversation.close()


def _headers(key: str, unsubscribe: str) -> dict[str, str]:
    headers = {
        "Message-ID": f"<{key}@{site_name()}>" if key else make_msgid(domain=site_name()),
        # RFC 3834: out-of-office replies stay away.
        "Auto-Submitted": "auto-generated",
    }
    if unsubscribe:
        parts = urlsplit(unsubscribe)
        host = parts.netloc if parts.netloc.isascii() else ":".join(map(punycode, parts.netloc.split(":")))
        headers["List-Unsubscribe"] = f"<{parts._replace(netloc=host).geturl()}>"
        # RFC 8058 allows one click over HTTPS alone.
        if parts.scheme == "https":
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers


def _failure(error: OSError) -> JobFailed | TryLater:
    code, reply = _reply(error)
    if isinstance(error, smtplib.SMTPRecipientsRefused) and ABOUT_THE_RECIPIENT.match(reply):
        if code >= 500:
            return AddressRefused("The mail server refused that address.")
        return AddressBusy("The mail server cannot take that address just now.")
    log.error("Could not send e-mail through DELVEKEEP_EMAIL_URL: %s", error)
    if code >= 500:
        return JobFailed(f"The mail server refused, saying “{code} {reply}”. {FOR_THE_OWNER}")
    if isinstance(error, ssl.SSLCertVerificationError):
        return JobFailed(f"The mail server's certificate is not to be trusted. {FOR_THE_OWNER}")
    # Their subclasses are replies and broken connections, which may pass.
    if type(error) in (ssl.SSLError, smtplib.SMTPException, smtplib.SMTPNotSupportedError):
        return JobFailed(
            f"The mail server does not offer that kind of encryption or sign-in. {FOR_THE_OWNER}"
        )
    return TryLater("The mail server could not be reached, or did not take the message.")


def _reply(error: OSError) -> tuple[int, str]:
    """The server's code and words, or 0 if it gave none."""
    words: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, words)] = error.recipients.values()
    elif isinstance(error, smtplib.SMTPResponseException):
        code, words = error.smtp_code, error.smtp_error
    else:
        return 0, ""
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return code, " ".join(text.replace("\0", "").split())[:200]


def send_reset(job: Job) -> dict[str, str]:
    """The link is made here, so it is never stored."""
    to = job.arguments["to"]
    user = User.objects.filter(pk=job.arguments["user_id"], email__iexact=to, is_active=True).first()
    if user is None:
        return {"text": "Not sent: the account no longer has that address."}
    context = {"user": user, "password_reset_url": job.arguments["site"] + reset_path(user)}
    return send(to, "reset your password", "accounts/reset_mail.txt", context)


def site_name() -> str:
    """Strict servers refuse the machine's own name, which in a container is only its id."""
    host = urlsplit(settings.PUBLIC_URL).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return punycode(host)
    return f"[IPv6:{address}]" if address.version == 6 else f"[{address}]"


class EmailBackend(smtp.EmailBackend):
    def connection_class(self, host: str, port: int, **options: Any) -> smtplib.SMTP:
        connect = smtplib.SMTP_SSL if self.use_ssl else smtplib.SMTP
        options["local_hostname"] = site_name()
        return connect(host, port, **options)
