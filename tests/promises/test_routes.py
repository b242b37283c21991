"""Every route, tried as every role on the demo."""

from copy import deepcopy
from html.parser import HTMLParser

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaign.actions import members
from campaign.actions.undo import plan
from campaign.models import Campaign, Event
from characters.actions import creation, harm, saves
from characters.models import Character
from table import demo
from tests.cast import Person
from tests.promises.addresses import SECRETS, routes, tells

HTMX = {"HX-Request": "true"}
GMS = ("owner", "GM")
STRANGERS = ("outsider", "signed out")
# What the actions that have no panel to copy from are sent.
USUAL_FIELDS = {"text": "Hello", "expression": "2d6", "on": "on", "role": "player", "days": "1"}


class FilledForm(HTMLParser):
    """A panel's fields as a hasty user would send them, so that a POST gets past the form's checks."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value")
        if tag == "select":
            self.select = name
        elif tag == "option" and value and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = value
        elif given.get("type") in ("checkbox", "radio"):
            if "checked" in given or (value and name not in self.fields):
                self.fields[name] = value or "on"
        elif tag in ("input", "textarea") and name and (value or "required" in given):
            self.fields[name] = value if value and not tells(value) else "1"


class Tour:
    def __init__(self):
        built = demo.build()
        campaign = Campaign.objects.get(pk=built.campaign)
        accounts = (built.gm, *built.players, built.outsider)
        roles = ("owner", "player", "other player", "outsider")
        people = {
            role: Person(User.objects.get(username=account.username), campaign)
            for role, account in zip(roles, accounts, strict=True)
        }
        self.owner = people["owner"]
        for role in ("GM", "spectator"):
            people[role] = Person(User.objects.create_user(role), campaign)
            members.join(people[role].user, self.owner.do(members.invite, role.lower(), 1))
        people["player"].do(creation.begin_draft)
        self.involve_the_lurker()
        self.clients = {role: person.client for role, person in people.items()} | {"signed out": Client()}
        for client in self.clients.values():
            client.raise_request_exception = False
        self.routes = list(routes())
        # A method that a route turns down is not tried again, except by strangers.
        self.not_allowed = set()
        self.faults, self.told = [], {role: set() for role in GMS}

    def involve_the_lurker(self):
        lurker, hero = Character.objects.get(name=SECRETS[0]), Character.objects.first()
        self.owner.do(harm.hurt, lurker, 1)
        self.owner.do(saves.ask, [hero, lurker], saves.Call("DEX", 10))

    def send(self, role, route, method, url, data=None, headers=None):
        """One request, checked and then rolled back."""
        client = self.clients[role]
        cookies = deepcopy(client.cookies)
        with transaction.atomic():
            response = getattr(client, method)(url, data, headers=headers)
            # The `guarded` fixture holds that no game row changes without such an Event.
            changed = role == "spectator" and self.deeds_since.exists()
            transaction.set_rollback(True)
        client.cookies = cookies
        if response.status_code == 405:
            self.not_allowed.add((route.name, method))
        response.received = b"".join(response).decode(errors="replace")
        for fault in [*self.judge(role, route, response), *(["changed the game"] if changed else [])]:
            self.faults.append(f"{role}: {method} {url} {data or ''} {headers or ''}: {fault}")
        return response

    def judge(self, role, route, response):
        status, told = (
            response.status_code,
            tells(f"{response.headers} {response.cookies} {response.received}"),
        )
        if status >= 500:
            yield f"{status} {response.exc_info and response.exc_info[1]!r}"
        if role in GMS:
            self.told[role].update(told)
        elif told:
            yield f"was told of {told}"
        if route.in_campaign and role == "outsider" and status != 404:
            yield f"{status}, not 404"
        to_sign_in = response.get("Location", "").startswith(reverse("account_login"))
        if route.in_campaign and role == "signed out" and not (to_sign_in or status in (401, 404)):
            yield f"{status}, not sent to sign in"

    def read(self, role, route, url):
        """Every kind of GET that the route answers. Returns its panel, if it is one."""
        if (route.name, "get") in self.not_allowed and role not in STRANGERS:
            return ""
        if self.send(role, route, "get", url).status_code != 200 or not route.in_campaign:
            return ""
        for query in ({"after": 0, "poll": 1}, {"preview": 1}):
            self.send(role, route, "get", url, query, HTMX)
        return self.send(role, route, "get", url, None, HTMX).received

    def visit(self, roles, post):
        self.deeds_since = Event.objects.filter(number__gt=self.owner.last_event().number, undoable=True)
        for route in self.routes:
            for url in route.urls:
                # The owner stands for both GMs after a route's first address.
                asking = [role for role in roles if role != "GM" or url == route.urls[0]]
                panels = {role: self.read(role, route, url) for role in asking}
                if post:
                    self.write(asking, route, url, panels["owner"])
        assert not self.faults, "\n".join(self.faults[:30])

    def write(self, roles, route, url, panel):
        whole_page = "<html" in panel
        fields = USUAL_FIELDS | ({} if whole_page else FilledForm(panel).fields)
        for role in roles:
            if (route.name, "post") not in self.not_allowed or role in STRANGERS:
                self.send(role, route, "post", url, fields, HTMX)
            if panel and not whole_page and role not in STRANGERS:
                self.send(role, route, "get", url, {**fields, "preview": 1}, HTMX)


@pytest.fixture
def tour(guarded):
    yield Tour()
    cache.clear()


def test_every_route_gives_each_role_its_due_and_no_more(tour):
    tour.visit(list(tour.clients), post=True)
    assert tour.told == {role: set(SECRETS) for role in GMS}


def test_undoing_and_redoing_the_secrets_does_not_tell_them(tour):
    gm, undoings = tour.owner, []
    for event in Event.objects.order_by("-number"):
        event.refresh_from_db()
        if event.standing and event.undoable and tells(event.lines):
            gm.undo(event, [blocker.number for blocker in plan(gm.seat, event)[1]])
            undoings.append(gm.last_event())
    assert not Character.objects.filter(name=SECRETS[0]).exists()
    tour.visit(["player", "spectator"], post=False)
    for undoing in reversed(undoings):
        gm.undo(undoing)
    assert tells([line for line in gm.reads() if line.startswith("Redid")]) == list(SECRETS)
    tour.visit(["player", "spectator"], post=False)
