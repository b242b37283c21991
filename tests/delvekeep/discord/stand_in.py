"""A stand-in for Discord: its API on loopback, which holds the documented limits, and its users."""

import itertools
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.utils import timezone

from campaign.notices import discord_client

APPLICATION, SERVER, CHANNEL, ELSEWHERE = (str(10**17 + each) for each in range(1, 5))
BOT_TOKEN = "stand-in-application.stand.in-token-that-opens-nothing"
KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
PUBLIC_KEY = KEY.public_key().public_bytes_raw().hex()
ENDPOINT = "/discord/interactions"
EPHEMERAL = 64
_ids = itertools.count(2 * 10**17)


def length(text):
    return len(text.encode("utf-16-le")) // 2


def check_message(body):
    assert 1 <= length(body["content"]) <= 2000
    assert body["allowed_mentions"]["parse"] == []
    assert not body.get("flags", 0) & ~(4 | EPHEMERAL)
    assert len(body.get("nonce", "")) <= 25
    rows = body.get("components", [])
    assert len(rows) <= 5 and all(row["type"] == 1 and 1 <= len(row["components"]) <= 5 for row in rows)
    buttons = [each for row in rows for each in row["components"]]
    assert len({each["custom_id"] for each in buttons}) == len(buttons)
    assert all(1 <= length(each["label"]) <= 80 and len(each["custom_id"]) <= 100 for each in buttons)


def check_commands(commands):
    assert len(commands) <= 100
    for command in commands:
        options = command["options"]
        required = [each.get("required", False) for each in options]
        assert len(options) <= 25 and required == sorted(required, reverse=True)
        for each in (command, *options):
            assert re.fullmatch("[-_a-z0-9]{1,32}", each["name"]) and 1 <= len(each["description"]) <= 100
            assert not (each.get("choices") and each.get("autocomplete"))


@dataclass
class Message:
    body: dict
    channel: str = ""
    ephemeral: bool = False

    @property
    def text(self):
        """As a person reads it."""
        return re.sub(r"\\(.)", r"\1", self.body.get("content", ""))

    @property
    def buttons(self):
        rows = self.body.get("components", [])
        return {each["label"]: each["custom_id"] for row in rows for each in row["components"]}

    @property
    def pings(self):
        named = re.findall(r"(?<!\\)<@(\d+)>", self.body.get("content", ""))
        return [each for each in named if each in self.body["allowed_mentions"].get("users", ())]


class _Api(BaseHTTPRequestHandler):
    def answer(self):
        discord = self.server.discord
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        discord.requests.append((self.command, self.path))
        try:
            assert self.headers["User-Agent"].startswith("DiscordBot (")
            status, sent = discord.troubles.pop(0) if discord.troubles else discord.serve(self, body)
        except (AssertionError, KeyError) as fault:
            discord.faults.append(f"{self.command} {self.path} {body}: {fault!r}")
            status, sent = 400, {"code": 50035}
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(sent).encode())

    do_POST = do_PUT = do_PATCH = answer

    def log_message(self, *_):
        pass


class Discord:
    """`send(body, headers)` posts to the site's endpoint, and gives a response."""

    def __init__(self, send=None):
        self.send = send
        # Every message, in order. `troubles` are (status, body) answers to give before any real one.
        self.messages, self.requests, self.troubles, self.faults, self.commands = [], [], [], [], []
        # The first answer to each interaction, by its token.
        self._originals, self._nonces = {}, set()
        self.arrived = threading.Condition()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Api)
        self.server.discord, self.port = self, self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()
        assert not self.faults, self.faults

    def public(self, channel=CHANNEL):
        return [each for each in self.messages if each.channel == channel and not each.ephemeral]

    def person(self, name):
        return Person(self, name)

    def wait_until(self, condition):
        with self.arrived:
            assert self.arrived.wait_for(condition, 20), [each.text for each in self.messages]

    def serve(self, request, body):
        with self.arrived:
            self.arrived.notify_all()
            path = request.path.removeprefix("/api/v10")
            if found := re.fullmatch(rf"/webhooks/{APPLICATION}/([\w-]+)(/messages/@original)?", path):
                assert request.command == ("PATCH" if found[2] else "POST")
                return self._follow_up(found[1], body, edit=bool(found[2]))
            if request.headers["Authorization"] != f"Bot {BOT_TOKEN}":
                return 401, {"code": 0}
            if request.command == "PUT":
                check_commands(body)
                if path != f"/applications/{APPLICATION}/commands":
                    return 403, {"code": 20012}
                self.commands = body
                return 200, body
            check_message(body)
            assert not body["flags"] & EPHEMERAL
            if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
                self._nonces.add(body.get("nonce"))
                self.messages.append(Message(body, re.fullmatch(r"/channels/(\d+)/messages", path)[1]))
            return 200, {}

    def _follow_up(self, token, body, edit):
        check_message(body)
        original = self._originals.get(token)
        if original is None:
            return 404, {"code": 10015}
        # The first follow-up to a deferred answer fills it in, and stays as private as it was.
        if edit or "content" not in original.body:
            original.body = body
        else:
            self.messages.append(Message(body, original.channel, bool(body["flags"] & EPHEMERAL)))
        return 200, {}

    def post(self, payload, age=0, key=KEY):
        body, stamp = json.dumps(payload).encode(), str(int(timezone.now().timestamp()) - age)
        headers = {
            "X-Signature-Ed25519": key.sign(stamp.encode() + body).hex(),
            "X-Signature-Timestamp": stamp,
        }
        return self.send(body, headers)

    def interact(self, payload):
        """The first answer: a `Message`, which is filled in later if it was deferred, or suggestions."""
        response = self.post(payload)
        assert response.status_code == 200
        kind, data = response.json()["type"], response.json()["data"]
        if payload["type"] == 4:
            assert kind == 8 and len(data["choices"]) <= 25
            assert all(length(each["name"]) <= 100 and len(each["value"]) <= 100 for each in data["choices"])
            return {each["name"]: each["value"] for each in data["choices"]}
        if kind == 5:
            assert data in ({}, {"flags": EPHEMERAL})
        else:
            assert kind == 4
            check_message(data)
        message = Message(data, payload["channel_id"], bool(data.get("flags", 0) & EPHEMERAL))
        self._originals.setdefault(payload["token"], message)
        self.messages.append(message)
        return message


@dataclass
class Person:
    """Someone on Discord. `channel` is where they type, and None is a direct message."""

    discord: Discord
    name: str
    id: str = field(default_factory=lambda: str(next(_ids)))

    def payload(self, kind, data, channel=CHANNEL):
        user, number = {"id": self.id, "username": self.name}, str(next(_ids))
        where = {"guild_id": SERVER, "member": {"user": user}} if channel else {"user": user}
        return {
            **{"type": kind, "id": number, "application_id": APPLICATION, "token": f"token-{number}"},
            **{"channel_id": channel or self.id, "channel": {"id": channel or self.id, "name": "delve"}},
            **{"data": data, **where},
        }

    def command(self, name, channel=CHANNEL, focused="", **options):
        given = [
            {"type": 3, "name": key.rstrip("_"), "value": value, "focused": key == focused}
            for key, value in options.items()
        ]
        known = {each["name"]: [it["name"] for it in each["options"]] for each in self.discord.commands}
        assert name not in known or all(each["name"] in known[name] for each in given)
        return self.payload(4 if focused else 2, {"name": name, "options": given}, channel)

    def types(self, name, channel=CHANNEL, **options):
        """`as_` is the option `as`."""
        return self.discord.interact(self.command(name, channel, **options))

    def is_offered(self, name, focused, channel=CHANNEL, **options):
        return self.discord.interact(self.command(name, channel, focused, **{focused: "", **options}))

    def presses(self, custom_id, channel=CHANNEL):
        return self.discord.interact(self.payload(3, {"custom_id": custom_id, "component_type": 2}, channel))


def divert(port, patch=setattr):
    """Send this process's requests for Discord to the stand-in. A separate server must call it too."""

    class ToStandIn(httpx.HTTPTransport):
        def __init__(self):
            # Loading the certificates would take longer than the test.
            super().__init__(verify=False)

        def handle_request(self, request):
            request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=port)
            return super().handle_request(request)

    patch(discord_client, "transport", ToStandIn)
