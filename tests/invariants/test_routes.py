"""Every route, tried as every role on the demo."""

import re
from copy import deepcopy
from dataclasses import replace

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.models import User
from adventures.outings.offers import make_offer
from adventures.outings.setting_out import set_out
from adventures.prepare.actions import add_adventure
from campaign.engine.undo import plan
from campaign.members import actions as members
from campaign.models import Campaign, Event
from characters.creation import actions as creation
from characters.harm import actions as harm
from characters.models import Character
from characters.pool import creation as pool_creation
from characters.saves import actions as saves
from delvekeep import demo
from delvekeep.demo import pool
from tests.adventures.delving import accepted, entered, press
from tests.cast import Person
from tests.invariants.addresses import GAME_SECRETS, SECRETS, routes, tells
from tests.invariants.filled_form import FilledForm
from tests.invariants.narrated import vault
from tests.invariants.vocabulary import foreign_words

SHARDS = 4
FORM = re.compile(r"<form.*?</form>", re.DOTALL)
HTMX = {"HX-Request": "true"}
GMS = ("owner", "GM")
STRANGERS = ("outsider", "signed out")
# What the actions that have no panel to copy from are sent.
USUAL_FIELDS = {"text": "Hello", "expression": "2d6", "on": "on", "role": "player", "days": "1"}


# Every kind of secret that an adventure has, in both games.
CELLAR = """# The Cellar
## Stair
> Damp steps.
Nightshade grows here. {loot 3 gold, a lamp} {pay 1 gold then set Nightshade} {table Finds}
- [[Hall|Down]]
- [[Nightshade room|Behind the Nightshade]] {secret}
- [[Hall|Past the Nightshade]] {if never}
## Hall
> Nightshade hangs from the beams.
- [[Stair|Up, by the Nightshade]]
## Nightshade room
## Table: Finds
| d2 | Found |
|---|---|
| 1-2 | A coin. {loot 1 gold} |
"""


def go_down_the_cellar(gm):
    entered(gm, CELLAR)
    for cue in ("loot", "table", "pay"):
        accepted(press(gm, cue))
    accepted(gm.post("write_pad", text="Nightshade {xp 1}", was=""))


def go_on_an_outing(gm, player, hero):
    offer = gm.do(make_offer, gm.do(add_adventure, vault(gm.campaign.ruleset)))
    set_out(player.user, gm.campaign.pk, offer.pk, [hero.pk])


def involve_the_lurker(gm, player):
    go_on_an_outing(gm, player, player.do(creation.create_random))
    player.do(creation.begin_draft)
    lurker, hero = Character.objects.get(name=SECRETS[0]), Character.objects.first()
    gm.do(harm.hurt, lurker, 1)
    gm.do(saves.ask, [hero, lurker], saves.SaveRequest("DEX", 10))
    go_down_the_cellar(gm)


def fill_the_stash(gm, player):
    go_on_an_outing(gm, player, player.do(pool_creation.create_random))
    player.do(pool_creation.begin_draft)
    assert gm.post("drop_loot", 1, gold="3g 4s 5c", name="Lantern").status_code == 200
    go_down_the_cellar(gm)


class Tour:
    def __init__(self, built, set_scene):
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
        set_scene(self.owner, people["player"])
        self.clients = {role: person.client for role, person in people.items()} | {"signed out": Client()}
        for client in self.clients.values():
            client.raise_request_exception = False
        self.routes = list(routes(self.owner.campaign))
        # A method that a route turns down is not tried again, except by strangers.
        self.not_allowed = set()
        self.faults, self.told = [], {role: set() for role in GMS}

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
        if route.foreign and role != "signed out" and status != 404:
            yield f"{status} for another game's route"
        readable = route.in_campaign and not response.get("Content-Type", "").startswith(
            ("image", "application/zip")
        )
        if readable and (words := foreign_words(response.received, self.owner.campaign.ruleset)):
            yield f"showed another game's {words}"
        if route.in_campaign and role == "outsider" and status != 404:
            yield f"{status}, not 404"
        to_sign_in = response.get("Location", "").startswith(reverse("account_login"))
        if route.in_campaign and role == "signed out" and not (to_sign_in or status in (401, 404)):
            yield f"{status}, not sent to sign in"

    def read(self, role, route, url):
        """Every kind of GET that the route answers. Returns its panel, if it is one."""
        if (route.name, "get") in self.not_allowed and role not in STRANGERS:
            return ""
        page = self.send(role, route, "get", url)
        if page.status_code != 200 or not route.in_campaign:
            return ""
        if "data-socket" in page.received and role not in GMS:
            self.send(role, route, "get", url, {"after": 0, "poll": 1}, HTMX)
        return "".join(FORM.findall(page.received.partition("<main")[2]))

    def visit(self, roles, post, shard=slice(None)):
        self.deeds_since = Event.objects.filter(
            campaign=self.owner.campaign, number__gt=self.owner.last_event().number, undoable=True
        )
        for route in self.routes[shard]:
            if route.foreign:
                self.send("owner", route, "post" if post else "get", route.urls[0])
                continue
            for url in route.urls:
                # Strangers are turned away before any id is read, and the owner stands for both GMs.
                asking = [role for role in roles if role not in ("GM", *STRANGERS) or url == route.urls[0]]
                panels = {role: self.read(role, route, url) for role in asking}
                if post:
                    self.write(panels, route, url)
        assert not self.faults, "\n".join(self.faults[:30])

    def write(self, panels, route, url):
        fields = USUAL_FIELDS | FilledForm(next(iter(panels.values()), "")).fields
        for role, panel in panels.items():
            if (route.name, "post") not in self.not_allowed or role in STRANGERS:
                self.send(role, route, "post", url, fields, HTMX)
            if panel:
                self.send(role, route, "get", url, {**fields, "preview": 1}, HTMX)


@pytest.fixture
def tour(guarded):
    yield Tour(demo.build(), involve_the_lurker)
    cache.clear()


@pytest.fixture
def pool_tour(guarded):
    yield Tour(pool.build(), fill_the_stash)
    cache.clear()


@pytest.mark.parametrize("shard", range(SHARDS))
@pytest.mark.slow
def test_every_route_gives_each_role_its_due_and_no_more(tour, shard):
    tour.visit(list(tour.clients), post=True, shard=slice(shard, None, SHARDS))


@pytest.mark.slow
def test_every_route_does_the_same_in_a_dice_pool_campaign(pool_tour):
    pool_tour.visit(["owner", "player", "outsider"], post=True)
    assert SECRETS[0] in pool_tour.told["owner"]


def test_no_page_tells_a_player_a_secret(tour):
    tour.visit(["player"], post=False)


@pytest.mark.parametrize("game", ["tour", pytest.param("pool_tour", marks=pytest.mark.slow)])
def test_a_short_tour_gives_each_role_its_due(request, game):
    """One address of each route, as everyone whom the tours above and below leave to the slow tests."""
    tour = request.getfixturevalue(game)
    tour.routes = [replace(route, urls=route.urls[:1]) for route in tour.routes]
    others = [role for role in tour.clients if game == "pool_tour" or role not in (*GMS, "player")]
    tour.visit(others, post=False)


def test_the_tour_sees_the_secrets_where_they_are_due(tour):
    pages = next(route for route in tour.routes if route.name == "page")
    tour.routes = [route for route in tour.routes if route.in_campaign and len(route.urls) == 1]
    # The second GM is sent only a route's first address.
    tour.routes += [replace(pages, urls=[url]) for url in pages.urls]
    tour.visit(GMS, post=False)
    assert tour.told == {role: set(SECRETS) for role in GMS}


@pytest.mark.slow
def test_undoing_and_redoing_the_secrets_does_not_tell_them(tour):
    gm, undoings = tour.owner, []
    for event in Event.objects.filter(campaign=gm.campaign).order_by("-number"):
        event.refresh_from_db()
        if event.standing and event.undoable and tells(event.lines):
            gm.undo(event, [blocker.number for blocker in plan(gm.seat, event)[1]])
            undoings.append(gm.last_event())
    assert not Character.objects.filter(campaign=gm.campaign, name=SECRETS[0]).exists()
    tour.visit(["spectator"], post=False)
    for undoing in reversed(undoings):
        gm.undo(undoing)
    assert tells([line for line in gm.reads() if line.startswith("Redid")]) == list(GAME_SECRETS)
    tour.visit(["player"], post=False)
