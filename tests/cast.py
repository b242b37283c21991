"""The fixed cast of the tests, and the ways in which each of them acts."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from django.apps import apps
from django.db import connection
from django.db.models import JSONField
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from campaign import access, actions as campaign_actions
from campaign.engine.perform import perform
from campaign.engine.undo import undo
from campaign.log import entries as log
from campaign.members import actions as members
from campaign.models import Campaign, Event, GameRow
from campaign.models.people import new_stamp
from characters import access as character_access
from characters.creation.enrolment import enrol, spawn
from characters.loaded import load_character
from rules import tnt

SAMPLES = Path(__file__).parent / "samples"
GAME_MODELS = [model for model in apps.get_models() if issubclass(model, GameRow)]


def game_tables():
    """Every row of every game table. In plain SQL, because the property test asks thousands of times."""
    with connection.cursor() as cursor:
        return {model._meta.label: rows_of(model, cursor) for model in GAME_MODELS}


def rows_of(model, cursor):
    fields = model._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    cursor.execute(f'SELECT {columns} FROM "{model._meta.db_table}" ORDER BY id')
    return [
        {
            field.attname: field.from_db_value(value, None, connection)
            if isinstance(field, JSONField)
            else value
            for field, value in zip(fields, row, strict=True)
        }
        for row in cursor.fetchall()
    ]


def forget_what_pages_share():
    Campaign.objects.update(stamp=new_stamp())


def sample(name):
    return tnt.read_character((SAMPLES / f"{name}.json").read_bytes(), tnt.standard_book())


def reloaded(act, value):
    if isinstance(value, GameRow):
        return act.reload(value)
    if isinstance(value, list):
        return [reloaded(act, each) for each in value]
    if isinstance(value, dict):
        return {reloaded(act, key): reloaded(act, each) for key, each in value.items()}
    return value


@dataclass
class Person:
    user: User
    campaign: Campaign

    @cached_property
    def client(self):
        client = Client()
        client.force_login(self.user)
        return client

    @property
    def seat(self):
        return access.seat_at(self.user, self.campaign.pk)

    def url(self, name, *ids):
        return reverse(name, args=[self.campaign.pk, *(getattr(each, "pk", each) for each in ids)])

    def get(self, route, /, *ids, **query):
        return self.client.get(self.url(route, *ids), query)

    def queries(self, route, /, *ids):
        """What a page costs whoever is first to ask for it after an Event."""
        self.get(route, *ids)
        forget_what_pages_share()
        with CaptureQueriesContext(connection) as made:
            assert self.get(route, *ids).status_code == 200
        return len(made)

    def post(self, route, /, *ids, **data):
        """As the page's script sends it: 200 if done, 422 or 403 with JSON `errors` if refused."""
        return self.client.post(self.url(route, *ids), data, headers={"HX-Request": "true"})

    def do(self, action, /, *args, faces="", overrule="", **options):
        """Run an action in the block, with any game rows among its arguments read again under the lock."""

        def run(act):
            return action(act, *reloaded(act, list(args)), **reloaded(act, options))

        return perform(self.user, self.campaign.pk, run, faces=faces, reason=overrule).result

    def undo(self, event=None, through=()):
        """The latest Event, unless told which."""
        self.do(undo, event or self.last_event(), through)

    def last_event(self):
        return Event.objects.filter(campaign=self.campaign).latest("number")

    def reads(self):
        """The text of every line in the latest page of this person's log."""
        return [line["text"] for entry in log.page(self.seat).entries for line in entry.lines + entry.folded]


@dataclass
class Group:
    campaign: Campaign
    gm: Person
    player: Person
    friend: Person
    spectator: Person
    outsider: Person

    def hero(self, name, /, player=None, **changes):
        """One of the sample characters, with any of its values changed."""
        hero, player_id = replace(sample(name), **changes), (player or self.player).user.pk
        return self._add(lambda act: enrol(act, hero, player_id))

    def creature(self, name="Orc", mr=20, shown="named", **details):
        return self._add(lambda act: spawn(act, tnt.Creature(name, mr, **details), shown))

    def loaded(self, character):
        """The character as it stands now: `.character` is the row and `.view` the worked-out numbers."""
        seat = self.gm.seat
        return load_character(seat, character_access.character(seat, character.pk))

    def _add(self, make):
        def add(act):
            act.say("character", "Someone arrives.")
            return make(act)

        return self.gm.do(add)


def gather(suffix="", game="tnt"):
    roles = ("gm", "player", "friend", "spectator", "outsider")
    users = [User.objects.create_user(f"{role}{suffix}") for role in roles]
    campaign = campaign_actions.create_campaign(users[0], "Under Khazan", game=game)
    group = Group(campaign, *(Person(user, campaign) for user in users))
    for_players = group.gm.do(members.invite, "player", 7)
    members.join(group.player.user, for_players)
    members.join(group.friend.user, for_players)
    members.join(group.spectator.user, group.gm.do(members.invite, "spectator", 7))
    return group
