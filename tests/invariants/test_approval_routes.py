"""With approval on, a player sends every form and API call that the URLs and the schema list."""

import itertools
from dataclasses import replace
from functools import partial

import pytest
from django.core.cache import cache
from django.db import transaction
from django.urls import get_resolver, reverse

from campaign.api import gate
from campaign.engine.undo import why_not
from campaign.models import Event
from characters.creation import actions as creation
from characters.harm import hazards
from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from characters.models import ChangeRequest, Character, Item
from characters.pool import creation as pool_creation
from characters.pool.enrolment import enrol
from characters.sheet import edits
from delvekeep.api import api
from delvekeep.demo.pool import OSWIN
from parties.access import party
from parties.stash.actions import drop_loot
from rules import tnt
from rules.pool import Health
from tests.cast import game_tables, sample
from tests.delvekeep.api.calling import Caller
from tests.delvekeep.api.test_invariants import ids_about, orders
from tests.invariants.addresses import PARAMETERS, _values, _walk
from tests.invariants.filled_form import FilledForm
from tests.invariants.test_routes import HTMX, USUAL_FIELDS

pytestmark = pytest.mark.slow

GEAR = (
    tnt.Item("Dagger"),
    tnt.Item("Antidote 1d"),
    tnt.Item("Restorative Potion", attribute="CON", power=1),
    tnt.Item("Home Stone", power=1, destination="Khazan"),
)
# The fields in which a form names who acts, and those in which it names someone else.
ACTORS = ("character", "speaker", "expert", "helper", "first", "drinker")
OTHERS = ("to", "receiver", "patient", "second", "who", "targets")
MORE = {"amount": "1", "standing": "retired", "where": "worn", "skill": "Climb", "attribute": "Body"}


@pytest.fixture(params=["group", "pool_group"])
def scene(request, guarded, monkeypatch):
    """Approval is on. The party has loot, and the second player has someone in need of every kind of help."""
    monkeypatch.setattr(gate, "REQUESTS", 10**6)
    group = request.getfixturevalue(request.param)
    gm = group.gm
    if group.campaign.ruleset == "pool":
        group.other = group.friend.do(enrol, OSWIN)
    else:
        fallen = group.hero("borin", group.friend, items=(), xp=9000)
        gm.do(hurt, fallen, 99), gm.do(confirm_death, fallen)
        group.other = group.hero("sefa", group.friend, items=())
        gm.do(hazards.ignite, group.other)
    gm.do(lambda act: drop_loot(act, party(act.seat, 1), 500, [Item(name="Rope", grade=1)]))
    gm.do(edits.require_approval, True)
    yield group
    cache.clear()


def newcomer(group):
    if group.campaign.ruleset == "pool":
        return group.player.do(pool_creation.upload, replace(OSWIN, skill_points=1, attribute_points=1))
    hero = replace(sample("sefa"), name="Wat", items=GEAR, gold=9000_00, lost={"CON": 3, "ESS": 1})
    return group.player.do(creation.bring_in, hero, "typed in")


def addresses(group):
    """A character's id is everyone's in turn, and an item's each of the player's and the stash's."""
    campaign = group.campaign
    known = {
        "campaign_id": [campaign.pk],
        "character_id": [each.pk for each in Character.objects.all()],
        "item_id": [each.pk for each in Item.objects.exclude(purse=group.other.purse_id)],
        "number": [each.number for each in Event.objects.all() if not why_not(group.player.seat, each)],
    }
    for name, parameters, game in _walk(get_resolver()):
        if "campaign_id" in parameters and game in (None, campaign.ruleset):
            for each in set(parameters) - known.keys():
                known[each] = _values(PARAMETERS.get(each, []), campaign)[:1]
            for values in itertools.product(*(known[each] for each in parameters)):
                yield name, reverse(name, kwargs=dict(zip(parameters, values, strict=True)))


def declared_actions(group, own):
    """The name of each route that changes the game, with the tables after it. Nothing is kept."""
    client, caller, last = group.player.client, Caller(group.player), group.gm.last_event().number
    named = dict.fromkeys(ACTORS, own.pk) | dict.fromkeys(OTHERS, group.other.pk) | {"purse": own.purse_id}

    def attempt(name, send):
        with transaction.atomic():
            send()
            if Event.objects.filter(number__gt=last, undoable=True).exists():
                yield name, game_tables()
            transaction.set_rollback(True)

    posted = {}
    for name, url in addresses(group):
        if name not in posted:
            posted[name] = "POST" in client.options(url).get("Allow", "")
        if posted[name] and (shown := client.get(url, headers=HTMX)).status_code not in (403, 404):
            filled = USUAL_FIELDS | MORE | FilledForm(shown.text).fields
            numbers = {"CON": 1, "STR": 40} if "version" in filled else {}
            for fields in (filled, filled | named | numbers):
                yield from attempt(name, partial(client.post, url, fields, headers=HTMX))
    for address, methods in api.get_openapi_schema()["paths"].items():
        if "post" in methods:
            name = methods["post"]["operationId"]
            url = address.format(**ids_about(own)).removeprefix(caller.base)
            yield from attempt(f"api {name}", partial(caller.post, url, orders(own)[name]))


def without_those_who_wait(tables):
    """Every row but those that are, or belong to, a character who waits for approval."""
    waiting = {
        row["character_id"] for row in tables["characters.ChangeRequest"] if "arrival" in row["change"]
    }
    waiting |= {row["id"] for row in tables["characters.Character"] if row["dismissed"]}
    purses = {row["purse_id"] for row in tables["characters.Character"] if row["id"] in waiting}

    def theirs(label, row):
        if label == "characters.Purse":
            return row["id"] in purses
        if label in ("characters.Character", "characters.Item"):
            return row["purse_id"] in purses
        return label == "characters.Draft" or row.get("character_id") in waiting

    return {label: [row for row in rows if not theirs(label, row)] for label, rows in tables.items()}


def test_nothing_of_a_character_that_waits_reaches_the_game(scene):
    """One that was declined can do all that one before the GM can, and more."""
    own = newcomer(scene)
    scene.gm.do(edits.decline, ChangeRequest.objects.get())
    rest, done = without_those_who_wait(game_tables()), list(declared_actions(scene, own))
    assert {name for name, tables in done if without_those_who_wait(tables) != rest} == set()
    names = {name for name, _ in done}
    assert names >= {"send_again", "remove_arrival", "api roll"}
    assert names & {"random_character", "pool_random_character"}


def worth(tables):
    """What a player needs approval to raise, summed over all that is in the game."""
    playing = without_those_who_wait(tables)
    heroes = playing["characters.Character"]
    return {
        "gold": sum(row["gold"] for row in playing["characters.Purse"]),
        "gear": sum(row["quantity"] + row["grade"] for row in playing["characters.Item"]),
        "xp": sum(row["xp"] for row in heroes),
        "scores": sum(sum(row["attributes"].values()) + sum(row["skills"].values()) for row in heroes),
        "health": -sum(sum(row["lost"].values()) for row in heroes),
        "health track": -sum(list(Health).index(row["health"]) for row in heroes if row["health"]),
    }


# What the rules themselves give, each for a price.
EARNED = {
    "buy": {"gear"},
    "sell": {"gold"},
    "drink_item": {"health"},
    "drink_potion": {"health"},
    "pool_raise_attribute": {"scores"},
    "pool_raise_skill": {"scores"},
}


def test_only_the_rules_give_a_player_anything_unapproved(scene):
    own = newcomer(scene)
    scene.gm.do(edits.approve, ChangeRequest.objects.get())
    if scene.campaign.ruleset == "tnt":
        scene.player.do(edits.edit, own, {"lost": {"CON": 2}})
    before, gained = worth(game_tables()), {}
    for name, tables in declared_actions(scene, own):
        gained.setdefault(name, set()).update(key for key, now in worth(tables).items() if now > before[key])
    assert {name: what for name, what in gained.items() if what - EARNED.get(name, set())} == {}
    assert gained.keys() >= ({"edit_gold", "undo"} if scene.campaign.ruleset == "tnt" else {"pool_receive"})
