"""The demo campaign. It is built by the real actions, so its log and its undo are real too."""

import secrets
from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse

from accounts.models import User
from accounts.usernames import fold
from campaign.actions import campaigns, members
from table.demo import (
    between_games,
    company,
    evening,
    faiths,
    fallen,
    inventions,
    lairs,
    market,
    perils,
    relics,
    runelight,
    spells,
    stories,
    workshop,
)
from table.demo.stage import Stage

ABOUT = "Four delvers, a dry well outside Nurg, and whatever the Red Hand orcs are digging for at the bottom."


@dataclass(frozen=True)
class Account:
    username: str
    password: str


@dataclass(frozen=True)
class Demo:
    campaign: int
    table: str
    sheet: str
    gm: Account
    players: list[Account]
    outsider: Account


@transaction.atomic
def build(host: User | None = None) -> Demo:
    """Add a new demo campaign with new accounts. A `host` gets the owner's seat in it."""
    roles = ("gm", "player-a", "player-b", "outsider")
    accounts = [Account(name, secrets.token_urlsafe(9)) for name in _free_names(roles)]
    gm, *players, _ = [User.objects.create_user(each.username, password=each.password) for each in accounts]
    stage = Stage(campaigns.found(gm, "The Well at Nurg", ABOUT), gm, players)
    invitation = stage.do(gm, members.invite, "player", 1)
    for player in players:
        members.join(player, invitation)
    stage.do(gm, members.revoke, invitation)
    if host:
        _hand_over(stage, host)
    evening.gather_party(stage)
    market.play(stage)
    workshop.play(stage)
    between_games.play(stage)
    company.share_the_spoils(stage)
    perils.play(stage)
    faiths.play(stage)
    inventions.play(stage)
    fallen.play(stage)
    relics.play(stage)
    runelight.play(stage)
    stories.tell_stories(stage)
    inventions.play(stage)
    lairs.play(stage)
    spells.play(stage)
    evening.play(stage)
    table = reverse("table", args=[stage.campaign.pk])
    return Demo(
        stage.campaign.pk, table, stage.party[0].get_absolute_url(), accounts[0], accounts[1:3], accounts[3]
    )


def _free_names(roles: tuple[str, ...]) -> list[str]:
    taken = set(
        User.objects.filter(folded_username__startswith="demo").values_list("folded_username", flat=True)
    )
    for run in range(1, len(taken) + 2):
        names = [f"demo{run if run > 1 else ''}-{role}" for role in roles]
        if taken.isdisjoint(map(fold, names)):
            break
    return names


def _hand_over(stage: Stage, host: User) -> None:
    invitation = stage.do(stage.gm, members.invite, "gm", 1)
    members.join(host, invitation)
    stage.do(stage.gm, members.revoke, invitation)
    stage.do(stage.gm, members.hand_over, stage.campaign.memberships.get(user=host))
