import json
import logging
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.chat import actions as chat
from campaign.models import Event, Webhook
from campaign.notices import discord_client
from characters.lines import tell
from delvekeep import __version__
from plumbing.models import Job

TOKEN = "stand-in_" * 7 + "Zq9x"
PATH = f"/api/webhooks/123456789012345678/{TOKEN}"
ADDRESS = f"https://discord.com{PATH}"


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.agent = self.headers["User-Agent"]
        status, headers, body = self.server.answers.pop(0) if self.server.answers else (200, {}, {})
        if status == 200:
            self.server.posts.append(self.server.asked[-1]["content"])
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture(autouse=True)
def channel(monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), StandIn)
    server.asked, server.posts, server.answers = [], [], []

    class ToStandIn(httpx.HTTPTransport):
        def handle_request(self, request):
            request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=server.server_port)
            return super().handle_request(request)

    monkeypatch.setattr(discord_client, "transport", ToStandIn)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def connected(gm):
    assert gm.post("connect_discord", address=ADDRESS, topics=["rolls", "rounds"]).status_code == 200


def say(person, text, kind="round"):
    person.do(lambda act: act.say(kind, text))


def texts(channel):
    return [post.partition("\n")[2] for post in channel.posts]


def test_the_chosen_public_lines_are_posted_in_order_and_no_secret(group, connected, channel, later):
    lurker, orc = group.creature("Lurker", shown="hidden"), group.creature()
    group.player.do(chat.roll, "2d6+1", faces="3 5")
    for secrecy in ("private", "blind"):
        group.player.do(chat.roll, "1d6", secrecy)
    group.player.do(chat.chat, "Hello")
    say(group.gm, "Level 2", "level")
    for each in (lurker, orc):
        group.gm.do(tell, each, "round", f"{each} has 17 left", f"{each} is hurt")
    later()
    later()
    assert channel.posts == ["**player** (real dice)\n2d6+1 \\[3, 5\\] → **9**", "**gm**\nOrc is hurt"]
    say(group.gm, "More")
    later()
    assert texts(channel)[2:] == ["More"]


def test_text_cannot_mention_or_format(gm, connected, channel, later):
    say(gm, "@everyone\n# **a** [b](c) <@1>")
    later()
    assert texts(channel) == [r"\@everyone \# \*\*a\*\* \[b\](c) \<\@1\>"]
    assert channel.asked[0]["allowed_mentions"] == {"parse": []}


def test_a_long_line_is_split_and_a_failure_midway_repeats_nothing(gm, connected, channel, later):
    channel.answers = [(200, {}, {}), (502, {}, {})]
    say(gm, "🎲*" * 1500)
    say(gm, "End")
    later()
    assert len(channel.posts) == 1
    later()
    assert "".join(channel.posts).replace("\n", "") == "**gm**" + "🎲\\*" * 1500 + "**gm**End"
    assert max(len(post.encode("utf-16-le")) for post in channel.posts) <= 4000


@pytest.mark.parametrize(
    "answer",
    [
        (429, {}, {"retry_after": 90.5}),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "90"}, {}),
    ],
)
def test_a_rate_limit_is_waited_out(gm, connected, channel, later, answer):
    channel.answers = [answer]
    for text in ("One", "Two"):
        say(gm, text)
        later()
    assert len(channel.asked) == 1
    assert Job.objects.get(state="waiting").attempts == 0
    Webhook.objects.update(quiet_until=timezone.now())
    later()
    assert texts(channel) == ["One", "Two"]


@pytest.mark.parametrize("status", [401, 404, 307])
def test_a_dead_or_redirected_webhook_stops_and_the_gm_is_told(gm, connected, channel, later, status):
    channel.answers = [(status, {"Location": f"http://127.0.0.1:{channel.server_port}/moved"}, {})]
    for text in ("One", "Two"):
        say(gm, text)
        later()
    assert len(channel.asked) == 1
    assert "Posting Under Khazan to Discord" in gm.client.get("/").text
    assert "Posting has stopped" in gm.get("discord").text
    gm.post("connect_discord", address=ADDRESS, topics=["rounds"])
    say(gm, "Three")
    later()
    assert texts(channel) == ["Three"]


@pytest.mark.parametrize(
    "start",
    [
        "http://discord.com",
        "https://discord.com.example.org",
        "https://discord.com@example.org",
        "https://discord.com:8443",
        "https://discord.com/x/..",
    ],
)
def test_only_discords_own_addresses_are_accepted(gm, start):
    assert "address" in gm.post("connect_discord", address=start + PATH, topics=["rolls"]).json()["errors"]


def test_the_address_is_never_shown_or_logged(gm, player, connected, channel, later, caplog):
    caplog.set_level(logging.DEBUG)
    say(gm, "One")
    later()
    assert channel.posts
    kept = [gm.get("discord").text, caplog.text, *Event.objects.values(), *Job.objects.values()]
    assert TOKEN not in str(kept)
    assert player.get("discord").status_code == player.post("disconnect_discord").status_code == 403


def test_once_disconnected_nothing_is_posted_and_an_action_asks_nothing(gm, connected, channel, later):
    say(gm, "One")
    gm.post("disconnect_discord")
    with CaptureQueriesContext(connection) as queries:
        gm.do(chat.roll, "1d6")
    later()
    assert not channel.asked
    assert not [
        each for each in queries if "plumbing_job" in each["sql"] or 'FROM "campaign_webhook' in each["sql"]
    ]


def test_the_site_names_itself_as_discord_asks(channel, settings):
    settings.PUBLIC_URL = "https://delve.example.org"
    discord_client.post(ADDRESS, {"content": "A roll"})
    assert channel.agent == f"DiscordBot (https://delve.example.org, {__version__})"
