"""Every operation in the schema, on both games' demos."""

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
from campaign.models import Campaign, Event
from characters.models import Character, OpposedTest, PendingRoll, PendingSkillTest
from characters.pool import opposed_tests, skill_tests
from characters.pool.hands import Approach
from combat.models import Conflict, Fight
from delvekeep import demo
from delvekeep.api import api
from delvekeep.demo import pool
from rules.pool.skill_tests import Difficulty
from table.chat import send_line
from tests.cast import Person
from tests.delvekeep.api.calling import Caller, faults
from tests.invariants.addresses import SECRETS, routes, tells
from tests.invariants.test_routes import involve_the_lurker
from world.models import Page


def seated(built):
    campaign = Campaign.objects.get(pk=built.campaign)
    accounts = {"gm": built.gm, "player": built.players[0], "outsider": built.outsider}
    people = {role: Person(User.objects.get(username=it.username), campaign) for role, it in accounts.items()}
    people["spectator"] = Person(User.objects.create_user("spectator"), campaign)
    members.join(people["spectator"].user, people["gm"].do(members.invite, "spectator", 1))
    if campaign.ruleset == "tnt":
        involve_the_lurker(people["gm"], people["player"])
    else:
        ask_for_tests(people["gm"])
    people["gm"].do(send_line, f"Rain. :::secret {SECRETS[0]} :::")
    return campaign, {role: Caller(person) for role, person in people.items()}


def ask_for_tests(gm):
    rows = Character.objects.filter(campaign=gm.campaign).order_by("pk")
    pair, approach = [rows[0], next(row for row in rows if tells(row.name))], Approach("Strength")
    gm.do(skill_tests.ask, pair, skill_tests.SkillTest(approach, Difficulty.AVERAGE))
    gm.do(opposed_tests.oppose, *((each, approach) for each in pair))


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
        **{name: {} for name in ("roll_save", "reroll_save", "keep_save", "confirm", "roll_test")},
        "roll_opposed_test": {"character_id": character.pk},
        "declare": {"act": "fight"},
        "answer_spell": {"caster_id": character.pk, "power": "Ward", "agrees": True},
        "set_approach": {"attribute": attribute},
        "face": {"rival_id": Character.objects.filter(campaign=character.campaign_id).latest("pk").pk},
        # A GM who speaks as someone hidden tells their name.
        "create_post": {"text": "Well met.", "character_id": None if character.npc else character.pk},
        "edit_post": {"version": "-", "text": "Hail."},
        "delete_post": {},
        "create_page": {"title": "Rumours", "body": "None yet."},
        "change_page": {"tags": [], "version": "-"},
    }


def ids_about(character):
    """For each id in an address, something that concerns this character if there is such a thing."""

    def last(rows):
        return rows.order_by("pk").values_list("pk", flat=True).last() or 1

    campaign = character.campaign
    pages = Page.objects.filter(campaign=campaign)
    with_secrets = pages.filter(audience="everyone", body__contains=":::secret")
    return {
        "campaign_id": campaign.pk,
        "character_id": character.pk,
        "party_number": 1,
        "event_number": Event.objects.filter(campaign=campaign, kind="chat")
        .values_list("number", flat=True)
        .last()
        or 1,
        "fight_id": last(
            (Fight if campaign.ruleset == "tnt" else Conflict).objects.filter(campaign=campaign)
        ),
        "save_id": last(PendingRoll.objects.filter(character=character)),
        "test_id": last(PendingSkillTest.objects.filter(character=character)),
        "opposed_id": last(OpposedTest.objects.filter(campaign=campaign)),
        "page_id": last(pages.filter(audience="gms") if tells(character.name) else with_secrets or pages),
    }


def calls(campaign):
    rows = list(Character.objects.filter(campaign=campaign).order_by("pk"))
    subjects = [
        (ids_about(row), orders(row)) for row in (rows[0], rows[-1], *(it for it in rows if tells(it.name)))
    ]
    for address, methods in api.get_openapi_schema()["paths"].items():
        for method, operation in methods.items():
            name, sent = operation["operationId"], []
            for ids, bodies in subjects:
                if (call := (address.format(**ids), None if method == "get" else bodies[name])) not in sent:
                    sent.append(call)
                    yield name, method, *call


POOL = {"make_test", "set_health", "grant_points", "list_tests", "roll_test", "roll_opposed_test"}
POOL |= {"get_approach", "set_approach", "face"}
TNT = {"save", "cast", "harm", "heal", "award", "list_saves", "roll_save", "reroll_save", "keep_save"}
TNT |= {"get_declaration", "declare", "confirm", "answer_spell"}
# Whether the demo's random party can cast, or has a lucky charm, is up to the dice.
UP_TO_THE_DICE = {"cast", "answer_spell", "reroll_save", "keep_save"}
# Each game's demo, and the operations that belong to the other game.
on_each_demo = pytest.mark.parametrize(
    ("build", "foreign"), [(demo.build, POOL), (pool.build, TNT)], ids=["tnt", "pool"]
)


@on_each_demo
def test_every_operation_gives_each_role_its_due_and_no_secret(guarded, build, foreign):
    campaign, callers = seated(build())
    assert "api_docs" in [route.name for route in routes(campaign)]
    own = callers["gm"].get(f"/posts/{ids_about(Character.objects.first())['event_number']}").json()
    # The dice-pool game's demo has no page.
    assert callers["gm"].post("/pages", {"title": "Hearsay", "body": "Little."}).status_code == 200
    worked, tried, told = set(), set(), set()
    for name, method, url, body in calls(campaign):
        tried.add(name)
        body = body | {"version": own["version"]} if name == "edit_post" else body
        assert faults(getattr(Client(), method)(url)) == (401, ["Authorization"])
        # The GM goes last, so that the others find what there is to answer.
        for role, caller in reversed(callers.items()):
            response = getattr(caller.client, method)(url, body, content_type="application/json")
            if name in foreign or (role == "outsider" and name not in ("list_campaigns", "list_own_waits")):
                assert response.status_code == 404, (role, url)
            # A spectator may join the table talk.
            if role == "spectator" and method != "get" and (name != "create_post" or body["character_id"]):
                assert response.status_code in (403, 404), url
            # A roll that a player has made is no longer there for the GM.
            if response.status_code == 200 and (role == "gm" or name.startswith("roll_")):
                worked.add(name)
            if role == "gm":
                told.update(tells(response.text))
            else:
                assert not tells(response.text), (role, url)
    assert tried - worked - UP_TO_THE_DICE == foreign - UP_TO_THE_DICE
    assert SECRETS[0] in told
    for role in ("player", "spectator"):
        for whole in ("/log", "/story"):
            page = {"before": 10**9}
            while page["before"]:
                page = callers[role].get(whole, before=page["before"]).json()
                assert not tells(page)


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
    real, statuses = ids_about(hero), set()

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
    assert page.count("<details>") == sum(map(len, api.get_openapi_schema()["paths"].values()))
    assert "Idempotency-Key" in page
    assert "https://" not in page
