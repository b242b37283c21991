"""The socket of a real server."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from campaign.live.sockets import SEAT_LOST
from tests.delvekeep.cli.server import new_site

PASSWORD = "a lantern and a rope"


class Visitor:
    def __init__(self, site):
        self.port, self.cookies = site.port, {"csrftoken": "c" * 32}

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def ask(self, method, path, **fields):
        headers = {
            "Cookie": self.cookie,
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
        }
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=20)) as connection:
            connection.request(method, path, urlencode(fields), headers)
            response = connection.getresponse()
            text = response.read().decode()
        assert response.status < 400, text
        for header in response.headers.get_all("Set-Cookie", []):
            name, _, value = header.split(";")[0].partition("=")
            self.cookies[name] = value
        return response.headers.get("Location") or text

    def sign_up(self, path, name):
        self.ask("POST", path, username=name, password1=PASSWORD, password2=PASSWORD)

    def listen(self, campaign, origin="http://127.0.0.1:{}"):
        return connect(
            f"ws://127.0.0.1:{self.port}{campaign}socket/",
            origin=origin and origin.format(self.port),
            additional_headers={"Cookie": self.cookie},
            proxy=None,
        )

    def turned_away(self, *args):
        with pytest.raises(InvalidStatus) as refused, self.listen(*args):
            pass
        return refused.value.response.status_code


@pytest.fixture(scope="module")
def site(django_db_setup, tmp_path_factory):
    with new_site(tmp_path_factory.mktemp("sockets") / "data", DELVEKEEP_OPEN_SIGNUP="1") as running:
        yield running


@pytest.fixture(scope="module")
def owner(site):
    visitor = Visitor(site)
    visitor.sign_up(urlsplit(site.owner_link).path, "owner")
    return visitor


@pytest.fixture(scope="module")
def guest(site, owner):
    visitor = Visitor(site)
    visitor.sign_up("/accounts/signup/", "guest")
    return visitor


@pytest.fixture
def campaign(owner, request):
    return owner.ask("POST", "/campaigns/new/", name=request.node.name[:80])


def test_the_socket_carries_event_numbers_and_nothing_else(owner, campaign):
    number = int(campaign.split("/")[2])
    with owner.listen(campaign) as socket:
        assert json.loads(socket.recv(10)) == {"campaign": number, "event": 1}
        socket.send("not even JSON")
        owner.ask("POST", f"{campaign}roll/", expression="2d6 Gravemoss", secrecy="blind")
        assert json.loads(socket.recv(10)) == {"campaign": number, "event": 2}


def test_an_outsider_or_a_stranger_gets_404(site, owner, guest, campaign):
    assert guest.turned_away(campaign) == Visitor(site).turned_away(campaign) == 404
    assert owner.turned_away(f"/campaigns/{10**30}/") == owner.turned_away("/nowhere/") == 404


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", None])
def test_another_sites_page_cannot_listen_with_a_members_cookie(owner, campaign, origin):
    assert owner.turned_away(campaign, origin) == 403


def test_a_removed_members_socket_closes_without_another_word(owner, guest, campaign):
    owner.ask("POST", f"{campaign}invitations/", role="player", days=1)
    guest.ask("POST", re.search(r"/join/[\w-]+/", owner.ask("GET", f"{campaign}people/"))[0])
    removal = re.search(rf"{campaign}people/\d+/remove/", owner.ask("GET", f"{campaign}people/"))[0]
    with guest.listen(campaign) as socket:
        socket.recv(10)
        owner.ask("POST", removal)
        with pytest.raises(ConnectionClosed) as closed:
            while json.loads(socket.recv(10))["event"] <= 3:
                pass
    assert closed.value.rcvd.code == SEAT_LOST
