"""A push service on loopback, with the browsers that subscribe to it. It shares no code with the sender.

    phone = push_service.subscribe(player.client)
    ...
    assert [each["body"] for each in phone.shown] == ["Roll a save."]

A site in another process needs `DELVEKEEP_PUSH_STAND_IN_PORT`, and `browser(key).fields` posted to it.
"""

import base64
import json
import re
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.urls import reverse
from django.utils import timezone

CURVE = ec.SECP256R1()
# As an answer, it closes the connection with nothing said.
HANG_UP = None


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


@dataclass
class Push:
    headers: object
    claims: dict
    message: dict
    size: int


@dataclass
class Browser:
    endpoint: str
    site_key: str
    key: ec.EllipticCurvePrivateKey
    auth: bytes
    # What its next pushes are answered with, before 201: each a status, or a status and headers.
    answers: list = field(default_factory=list)
    tried: list = field(default_factory=list)
    accepted: list = field(default_factory=list)

    @property
    def point(self):
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def fields(self):
        return {"endpoint": self.endpoint, "p256dh": encoded(self.point), "auth": encoded(self.auth)}

    @property
    def shown(self):
        """Each accepted message's `title`, `body`, `url`, `tag` and `waiting`, with any repeats."""
        return [push.message for push in self.accepted]

    def decrypt(self, body):
        """RFC 8291, on the one record of RFC 8188 that it allows."""
        salt, sender, record = body[:16], body[21:86], body[86:]
        assert body[20] == len(sender) and len(record) <= int.from_bytes(body[16:20])
        shared = self.key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
        material = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port = self.server_address[1]
        self.origin = f"http://127.0.0.1:{self.port}"
        self.browsers, self.faults = {}, []
        # While it is, every push is answered with 503.
        self.down = False

    def browser(self, site_key):
        number = len(self.browsers) + 1
        path, key = f"/push/{number}", ec.derive_private_key(1000 + number, CURVE)
        self.browsers[path] = Browser(self.origin + path, site_key, key, number.to_bytes(16))
        return self.browsers[path]

    def subscribe(self, client):
        """Turn push on as the page does. One client is one browser, so it has one subscription."""
        browser = self.browser(client.get(reverse("push_key")).content.decode())
        answer = client.post(reverse("push_subscribe"), browser.fields)
        assert answer.status_code == 200, answer.content
        return browser

    def receive(self, path, headers, body):
        browser = self.browsers[path]
        assert len(body) <= 4096 and headers["Content-Encoding"] == "aes128gcm"
        assert headers["TTL"].isdigit()
        assert headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high")
        assert re.fullmatch(r"[\w-]{1,32}", headers.get("Topic", "none"), re.ASCII)
        push = Push(headers, self.verify(browser, headers["Authorization"]), browser.decrypt(body), len(body))
        browser.tried.append(push)
        answer = 503 if self.down else browser.answers.pop(0) if browser.answers else 201
        if answer == 201:
            browser.accepted.append(push)
        return answer if isinstance(answer, tuple) else (answer, {})

    def verify(self, browser, authorization):
        """RFC 8292, and Apple's demand for a contact."""
        signed, signature, key = re.fullmatch(r"vapid t=(\S+)\.([\w-]+), ?k=(\S+)", authorization).groups()
        assert key == browser.site_key
        r, s = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
        signer = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(key))
        signer.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(decoded(part)) for part in signed.split("."))
        assert header["alg"] == "ES256" and claims["aud"] == self.origin
        assert 0 < claims["exp"] - timezone.now().timestamp() <= 24 * 3600
        assert re.fullmatch(r"(mailto:[^@]+@|https://)[\w-]+(\.[\w-]+)+", claims["sub"])
        return claims


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            status, headers = self.server.receive(self.path, self.headers, body)
        except Exception as fault:
            self.server.faults.append(fault)
            status, headers = 403, {}
        if status is not HANG_UP:
            self.send_response(status)
            for name, value in {**headers, "Content-Length": "0"}.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def running():
    """Fails on leaving if any push broke the RFCs."""
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            service.shutdown()
    if service.faults:
        raise service.faults[0]
