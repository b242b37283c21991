"""Every route, tried in a run with no GM as its leader, a friend and an outsider."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from accounts.models import User
from adventures.narrator import gate
from characters.gear.reach import STORAGE
from tests.cast import Person
from tests.invariants.addresses import routes
from tests.invariants.narrated import RATING, STAGES, held_at
from tests.invariants.test_routes import Tour

OFFERED = re.compile(r'(?:href|action|hx-get|hx-post)="(/campaigns/\d[^"]*)"')
OF_A_GM = re.compile(r"(?:ask|for|until|tell|only|by) (?:the|a|your) GM\b(?! could).{0,20}", re.IGNORECASE)
# The rules are the same for every table.
MAY_NAME_A_GM = ("rules", "rule", "rulings")


class NarratedTour(Tour):
    def __init__(self, stage, game, **columns):
        users = [User.objects.create_user(name) for name in ("leader", "friend", "outsider")]
        self.owner, friend = held_at(stage, game, *users[:2], **columns)
        people = (self.owner, friend, Person(users[2], friend.campaign))
        self.clients = {each.user.username: each.client for each in people}
        for client in self.clients.values():
            client.raise_request_exception = False
        self.routes = [each for each in routes(friend.campaign, is_demo=False) if each.in_campaign]
        self.not_allowed, self.faults, self.seat = set(), [], friend.seat
        self.routes = [
            it if self.seat.offers(it.name) else replace(it, urls=it.urls[:1]) for it in self.routes
        ]
        self.routes = [each for each in self.routes if not each.foreign]
        self.answered = set()

    def judge(self, role, route, response):
        yield from super().judge(role, route, response)
        if response.status_code < 400:
            self.answered.add(route.name)
        if not self.seat.offers(route.name) and response.status_code not in (403, 404, 405):
            yield f"{response.status_code}, though it is closed"
        if re.search(rf"(?<![\w.-]){RATING}(?![\w.])", response.received):
            yield "was told the ogre's MR"
        if route.name not in MAY_NAME_A_GM and (said := OF_A_GM.findall(response.received)):
            yield f"said {said}"
        # A refusal's page leads back to where it came from.
        if response.status_code == 200:
            found = {resolve(urlsplit(url).path).url_name for url in OFFERED.findall(response.received)}
            if closed := sorted(name for name in found if not self.seat.offers(name)):
                yield f"offered {closed}, which is closed"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tnt", "pool"])
@pytest.mark.parametrize("stage", STAGES)
def test_what_is_open_keeps_every_secret_and_offers_nothing_that_is_closed(guarded, stage, game):
    tour = NarratedTour(stage, game, may_turn_back=True)
    tour.routes = [each for each in tour.routes if tour.seat.offers(each.name)]
    if stage != "way":
        tour.routes = [replace(it, urls=it.urls[:1]) for it in tour.routes if it.name not in MAY_NAME_A_GM]
    tour.visit(["leader", "friend"] if stage in ("gathering", "way", "fight") else ["leader"], post=True)
    assert {"solo", "sheet", "chat"} <= tour.answered


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["gathering", "over"])
def test_an_outing_offers_nothing_that_is_closed_to_it(guarded, stage):
    tour = NarratedTour(stage, "tnt", purpose="outing")
    shown = ("solo", "solo_story", "sheet", "sheet_notes", "sheet_edges", "log")
    tour.routes = [each for each in tour.routes if each.name in shown]
    tour.visit(["leader"], post=False)
    assert tour.answered == set(shown)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_every_other_route_turns_away_the_leader_a_friend_and_an_outsider(guarded, game):
    tour = NarratedTour("way", game)
    if game == "pool":
        tour.routes = [each for each in tour.routes if "only_in" in resolve(each.urls[0]).kwargs]
    tour.visit(["outsider"], post=True)
    tour.routes = [each for each in tour.routes if not tour.seat.offers(each.name)]
    tour.visit(["leader", "friend"], post=True)
    assert len(tour.routes) > 20
    assert not tour.answered


def test_the_gate_names_only_routes_that_exist(group):
    named = {*gate.ALWAYS, *(route for each in gate.OPENINGS for route in each.routes.split())}
    assert named - {each.name for each in routes(group.campaign, is_demo=False)} == {STORAGE}
