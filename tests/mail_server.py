"""A real SMTP server on loopback. Import `mail_server` into a test module, or into its conftest."""

import asyncio
import socket
import threading
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller


class MailServer:
    """`received` holds each message, parsed. With a `refusal` it answers that to each recipient.

    While `answering` is clear, it hangs on each message. `stop` and `start` take it down and bring it back.
    """

    def __init__(self):
        self.received, self.refusal, self.controller = [], "", None
        self.answering, self.hanging = threading.Event(), threading.Event()
        self.answering.set()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        # For DELVEKEEP_EMAIL_URL.
        self.url = f"smtp://127.0.0.1:{self.port}"

    def start(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")
        self.controller.start()

    def stop(self):
        self.answering.set()
        if self.controller:
            self.controller.stop()
        self.controller = None

    def take(self):
        """What has come since it was last asked."""
        taken, self.received = self.received, []
        return taken

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not self.refusal:
            envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        while not self.answering.is_set():
            self.hanging.set()
            await asyncio.sleep(0.01)
        message = message_from_bytes(envelope.content, policy=policy.default)
        message.recipients, message.raw = envelope.rcpt_tos, envelope.content
        message.text = message.get_content().replace("\r\n", "\n")
        self.received.append(message)
        return "250 OK"


@pytest.fixture
def mail_server(settings):
    server = MailServer()
    server.start()
    settings.SENDS_EMAIL, settings.EMAIL_BACKEND = True, "accounts.mail.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.PUBLIC_URL = settings.PUBLIC_URL or "http://testserver"
    yield server
    server.stop()
