"""Campaigns of a GM and six players, whose six characters are fighting six orcs."""

from itertools import count, cycle, islice

from django.db import connection, transaction
from django.test import Client

from accounts.models import User
from benchmarks.played.tables import Sitter, Table
from campaign import actions as campaign_actions
from campaign.chat import actions as chat
from campaign.log import search as log
from campaign.members import actions as members
from campaign.models import Campaign, Event, EventDependency, LogIndexEntry
from characters.advancement.experience import award_xp
from characters.creation.actions import create_random
from characters.harm import actions as harm
from characters.models import Shown
from characters.roster.actions import set_standing
from characters.saves import actions as saves
from combat.fights.actions import start_fight
from delvekeep.demo.stage import Stage

CALLINGS = ("Warrior", "Wizard", "Cleric", "Ranger", "Paladin", "Warrior")
BATCH = 2000
_names = (f"sitter-{number}" for number in count(User.objects.count()))


@transaction.atomic
def fill(characters: int, events: int) -> Table:
    gm, *players = [User.objects.create_user(name) for name in islice(_names, 1 + len(CALLINGS))]
    stage = Stage(campaign_actions.create_campaign(gm, "A campaign to be timed"), gm, players)
    invitation = stage.do(gm, members.invite, "player", 1)
    for player, calling in zip(players, CALLINGS, strict=True):
        members.join(player, invitation)
        stage.party.append(stage.do(player, create_random, "", "Human", calling, player.pk))
    _add_bystanders(stage, characters - len(CALLINGS))
    if events:
        _lengthen(stage.campaign, _play(stage), events)
    fight = stage.do(gm, start_fight, stage.party, "6 orcs 20", Shown.NAMED.value)
    sitters = [
        Sitter(session=session_of(player), character=hero.pk)
        for player, hero in zip(players, stage.party, strict=True)
    ]
    return Table(
        campaign=stage.campaign.pk, fight=fight.pk, gm=Sitter(session=session_of(gm)), players=sitters
    )


def analyse() -> None:
    """As Postgres's autovacuum does within a minute."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def session_of(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def _add_bystanders(stage: Stage, number: int) -> None:
    """Half are the GM's, and half are players' characters who have retired."""
    for place, player in enumerate(islice(cycle(stage.players), number)):
        if place % 2:
            stage.do(stage.gm, create_random, npc_shown=Shown.NAMED.value)
        else:
            stage.do(stage.gm, set_standing, stage.do(player, create_random), "retired")


def _play(stage: Stage) -> list[Event]:
    """A stretch of ordinary play that leaves everyone as they were, but for XP."""
    stage.campaign.refresh_from_db()
    for player, hero in zip(stage.players, stage.party, strict=True):
        stage.do(player, chat.chat, "I take the lantern and go first, sounding the floor with my pole.")
        stage.do(player, chat.roll, "3d+2 searching")
        stage.do(player, saves.attempt, hero, saves.SaveRequest("DEX", 10, "the ledge"))
        stage.do(stage.gm, harm.hurt, hero, 2)
        stage.do(stage.gm, harm.heal, hero, 2)
        stage.do(stage.gm, award_xp, {hero: 10}, "The ledge")
    return list(stage.campaign.events.filter(number__gt=stage.campaign.last_event).order_by("number"))


def _lengthen(campaign: Campaign, stretch: list[Event], size: int) -> None:
    """Repeat the stretch in bulk, with its row images and its rows in the indexes of the log and of undo."""
    last = stretch[-1].number
    if size <= last:
        return
    touches = {each.number: list(each.touches.values("subject", "wrote")) for each in stretch}
    filed = LogIndexEntry.objects.filter(campaign=campaign)
    headings = {number: list(filed.filter(number=number).values("heading")) for number in touches}
    originals = cycle(list(campaign.events.filter(number__in=touches).order_by("number").values()))
    for first in range(last + 1, size + 1, BATCH):
        batch = dict(zip(range(first, min(first + BATCH, size + 1)), originals, strict=False))
        copies = Event.objects.bulk_create(
            Event(**original | {"id": None, "number": number, "group": number})
            for number, original in batch.items()
        )
        EventDependency.objects.bulk_create(
            EventDependency(event=copy, number=copy.number, **touch)
            for copy in copies
            for touch in touches[batch[copy.number]["number"]]
        )
        LogIndexEntry.objects.bulk_create(
            LogIndexEntry(campaign=campaign, number=number, **heading)
            for number, original in batch.items()
            for heading in headings[original["number"]]
        )
    Campaign.objects.filter(pk=campaign.pk).update(last_event=size, noticed_through=size)
    log.reindex(campaign)
