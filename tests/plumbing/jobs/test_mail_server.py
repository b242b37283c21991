"""E-mail through a real SMTP conversation, with a server that answers as it is told."""

import threading
from socketserver import StreamRequestHandler, TCPServer

import pytest

from accounts import mail
from plumbing.jobs.queue import JobFailed, TryLater
from tests.delvekeep.cli.server import environment
from tests.delvekeep.cli.test_startup import python

USUAL = {"EHLO": "250-here\r\n250 AUTH PLAIN", "AUTH": "235 Welcome", "DATA": "354 Go on", "QUIT": "221 Bye"}


class Conversation(StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 Ready\r\n")
        in_message = False
        for line in (raw.decode().strip() for raw in self.rfile):
            self.server.heard.append(line)
            if line == "." or not in_message:
                answer = self.server.answers.get(line[:4].upper(), "250 Done")
                in_message = answer.startswith("354")
                self.wfile.write(f"{answer}\r\n".encode())


@pytest.fixture(scope="module")
def backend(tmp_path_factory):
    """The one that the real settings choose."""
    site = {"DELVEKEEP_URL": "https://delve.example.org", "DELVEKEEP_EMAIL_URL": "smtp://127.0.0.1"}
    code = "from delvekeep import settings; print(settings.EMAIL_BACKEND)"
    return python(code, environment(tmp_path_factory.mktemp("mail"), **site)).stdout.strip()


@pytest.fixture
def server(settings, backend):
    with TCPServer(("127.0.0.1", 0), Conversation) as server:
        server.heard, server.answers = [], dict(USUAL)
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "keep", "a lantern"
        settings.SENDS_EMAIL, settings.EMAIL_BACKEND = True, backend
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def send():
    return mail.send("ann@example.org", "hello", "accounts/reset_mail.txt", {})


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://delve.example.org:8443", "delve.example.org"),
        ("https://höhle.example", "xn--hhle-5qa.example"),
        ("http://192.0.2.7:8000", "[192.0.2.7]"),
        ("http://[2001:db8::7]", "[IPv6:2001:db8::7]"),
    ],
)
def test_the_site_greets_with_its_public_name(server, settings, url, name):
    settings.PUBLIC_URL = url
    send()
    assert server.heard[0] == f"ehlo {name}"
    assert any(line.endswith(f"@{name}>") for line in server.heard)


@pytest.mark.parametrize(
    ("step", "answer", "outcome", "words"),
    [
        ("RCPT", "550 5.1.1 No such user", JobFailed, "refused that address"),
        ("RCPT", "452 4.2.2 Mailbox full", TryLater, "that address just now"),
        ("RCPT", "504 5.5.2 Helo command rejected", JobFailed, "Helo command rejected.*DELVEKEEP_EMAIL_URL"),
        ("RCPT", "554 5.7.1 Relay access denied", JobFailed, "Relay access denied"),
        ("RCPT", "550 5.1.8 Sender's domain unknown", JobFailed, "domain unknown"),
        ("RCPT", "450 4.7.1 Greylisted", TryLater, "did not take"),
        ("AUTH", "535 5.7.8 Bad credentials", JobFailed, "Bad credentials"),
        ("MAIL", "553 5.7.1 Not your address", JobFailed, "DELVEKEEP_EMAIL_FROM"),
        (".", "554 5.7.1 Looks like spam", JobFailed, "Looks like spam"),
        (".", "451 4.3.0 Try again", TryLater, "did not take"),
        ("EHLO", "250 No extensions", JobFailed, "does not offer"),
    ],
)
def test_a_refusal_names_its_cause_and_only_a_passing_one_is_tried_again(
    server, step, answer, outcome, words
):
    server.answers[step] = answer
    with pytest.raises(outcome, match=words):
        send()
