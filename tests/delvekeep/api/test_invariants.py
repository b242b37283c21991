"""Every operation in the schema, on both games' demos."""

import itertools

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.test import Client
from hypothesis import HealthCheck, Phase, given, seed, settings, strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from accounts.models import User
from campaign.members import actions as members
from campaign.models import Campaign
from characters.models import Character
from combat.models import Conflict, Fight
from delvekeep import demo
from delvekeep.api import api
from delvekeep.demo import pool
from tests.cast import Person
from tests.delvekeep.api.calling import Caller, faults
from tests.invariants.addresses import SECRETS, routes, tells
from tests.invariants.test_routes import involve_the_lurker


def seated(built):
    campaign = Campaign.objects.get(pk=built.campaign)
    accounts = {"gm": built.gm, "player": built.players[0], "outsider": built.outsider}
    people = {role: Person(User.objects.get(username=it.username), campaign) for role, it in accounts.items()}
    people["spectator"] = Person(User.objects.create_user("spectator"), campaign)
    members.join(people["spectator"].user, people["gm"].do(members.invite, "spectator", 1))
    if campaign.ruleset == "tnt":
        involve_the_lurker(people["gm"], people["player"])
    return campaign, {role: Caller(person) for role, person in people.items()}


def orders(character):
    who, attribute = {"character_ids": [character.pk]}, next(iter(character.attributes), "DEX")
    return {
        "roll": {"expression": "2d6"},
        "save": {"attribute": "DEX", "target": 10},
        "cast": {"power": "Ward"},
        "harm": who | {"points": 1},
        "heal": who | {"points": 1},
        "award": who | {"xp": 1, "reason": "Luck"},
        "make_test": {"attribute": attribute, "difficulty": "very_hard"},
        "set_health": {"health": "great"},
        "grant_points": who | {"skill_points": 1, "reason": "Luck"},
    }


def fight_in(campaign):
    return (
        (Fight if campaign.ruleset == "tnt" else Conflict).objects.filter(campaign=campaign).latest("pk").pk
    )


def calls(campaign):
    rows = list(Character.objects.filter(campaign=campaign).order_by("pk"))
    fight = fight_in(campaign)
    subjects = [rows[0], rows[-1], *(row for row in rows if tells(row.name))]
    for (address, methods), row in itertools.product(api.get_openapi_schema()["paths"].items(), subjects):
        url = address.format(campaign_id=campaign.pk, character_id=row.pk, party_number=1, fight_id=fight)
        for method, operation in methods.items():
            name = operation["operationId"]
            yield name, method, url, orders(row)[name] if method == "post" else None


# Each game's demo, and the operations that belong to the other game.
on_each_demo = pytest.mark.parametrize(
    ("build", "foreign"),
    [
        (demo.build, {"make_test", "set_health", "grant_points"}),
        (pool.build, {"save", "cast", "harm", "heal", "award"}),
    ],
    ids=["tnt", "pool"],
)


@on_each_demo
def test_every_operation_gives_each_role_its_due_and_no_secret(guarded, build, foreign):
    campaign, callers = seated(build())
    worked, tried, told = set(), set(), set()
    for name, method, url, body in calls(campaign):
        tried.add(name)
        assert faults(getattr(Client(), method)(url)) == (401, ["Authorization"])
        for role, caller in callers.items():
            response = getattr(caller.client, method)(url, body, content_type="application/json")
            if name in foreign or (role == "outsider" and name != "list_campaigns"):
                assert response.status_code == 404, (role, url)
            if role == "spectator" and method == "post":
                assert response.status_code in (403, 404), url
            if role == "gm":
                told.update(tells(response.text))
                worked.update([name] if response.status_code == 200 else [])
            else:
                assert not tells(response.text), (role, url)
    # Whether the demo's random party can cast is up to the dice.
    assert tried - worked - {"cast"} == foreign - {"cast"}
    assert SECRETS[0] in told
    for role in ("player", "spectator"):
        page = {"before": 10**9}
        while page["before"]:
            page = callers[role].get("/log", before=page["before"]).json()
            assert not tells(page)
    assert "api_docs" in [route.name for route in routes(campaign)]


@pytest.fixture
def keep_connection_open():
    """The WSGI handler would close the test's transaction. Django's client undoes this at each request."""
    signals = (request_started, request_finished)
    yield lambda: [signal.disconnect(close_old_connections) for signal in signals]
    for signal in signals:
        signal.connect(close_old_connections)


@on_each_demo
@pytest.mark.slow
def test_schemathesis_finds_no_server_error(guarded, keep_connection_open, build, foreign):
    campaign, callers = seated(build())
    keep_connection_open()
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    hero = Character.objects.filter(campaign=campaign).earliest("pk")
    real, statuses = {"campaign_id": campaign.pk, "character_id": hero.pk, "party_number": 1}, set()
    real["fight_id"] = fight_in(campaign)

    def fuzz(operation):
        ids = {name: value for name, value in real.items() if name in operation.path}

        # With the ids fixed, some have one request to make. The other game's are fuzzed on its own demo.
        ours = operation.definition.raw["operationId"] not in foreign

        @seed(1)
        @settings(
            max_examples=10 if ours and len(operation.body) + len(operation.query) else 1,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(path_parameters=ids), st.booleans())
        def send(case, aimed):
            if aimed and isinstance(case.body, dict) and "character_ids" in case.body:
                case.body["character_ids"] = [hero.pk]
            response = case.call(headers={"Authorization": f"Bearer {callers['gm'].secret}"})
            case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])
            statuses.add(response.status_code)

        send()

    for operation in schema.get_all_operations():
        fuzz(operation.ok())
    assert {200, 422} <= statuses
    assert 401 not in statuses


def test_the_docs_list_every_operation_and_load_nothing_from_elsewhere(db):
    page = Client().get("/api/v1/").text
    assert page.count("<details>") == len(api.get_openapi_schema()["paths"])
    assert "Idempotency-Key" in page
    assert "https://" not in page
